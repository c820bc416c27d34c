package bsp

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// luxelSize is how many texels a luxel covers in Quake 1 and 2.
const luxelSize = 16

// extent is the range of luxels that a face covers.
type extent struct{ first, size [2]float64 }

// arithmetic is one way that light compilers compute a texture coordinate.
type arithmetic func(p *Projection, v mgl32.Vec3) [2]float64

// rounded is what the x87 unit did for id's tools, and what ericw-tools imitates.
func rounded(p *Projection, v mgl32.Vec3) [2]float64 {
	st := p.At(v)
	return [2]float64{float64(float32(st[0])), float64(float32(st[1]))}
}

// single is what the same tools do when they are built for SSE.
func single(p *Projection, v mgl32.Vec3) (st [2]float64) {
	for i, axis := range p {
		st[i] = float64(float32(v[0]*axis[0]) + float32(v[1]*axis[1]) + float32(v[2]*axis[2]) + axis[3])
	}
	return st
}

// SizeLightmaps gives a size and a projection to the lightmap of every polygon whose
// light offset is not negative.
//
// The file does not hold the sizes: they follow from texture coordinates, and for a
// vertex off the grid they depend on how the compiler rounded. Where that is in
// doubt, the size that fills the gap to the next lightmap is the right one.
func (g *Geometry) SizeLightmaps() {
	var offsets []int32 // sorted when first needed
	for i := range g.Faces {
		face := &g.Faces[i]
		if face.Light.Offset < 0 || face.Corners.Count == 0 {
			continue
		}
		covered, doubtful := g.extent(face, rounded)
		if doubtful {
			if offsets == nil {
				offsets = g.lightOffsets()
			}
			if next, _ := slices.BinarySearch(offsets, face.Light.Offset+1); next < len(offsets) {
				covered = g.extentFilling(face, covered, offsets[next]-face.Light.Offset)
			}
		}
		face.Light.SetSize(int32(min(covered.size[0], MaxLightmapSide+1)), int32(min(covered.size[1], MaxLightmapSide+1)))
		for axis, texture := range g.Projections[face.Surface] {
			face.Light.Projection[axis] = texture.Mul(1.0 / luxelSize)
			face.Light.Projection[axis][3] = float32(float64(texture[3])/luxelSize - covered.first[axis])
		}
	}
}

// extent also reports whether other arithmetic might give another result.
func (g *Geometry) extent(face *Face, compute arithmetic) (e extent, doubtful bool) {
	projection := &g.Projections[face.Surface]
	low, high := [2]float64{math.MaxFloat64, math.MaxFloat64}, [2]float64{-math.MaxFloat64, -math.MaxFloat64}
	for _, corner := range Slice(g.Corners, face.Corners) {
		for axis, value := range compute(projection, g.Points[corner]) {
			if value < low[axis] {
				low[axis] = value
			}
			if value > high[axis] {
				high[axis] = value
			}
		}
	}
	for axis := range 2 {
		from, to := low[axis]/luxelSize, high[axis]/luxelSize
		e.first[axis] = math.Floor(from)
		e.size[axis] = math.Ceil(to) - e.first[axis] + 1
		doubtful = doubtful || nearlyWhole(from) || nearlyWhole(to)
	}
	return e, doubtful
}

func nearlyWhole(x float64) bool { return math.Abs(x-math.RoundToEven(x)) < 1.0/1024 }

// extentFilling returns the usual extent unless other arithmetic explains a gap of so
// many bytes and the usual does not.
func (g *Geometry) extentFilling(face *Face, usual extent, gap int32) extent {
	// Compilers round lightmaps up to four bytes or to four luxels.
	const padding = 12
	spare := func(e extent) float64 {
		return float64(gap) - 3*e.size[0]*e.size[1]*float64(face.Light.Layers())
	}
	padded := spare(usual) >= 0 && spare(usual) < padding && gap%4 == 0
	if spare(usual) == 0 {
		return usual
	}
	for _, compute := range []arithmetic{single, (*Projection).At} {
		other, _ := g.extent(face, compute)
		if !padded && spare(other) >= 0 && spare(other) < padding {
			return other
		}
	}
	return usual
}

func (g *Geometry) lightOffsets() []int32 {
	offsets := make([]int32, 0, len(g.Faces)+1)
	for i := range g.Faces {
		offsets = append(offsets, g.Faces[i].Light.Offset)
	}
	offsets = append(offsets, int32(len(g.Light)))
	slices.Sort(offsets)
	return offsets
}
