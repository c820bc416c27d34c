package mesh

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/token"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/shader"
)

// quake3MaterialReader reduces each surface's shader to one material.
type quake3MaterialReader struct {
	level   *world.Level
	library *asset.Library
	shaders map[string]*shader.Shader
}

func newQuake3MaterialReader(level *world.Level, library *asset.Library) *quake3MaterialReader {
	s := &quake3MaterialReader{level, library, make(map[string]*shader.Shader)}
	used := make(map[string]bool)
	for _, surface := range level.Surfaces {
		used[shader.Key(surface.Texture)] = true
	}
	files := library.Files()
	names, _ := fs.Glob(files, "scripts/*.shader")
	for _, name := range slices.Backward(names) { // the last script to define a name wins
		if info, err := fs.Stat(files, name); err == nil && info.Size() <= token.MaxSize {
			script, _ := fs.ReadFile(files, name) // without it, surfaces show the image of their name
			shader.Parse(script, s.shaders, func(key string) bool { return used[key] })
		}
	}
	return s
}

func (s *quake3MaterialReader) find(image string) *asset.Texture { return findIn(s.library, image) }

func (s *quake3MaterialReader) lookOf(index int32) (look, bool) {
	surface := &s.level.Surfaces[index]
	name := shader.Key(surface.Texture)
	script := s.shaders[name]
	switch {
	case surface.Flags&world.SurfaceSky != 0 || script != nil && script.Sky:
		return skyLook, true
	case script == nil:
		return look{image: picture{name: name}}, !isTool(surface) && name != "noshader" && name != "textures/common/caulk"
	case surface.Flags&world.SurfaceNoDraw != 0 || script.NoDraw || len(script.Stages) == 0:
		return look{}, false // fog has no stages
	}
	l := look{name: strings.TrimPrefix(name, "textures/"), lighting: lightingOf(script), decal: script.Decal}
	if script.TwoSided {
		l.flags |= TwoSided
	}
	if script.Glowing {
		l.flags |= Glowing
	}
	if main := script.Main(name); main != nil {
		l.show(script, main)
	}
	l.cover(&script.Stages[0])
	return l, true
}

func lightingOf(script *shader.Shader) lighting {
	switch {
	case slices.ContainsFunc(script.Stages, func(s shader.Stage) bool { return s.Lightmap }):
		return byLightmap
	case slices.ContainsFunc(script.Stages, func(s shader.Stage) bool { return s.VertexColor }):
		return byVertex
	}
	return unlit
}

// show takes a look's images from the main stage of its shader.
func (l *look) show(script *shader.Shader, main *shader.Stage) {
	images := make([]string, len(main.Images))
	for i, image := range main.Images {
		images[i] = shader.Key(image)
	}
	l.animate(images)
	l.scale = main.Scale
	if main.Turbulent {
		l.flags |= Warp
	}
	for i := range script.Stages {
		// Terrain fades from one image to another.
		if stage := &script.Stages[i]; stage != main && stage.VertexAlpha && stage.Blend == shader.Mix && len(stage.Images) > 0 {
			l.second = picture{name: shader.Key(stage.Images[0])}
		}
	}
}

// cover sets how much shows through a look, which the lowest stage of its shader decides.
func (l *look) cover(lowest *shader.Stage) {
	switch {
	case lowest.Masked:
		l.blend = Masked
	case lowest.Blend == shader.Replace || lowest.Lightmap:
		l.blend = Opaque
	case lowest.Blend == shader.Add:
		l.blend, l.lighting = Additive, unlit
	case lowest.Blend == shader.Multiply:
		l.blend, l.alpha, l.lighting, l.image.treatment = Translucent, 1, unlit, shadeWhereDark
	case lowest.Blend == shader.Subtract:
		l.blend, l.alpha, l.lighting, l.image.treatment = Translucent, 1, unlit, shadeWhereBright
	case lowest.Blend == shader.Tint || lowest.VertexAlpha:
		l.blend, l.alpha = Translucent, 0.5
	default:
		l.blend, l.alpha = Translucent, lowest.Alpha
	}
}

func (s *quake3MaterialReader) sky() (box skyBox) {
	for _, surface := range s.level.Surfaces {
		name := shader.Key(surface.Texture)
		script := s.shaders[name]
		if script == nil && surface.Flags&world.SurfaceSky != 0 {
			box.missing = []string{name}
		}
		if script == nil || !script.Sky {
			continue
		}
		box = skyBox{}
		if script.SkyBox != "" {
			box = findSides(s.library, script.SkyBox+"_")
		}
		if main := script.Main(name); main != nil && box.sides[0] == nil {
			if clouds := s.find(main.Images[0]); clouds != nil {
				box.sides = cloudBox(clouds.Image)
			} else {
				box.missing = append(box.missing, main.Images[0])
			}
		}
		if box.sides[0] != nil {
			break
		}
	}
	return box
}
