package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/mesh"
)

type exportCmd struct {
	Inputs        []string        `arg:"" name:"map|file" help:"Map names, maps of any family, MD2, MD3 or MDL models, or archives and folders of maps."`
	Output        string          `short:"o" required:"" placeholder:"OUT" help:"A .glb, .gltf or .obj file, or a folder."`
	Format        export.Format   `default:"glb" enum:"glb,gltf,obj" help:"What to write into a folder: glb, gltf or obj."`
	Lighting      export.Lighting `default:"baked" enum:"baked,uv2,relight,none" help:"baked looks as in the game in any viewer; uv2 keeps tiling textures, with the lightmap on the second UV set; relight has lamps and a sky, for a path tracer; none is bare."`
	Scale         float32         `default:"0.0254" placeholder:"METRES_PER_UNIT" help:"The length of a map unit; ${default} by default."`
	MaxTexels     int             `default:"32000000" placeholder:"N" help:"The budget for baked atlases, past which their density is lowered; ${default} by default."`
	Lights        bool            `help:"Add light entities as KHR_lights_punctual, unfitted; best with --lighting none."`
	Models        bool            `help:"Add the models of items and monsters."`
	Sky           bool            `help:"Add the sky as a box around the level."`
	Collision     bool            `help:"Add invisible shapes for what stops a player, and for liquids and triggers."`
	CollisionFile string          `placeholder:"OUT" help:"Write those shapes to this file, or folder, and keep them out of the scene."`
	Editable      bool            `help:"Merge faces into polygons, and split the world into objects by area and material."`
	Animate       bool            `help:"Add the motion of doors, lifts, trains and rotators, and the animations of --models."`
	Skin          string          `placeholder:"PICTURE" help:"Dress a model in this picture: a file, or a name such as players/male/grunt."`
	JSON          bool            `help:"Print the summary as JSON."`

	cacheDir string
}

// destination is where one input goes. Without --collision-file it has no collision.
type destination struct{ scene, collision string }

// check returns the error that writing would begin with. It makes no folder.
func (d destination) check() error {
	for _, path := range []string{d.scene, d.collision} {
		if path == "" {
			continue
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: something other than a file is there", path)
		}
		if err := tryFolder(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	return nil
}

// tryFolder makes and removes a file in a folder, or in the nearest one above it that exists.
func tryFolder(folder string) error {
	file, err := os.CreateTemp(folder, ".q2vk-*.part")
	if errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder) {
		return tryFolder(filepath.Dir(folder))
	}
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the temporary name
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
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
	if c.CollisionFile != "" && !slices.ContainsFunc(inputs, func(input exportInput) bool { return !input.isModel }) {
		return usagef("%s", noCollision(inputs[0]))
	}
	outputs, err := c.destinations(inputs)
	if err != nil {
		return err
	}
	layout, err := a.layout()
	if err != nil {
		return err
	}
	c.cacheDir = layout.Home.Cache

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

func noCollision(model exportInput) string {
	return "--collision-file is for maps, and " + model.label + " is a model, which has no collision shapes"
}

func (c *exportCmd) options() export.Options {
	return export.Options{
		Lighting: c.Lighting, Scale: c.Scale, MaxTexels: c.MaxTexels,
		Lights: c.Lights, Models: c.Models, Sky: c.Sky, Collision: c.Collision,
		CollisionApart: c.CollisionFile != "", Editable: c.Editable, Animate: c.Animate, CacheDir: c.cacheDir,
	}
}

func (c *exportCmd) destinations(inputs []exportInput) ([]destination, error) {
	scenes, err := c.outputs("-o", c.Output, "", inputs)
	collisions := make([]string, len(inputs))
	if err == nil && c.CollisionFile != "" {
		collisions, err = c.outputs("--collision-file", c.CollisionFile, "_collision", inputs)
	}
	if err != nil {
		return nil, err
	}
	destinations := make([]destination, len(inputs))
	for i := range inputs {
		// A scene's companions, such as NAME.bin, would clash too.
		if slices.ContainsFunc(scenes, func(scene string) bool { return sameStem(scene, collisions[i]) }) {
			return nil, usagef("--collision-file %s needs another name than -o has", collisions[i])
		}
		destinations[i] = destination{scenes[i], collisions[i]}
	}
	return destinations, nil
}

func sameStem(a, b string) bool {
	whole := func(name string) string {
		name, _ = filepath.Abs(name) // without a working folder nothing can be written
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return b != "" && strings.EqualFold(whole(a), whole(b))
}

// outputs returns the path to write for each input, given a flag's value. In a folder, names end in a suffix.
func (c *exportCmd) outputs(flag, output, suffix string, inputs []exportInput) ([]string, error) {
	if output == "" {
		return nil, usagef("%s needs the name of a file or a folder", flag)
	}
	info, err := os.Stat(output)
	isFolder := err == nil && info.IsDir() || os.IsPathSeparator(output[len(output)-1])
	switch _, isFile := export.FormatOf(output); {
	case isFolder:
	case isFile && len(inputs) > 1:
		return nil, usagef("there are %d things to export, so %s must name a folder, not %s", len(inputs), flag, output)
	case isFile:
		return []string{output}, nil
	case filepath.Ext(output) != "" && len(inputs) == 1:
		return nil, usagef("%s %s: the formats are .glb, .gltf and .obj; end a folder's name with a slash", flag, output)
	}
	paths, taken := make([]string, len(inputs)), map[string]bool{}
	for i, input := range inputs {
		name := c.Format.FileName(input.name + suffix)
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = c.Format.FileName(fmt.Sprintf("%s_%d%s", input.name, n, suffix))
		}
		taken[strings.ToLower(name)], paths[i] = true, filepath.Join(output, name)
	}
	return paths, nil
}

func (c *exportCmd) export(a *app, input exportInput, to destination, warn func(string)) exportResult {
	result := exportResult{Input: input.label}
	if input.isModel && to.collision != "" {
		warn(noCollision(input))
		to.collision = ""
	}
	if err := to.check(); err != nil {
		result.Error = err.Error()
		return result
	}
	scene, err := c.scene(a, input, warn)
	if err == nil {
		result.Bytes, err = scene.Save(to.scene)
	}
	if err == nil && scene.Collision != nil {
		result.CollisionOutput = to.collision
		_, err = scene.Collision.Save(to.collision)
	}
	if err != nil {
		result.Error = err.Error()
		return result
	}
	result.fill(to.scene, scene.Summary, input.isModel)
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
