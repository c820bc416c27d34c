package mesh

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

var sideNames = [6]string{"rt", "bk", "lf", "ft", "up", "dn"}

// skyBox is the sides of a sky, and the names of the pictures that it lacks.
type skyBox struct {
	sides   [6]*asset.Texture
	missing []string
}

func (b skyBox) warn(library *asset.Library) {
	if len(b.missing) > 0 {
		library.Warn("missing sky " + strings.Join(b.missing, ", "))
	}
}

// LoadSky returns the sides of the Quake 2 sky box with a name such as "unit1_", in the
// order rt, bk, lf, ft, up, dn. A side that is missing is nil, and the library warns of it.
func LoadSky(library *asset.Library, name string) [6]*asset.Texture {
	box := findSides(library, "env/"+name)
	box.warn(library)
	return box.sides
}

// LevelSky is like [LoadSky], for the sky that a level of any family asks for. A sky
// of drifting clouds, as Quake and Quake 3 have, becomes a still box.
func LevelSky(level *world.Level, library *asset.Library) [6]*asset.Texture {
	return levelSky(level, library).sides
}

// MissingSky returns the names of the pictures that [LevelSky] lacks, and warns as it does.
func MissingSky(level *world.Level, library *asset.Library) []string {
	return levelSky(level, library).missing
}

func levelSky(level *world.Level, library *asset.Library) skyBox {
	box := newMaterialReader(level, library).sky()
	isSky := func(face world.Face) bool { return level.Surfaces[face.Surface].Flags&world.SurfaceSky != 0 }
	if !slices.ContainsFunc(level.Faces, isSky) {
		box.missing = nil
	}
	box.warn(library)
	return box
}

func findSides(library *asset.Library, prefix string) (box skyBox) {
	for i, side := range sideNames {
		// The PCX beside each TGA is the same picture in fewer colours.
		box.sides[i] = findIn(library, prefix+side+".tga")
		if box.sides[i] == nil {
			box.missing = append(box.missing, prefix+side)
		}
	}
	return box
}

// sideAxes holds where the middle of each side is, and which ways are right and down.
var sideAxes = [6][3]vector{
	{{x: 1}, {y: -1}, {z: -1}},
	{{y: 1}, {x: 1}, {z: -1}},
	{{x: -1}, {y: 1}, {z: -1}},
	{{y: -1}, {x: -1}, {z: -1}},
	{{z: 1}, {y: -1}, {x: 1}},
	{{z: -1}, {y: -1}, {x: -1}},
}

// cloudBox draws a tiling picture on a flattened dome, as seen from its middle.
func cloudBox(clouds *image.NRGBA) (sides [6]*asset.Texture) {
	const size, flattening, repeats = 256, 3, 3
	for i, axes := range sideAxes {
		side := image.NewNRGBA(image.Rect(0, 0, size, size))
		for pixel := range size * size {
			right, down := (float64(pixel%size)+0.5)*2/size-1, (float64(pixel/size)+0.5)*2/size-1
			direction := axes[0].add(axes[1].scale(right)).add(axes[2].scale(down))
			direction.z *= flattening
			direction = direction.scale(repeats / direction.length())
			*(*[4]byte)(side.Pix[4*pixel:]) = sampleOpaque(clouds, direction.x, direction.y)
		}
		sides[i] = asset.NewTexture("clouds_"+sideNames[i], side)
	}
	return sides
}

// sampleOpaque blends the four texels around a place in a tiling picture.
func sampleOpaque(picture *image.NRGBA, u, v float64) [4]byte {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	x, across := math.Modf((u - math.Floor(u)) * float64(width))
	y, down := math.Modf((v - math.Floor(v)) * float64(height))
	var sum vector
	for corner, weight := range [4]float64{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down} {
		texel := picture.Pix[picture.PixOffset((int(x)+corner%2)%width, (int(y)+corner/2)%height):]
		sum = sum.add(vector{float64(texel[0]), float64(texel[1]), float64(texel[2])}.scale(weight))
	}
	return [4]byte{byte(sum.x + 0.5), byte(sum.y + 0.5), byte(sum.z + 0.5), 255}
}
