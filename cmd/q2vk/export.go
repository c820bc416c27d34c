package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/mesh"
)

type exportCmd struct {
	Inputs    []string        `arg:"" name:"map|file" help:"Map names, maps of any family, MD2 or MD3 models, or archives and folders of maps."`
	Output    string          `short:"o" required:"" placeholder:"OUT" help:"A .glb, .gltf or .obj file, or a folder."`
	Format    export.Format   `default:"glb" enum:"glb,gltf,obj" help:"What to write into a folder: ${enum}."`
	Lighting  export.Lighting `default:"baked" enum:"baked,uv2,none" help:"baked looks as in the game in any viewer; uv2 keeps tiling textures, with the lightmap on the second UV set; none is bare."`
	Scale     float32         `default:"0.0254" placeholder:"METRES_PER_UNIT" help:"The length of a map unit (${default})."`
	MaxTexels int             `default:"32000000" placeholder:"N" help:"The budget for baked atlases, past which their density is lowered (${default})."`
	Lights    bool            `help:"Add light entities as KHR_lights_punctual."`
	Models    bool            `help:"Add the models of items and monsters."`
	Sky       bool            `help:"Add the sky as a box around the level."`
	Collision bool            `help:"Add a convex hull for each solid, window and player clip brush."`
	Skin      string          `placeholder:"PICTURE" help:"Dress a model in this picture: a file, or a name such as players/male/grunt."`
	JSON      bool            `help:"Print the summary as JSON."`
}

// maxExportsAtOnce bounds memory; each export also spreads its own work over the cores.
const maxExportsAtOnce = 4

func (c *exportCmd) Run(a *app) error {
	if c.Scale == 0 || c.MaxTexels == 0 {
		return usagef("--scale and --max-texels must be more than 0")
	}
	if err := c.options().Check(); err != nil {
		return usageError{err}
	}
	inputs, err := findExportInputs(a, c.Inputs)
	if err != nil {
		return err
	}
	outputs, err := c.outputs(inputs)
	if err != nil {
		return err
	}

	report := newExportReport(a, c, len(inputs))
	results := make([]exportResult, len(inputs))
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxExportsAtOnce))
	var running sync.WaitGroup
	for i, input := range inputs {
		turns <- struct{}{}
		if a.ctx.Err() != nil {
			break
		}
		running.Go(func() {
			results[i] = c.export(a, input, outputs[i], report.warn)
			report.finished(&results[i])
			<-turns
		})
	}
	running.Wait()
	if a.ctx.Err() != nil {
		return errors.New("interrupted; no file was left half written")
	}
	return report.summarize(results)
}

func (c *exportCmd) options() export.Options {
	return export.Options{
		Lighting: c.Lighting, Scale: c.Scale, MaxTexels: c.MaxTexels,
		Lights: c.Lights, Models: c.Models, Sky: c.Sky, Collision: c.Collision,
	}
}

// outputs returns the path to write for each input.
func (c *exportCmd) outputs(inputs []exportInput) ([]string, error) {
	if c.Output == "" {
		return nil, usagef("-o needs the name of a file or a folder")
	}
	info, err := os.Stat(c.Output)
	isFolder := err == nil && info.IsDir() || os.IsPathSeparator(c.Output[len(c.Output)-1])
	switch _, isFile := export.FormatOf(c.Output); {
	case isFolder:
	case isFile && len(inputs) > 1:
		return nil, usagef("there are %d things to export, so -o must name a folder, not %s", len(inputs), c.Output)
	case isFile:
		return []string{c.Output}, nil
	case filepath.Ext(c.Output) != "" && len(inputs) == 1:
		return nil, usagef("-o %s: the formats are .glb, .gltf and .obj; end a folder's name with a slash", c.Output)
	}
	paths, taken := make([]string, len(inputs)), map[string]bool{}
	for i, input := range inputs {
		name := c.Format.FileName(input.name)
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = c.Format.FileName(fmt.Sprintf("%s_%d", input.name, n))
		}
		taken[strings.ToLower(name)], paths[i] = true, filepath.Join(c.Output, name)
	}
	return paths, nil
}

func (c *exportCmd) export(a *app, input exportInput, output string, warn func(string)) exportResult {
	result := exportResult{Input: input.label}
	scene, err := c.scene(a, input, warn)
	if err == nil {
		result.Bytes, err = scene.Save(output)
	}
	if err != nil {
		result.Error = err.Error()
		return result
	}
	result.fill(output, scene.Summary, input.isModel)
	return result
}

func (c *exportCmd) scene(a *app, input exportInput, warn func(string)) (scene *export.Scene, err error) {
	source, err := input.open()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, source.close()) }()
	library, options := asset.NewLibrary(source.assets, asset.Options{Warn: warn}), c.options()
	if input.isModel {
		options.Skin, err = c.skin(library)
		if err != nil {
			return nil, err
		}
		model, err := source.model(library)
		if err != nil {
			return nil, err
		}
		return export.Model(a.ctx, model, library, options)
	}

	level, err := world.Load(source.files, source.path)
	if err != nil {
		return nil, err
	}
	for _, warning := range level.Warnings {
		warn(level.Name + ": " + warning)
	}
	built, err := mesh.Build(level, library)
	if err != nil {
		return nil, err
	}
	return export.Level(a.ctx, built, library, options)
}

func (c *exportCmd) skin(library *asset.Library) (*asset.Texture, error) {
	if c.Skin == "" {
		return nil, nil
	}
	if data, err := os.ReadFile(c.Skin); err == nil {
		return asset.DecodeTexture(filepath.Base(c.Skin), data)
	}
	skin, err := library.FindTexture(c.Skin)
	if err != nil {
		return nil, fmt.Errorf("--skin: %w", err)
	}
	return skin, nil
}
