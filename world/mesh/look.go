package mesh

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

const maxFrames = 64 // of an animated texture

// look is a material whose textures have not been loaded.
type look struct {
	name          string // if it is not the image's
	image, second picture
	later         string // the images that follow in an animation, each ended by NUL
	blend         Blend
	flags         Flags
	alpha         float32
	lighting      lighting
	scale         [2]float32 // of texture coordinates; zero is 1
	decal         bool       // it lies on another face
}

// picture says how to get a texture. Without a name it is one colour, and without
// that it is white.
type picture struct {
	name      string
	color     color.NRGBA
	treatment treatment
}

// treatment turns an image that darkens what is under it into a black one with alpha,
// or multiplies an image by its picture's colour.
type treatment uint8

const (
	asItIs treatment = iota
	shadeWhereDark
	shadeWhereBright
	shadeBelowGrey // for an image that is multiplied by two
	tintAll
	tintByAlpha
)

// lighting is where a face's light comes from.
type lighting uint8

const (
	byLightmap lighting = iota
	byVertex
	unlit
)

// animate makes a look show some images in turn.
func (l *look) animate(images []string) {
	l.image.name, l.later = images[0], ""
	if len(images) > 1 {
		l.later = strings.Join(images[1:min(len(images), maxFrames)], "\x00") + "\x00"
	}
}

// advanced returns the look one frame later.
func (l look) advanced() look {
	next, rest, _ := strings.Cut(l.later, "\x00")
	l.image.name, l.later = next, rest+l.image.name+"\x00"
	return l
}

// A materialReader knows how one family of maps describes its surfaces and where it keeps
// their textures.
type materialReader interface {
	// lookOf reports false for a surface that is never drawn.
	lookOf(surface int32) (look, bool)
	// find returns a texture or nil, and does not warn of it. It is called concurrently.
	find(image string) *asset.Texture
	sky() skyBox
}

func newMaterialReader(level *world.Level, library *asset.Library) materialReader {
	switch level.Family {
	case world.Quake1, world.HalfLife:
		return newQuake1MaterialReader(level, library)
	case world.Quake3:
		return newQuake3MaterialReader(level, library)
	case world.Source:
		return newSourceMaterialReader(level, library)
	}
	return quake2MaterialReader{level, library}
}

// transparency is what an entity gives to all of its brush model.
type transparency struct {
	blend Blend // Opaque changes nothing
	alpha float32
}

// transparenciesOf returns those of a level's models. In Quake 2 that is left to the game.
func transparenciesOf(level *world.Level) map[int32]transparency {
	const byColor, byTexture, additive = 1, 2, 5 // render modes
	transparencies := make(map[int32]transparency)
	for _, entity := range level.Entities {
		model, err := strconv.ParseInt(strings.TrimPrefix(entity.Get("model"), "*"), 10, 32)
		if err != nil || level.Family == world.Quake2 {
			continue
		}
		alpha, mode := entity.Float("alpha"), entity.Int("rendermode")
		if mode == byColor || mode == byTexture {
			alpha = entity.Float("renderamt") / 255
		}
		if mode == additive {
			transparencies[int32(model)] = transparency{blend: Additive}
		} else if alpha > 0 && alpha < 1 {
			transparencies[int32(model)] = transparency{Translucent, alpha}
		}
	}
	return transparencies
}
