package export

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/internal/base/token"
	"github.com/q2vk/q2vk/internal/base/vmt"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/internal/shader"
	"github.com/q2vk/q2vk/world/mesh"
)

// wardrobe makes materials of models' skins. A Quake 3 model may name a shader in place
// of a picture, and only a shader makes a skin's alpha count.
type wardrobe struct {
	library  *asset.Library
	pictures *pictures
	shaders  map[string]*shader.Shader // nil until first needed
}

func (w *wardrobe) material(model string, skin *asset.Texture, brighten bool) *scene.Material {
	m := &scene.Material{Name: text.FromLine(pictureName(skin)), Color: white, Extras: map[string]string{}}
	tone, name := bake.Tone{Brighten: brighten}, shader.Key(skin.Name)
	if script := w.shader(name); script != nil && script.Main(name) != nil {
		if picture, err := w.library.FindTexture(script.Main(name).Images[0]); err == nil {
			skin, tone.Blend, m.TwoSided = picture, blendOf(&script.Stages[0]), script.TwoSided
		}
	}
	if path.Ext(model) == ".mdl" && skin.HasAlpha && strings.HasPrefix(skin.Name, stem(model)) { // its own picture has holes
		tone.Blend = mesh.Masked
	}
	m.Texture, m.Cover = w.pictures.texture(skin, tone), coverOf(tone.Blend)
	return m
}

// sourceMaterial dresses a Source model that is in no level.
func (w *wardrobe) sourceMaterial(name string, skin *asset.Texture) *scene.Material {
	m := &scene.Material{Name: text.FromLine(name), Color: white, Extras: map[string]string{}}
	var tone bake.Tone
	if source, _ := vmt.Load(w.library.Files(), name); source != nil {
		m.TwoSided = source.Is("$nocull")
		switch {
		case source.Is("$additive"):
			tone.Blend, m.Glow = mesh.Additive, 1
		case source.Is("$translucent"):
			tone.Blend = mesh.Translucent
		case source.Is("$alphatest"):
			tone.Blend = mesh.Masked
		}
	}
	m.Texture, m.Cover = w.pictures.texture(skin, tone), coverOf(tone.Blend)
	w.finish(m, name, skin)
	return m
}

func blendOf(lowest *shader.Stage) mesh.Blend {
	switch {
	case lowest.Masked:
		return mesh.Masked
	case lowest.Blend == shader.Add:
		return mesh.Additive
	case lowest.Blend == shader.Mix:
		return mesh.Translucent
	}
	return mesh.Opaque
}

func (w *wardrobe) shader(name string) *shader.Shader {
	if w.shaders == nil {
		w.shaders = map[string]*shader.Shader{}
		files := w.library.Files()
		scripts, _ := fs.Glob(files, "scripts/*.shader") // the pattern is sound
		for _, file := range slices.Backward(scripts) {  // the last script to define a name wins
			if script, err := fs.ReadFile(files, file); err == nil && len(script) <= token.MaxSize {
				shader.Parse(script, w.shaders, func(string) bool { return true })
			}
		}
	}
	return w.shaders[name]
}
