package mesh

import (
	"cmp"
	"image"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

const (
	maxMaterials = 1 << 16
	maxFrames    = 64 // of an animated texture

	// What a surface has in place of a material.
	undrawn   = -1
	undecided = -2
)

// look is a material whose textures have not been loaded.
type look struct {
	name          string // if it is not the image's
	image, second string
	later         string // the images that follow in an animation, each ended by NUL
	blend         Blend
	flags         Flags
	alpha         float32
	unlit         bool       // it takes no lightmap
	scale         [2]float32 // of texture coordinates; zero is 1
}

// animate makes a look show some images in turn.
func (l *look) animate(images []string) {
	l.image, l.later = images[0], ""
	for _, image := range images[1:min(len(images), maxFrames)] {
		l.later += image + "\x00"
	}
}

// advanced returns the look one frame later.
func (l look) advanced() look {
	next, rest, _ := strings.Cut(l.later, "\x00")
	l.image, l.later = next, rest+l.image+"\x00"
	return l
}

// A stylist knows how one family of maps describes its surfaces and where it keeps
// their textures.
type stylist interface {
	// lookOf reports false for a surface that is never drawn.
	lookOf(surface int32) (look, bool)
	// find returns a texture or nil, quietly. It is called concurrently.
	find(image string) *asset.Texture
}

// materialTable numbers the distinct looks of a level.
type materialTable struct {
	level     *world.Level
	library   *asset.Library
	stylist   stylist
	looks     []look
	numbers   map[look]int32
	bySurface []int32
}

func newMaterialTable(level *world.Level, library *asset.Library) *materialTable {
	t := &materialTable{level: level, library: library, numbers: make(map[look]int32), bySurface: make([]int32, len(level.Surfaces))}
	for i := range t.bySurface {
		t.bySurface[i] = undecided
	}
	t.stylist = quake2Stylist{level, library}
	return t
}

func (t *materialTable) forSurface(surface int32) int32 {
	if t.bySurface[surface] == undecided {
		t.bySurface[surface] = undrawn
		if look, drawn := t.stylist.lookOf(surface); drawn {
			t.bySurface[surface] = t.add(look)
		}
	}
	return t.bySurface[surface]
}

func (t *materialTable) add(l look) int32 {
	number, known := t.numbers[l]
	if !known {
		number = int32(len(t.looks))
		t.numbers[l], t.looks = number, append(t.looks, l)
		if l.later != "" {
			t.add(l.advanced())
		}
	}
	return number
}

// load returns the materials with their textures. There is always at least one, so
// that even a face that is never drawn names a material.
func (t *materialTable) load() []Material {
	looks := t.looks
	if len(looks) == 0 {
		looks = []look{{name: "none"}}
	}
	textures := t.loadTextures()
	materials := make([]Material, len(looks))
	for i, l := range looks {
		materials[i] = Material{
			Name: cmp.Or(l.name, strings.TrimPrefix(l.image, "textures/")), Texture: textures[l.image],
			Blend: l.blend, Flags: l.flags, Alpha: 1, Next: -1,
		}
		if l.blend == Translucent {
			materials[i].Alpha = l.alpha
		}
		if l.second != "" {
			materials[i].Second = textures[l.second]
		}
		if l.later != "" {
			materials[i].Next = t.numbers[l.advanced()]
		}
	}
	return materials
}

// loadTextures decodes on every core. The image "" is plain white.
func (t *materialTable) loadTextures() map[string]*asset.Texture {
	textures := map[string]*asset.Texture{"": white()}
	var images []string
	for _, l := range t.looks {
		for _, image := range [...]string{l.image, l.second} {
			if _, listed := textures[image]; !listed {
				textures[image], images = nil, append(images, image)
			}
		}
	}
	found := make([]*asset.Texture, len(images))
	var taken atomic.Int32
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(images)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(images); i = int(taken.Add(1)) - 1 {
				found[i] = t.stylist.find(images[i])
			}
		})
	}
	workers.Wait()
	for i, image := range images {
		if found[i] == nil {
			found[i] = t.library.Texture(image) // warns, in the same order every time
		}
		textures[image] = found[i]
	}
	return textures
}

func white() *asset.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	copy(picture.Pix, "\xff\xff\xff\xff")
	return &asset.Texture{Name: "white", Image: picture, Width: 1, Height: 1}
}

// uvScale returns what turns a shape's texture coordinates into repeats.
func (t *materialTable) uvScale(material int32, texture *asset.Texture) [2]float64 {
	l := &t.looks[material]
	switch {
	case t.level.Family != world.Quake2:
		return [2]float64{float64(cmp.Or(l.scale[0], 1)), float64(cmp.Or(l.scale[1], 1))}
	case l.flags&Warp != 0 || l.blend == Sky:
		return [2]float64{1.0 / 64, 1.0 / 64} // whatever the texture's size, as in id's renderer
	}
	return [2]float64{1 / float64(max(texture.Width, 1)), 1 / float64(max(texture.Height, 1))}
}

// findIn returns a library's texture, or nil.
func findIn(library *asset.Library, image string) *asset.Texture {
	texture, err := library.FindTexture(image)
	if err != nil {
		return nil
	}
	return texture
}
