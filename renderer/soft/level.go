package soft

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
)

// level is a mesh, arranged for drawing in one look and with one filter.
type level struct {
	mesh   *mesh.Mesh
	look   *look.Look
	culled []cull.Face
	tree   *cull.Tree
	faces  []face

	settings  renderer.Settings
	materials [][2]materialTextures // to be lit, and lit already
	textures  map[wallTexture]*texture

	mixer *look.Mixer
	pages []span.Image // with the styles summed; their lowest byte is red
}

// face is what the renderer keeps of one of the level's.
type face struct {
	shape
	lighting     lighting
	lightVersion uint32 // how often its styles have been summed
	surfaces     [cachedLevels]int32
}

type materialTextures struct {
	frames []*texture // of its animation
	second *texture
}

// wallTexture is a texture as some materials need it.
type wallTexture struct {
	source           *asset.Texture
	brightened, warp bool
	grey             uint8 // the light that is applied to it, or 0
}

func newLevel(m *mesh.Mesh, settings *renderer.Settings) *level {
	l := &level{
		mesh: m, look: look.Of(settings), culled: cull.Faces(m), faces: make([]face, len(m.Faces)), settings: *settings,
		materials: make([][2]materialTextures, len(m.Materials)), textures: map[wallTexture]*texture{},
	}
	l.tree, l.mixer = cull.NewTree(m, l.culled, func(int32) bool { return true }), look.NewMixer(m, l.look)
	for _, page := range m.Pages {
		l.pages = append(l.pages, newImage(page.Layers[0].Rect.Size()))
	}
	var shapes shaper
	for i := range m.Faces {
		if source := &m.Faces[i]; source.Indices.Count > 0 {
			l.faces[i] = face{shape: shapes.of(m, source), lighting: lightingOf(source, &m.Materials[source.Material])}
			l.prepareMaterial(source.Material, l.faces[i].lighting)
		}
	}
	return l
}

func lightingOf(source *mesh.Face, material *mesh.Material) lighting {
	switch {
	case material.Blend == mesh.Sky:
		return unlit
	case source.Page != mesh.NoPage && !source.Light.Empty() && material.Flags&mesh.Warp == 0:
		return byLightmap
	case material.Flags&mesh.VertexLit != 0:
		return byVertex
	default:
		return unlit
	}
}

func (l *level) texturesOf(material int32, kind lighting) *materialTextures {
	if kind == unlit {
		return &l.materials[material][1]
	}
	return &l.materials[material][0]
}

func (l *level) prepareMaterial(index int32, kind lighting) {
	all, textures := l.mesh.Materials, l.texturesOf(index, kind)
	material := &all[index]
	if textures.frames != nil || material.Blend == mesh.Sky {
		return
	}
	key := wallTexture{brightened: material.Flags&mesh.Brightened != 0, warp: material.Flags&mesh.Warp != 0}
	if kind == unlit {
		key.grey = l.look.Grey(material)
	}
	for _, frame := range look.Animation(all, int(index), look.MostFrames) {
		key.source = all[frame].Texture
		textures.frames = append(textures.frames, l.texture(key))
	}
	if material.Second != nil {
		key.source = material.Second
		textures.second = l.texture(key)
	}
}

func (l *level) texture(key wallTexture) *texture {
	if l.settings.LightmapOnly {
		key.source = nil
	}
	if t := l.textures[key]; t != nil {
		return t
	}
	how, base := surfaceSampling(&l.settings), plainPicture(color.NRGBA{255, 255, 255, 255})
	if key.warp {
		how.addressing = span.Warp
	}
	if key.source != nil {
		base = texel.Base(key.source.Image, key.brightened, mostTextureSide)
	}
	t := newTexture(base, how)
	if key.grey > 0 {
		t.illuminate(float32(key.grey)/255, l.gain())
	}
	l.textures[key] = t
	return t
}

func (l *level) gain() float32 {
	if l.settings.LightmapOnly {
		return 1
	}
	return l.look.Gain
}

// limit is the most light that a wall takes. Without the gain, a look that has one would keep the hue instead of clipping.
func (l *level) limit() float32 {
	if l.settings.LightmapOnly && !l.look.ClampLight {
		return 1
	}
	return brightestLight
}

// lightmapOf sums a face's styles if they have changed, and returns a sampler of the result, which
// takes the mesh's coordinates but never reads another face's luxels.
func (l *level) lightmapOf(index int32) span.Sampler {
	source, kept := &l.mesh.Faces[index], &l.faces[index]
	page, area := &l.pages[source.Page], source.Light
	luxels := span.Image{Texels: page.Texels[area.Min.Y*page.Stride+area.Min.X:], Width: area.Dx(), Height: area.Dy(), Stride: page.Stride}
	if l.mixer.Changed(index) || kept.lightVersion == 0 {
		l.mixer.Mix(source, bytesOf(luxels.Texels), 4*page.Stride)
		kept.lightVersion++
	}
	sampler := span.NewSampler(luxels, span.Clamp, true)
	crop(&sampler, image.Pt(page.Width, page.Height), area)
	return sampler
}

// crop makes a sampler of a part of some picture take the coordinates of the whole.
func crop(s *span.Sampler, whole image.Point, part image.Rectangle) {
	width, height := float32(part.Dx()), float32(part.Dy())
	s.Map(0, float32(whole.X)/width, -float32(part.Min.X)/width)
	s.Map(1, float32(whole.Y)/height, -float32(part.Min.Y)/height)
}
