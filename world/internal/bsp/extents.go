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
type arithmetic func(p *Projection, axis int, v *mgl32.Vec3) float64

// rounded is what the x87 unit did for id's tools, and what ericw-tools imitates.
func rounded(p *Projection, axis int, v *mgl32.Vec3) float64 {
	return float64(float32(p.Along(axis, v)))
}

// single is what the same tools do when they are built for SSE.
func single(p *Projection, axis int, v *mgl32.Vec3) float64 {
	a := &p[axis]
	return float64(float32(v[0]*a[0]) + float32(v[1]*a[1]) + float32(v[2]*a[2]) + a[3])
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
	for axis := range 2 {
		from, to := math.MaxFloat64, -math.MaxFloat64
		for _, corner := range Slice(g.Corners, face.Corners) {
			luxel := compute(projection, axis, &g.Points[corner]) / luxelSize
			from, to = min(from, luxel), max(to, luxel)
		}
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
	fills := func(e extent) bool { return spare(e) == 0 || spare(e) > 0 && spare(e) < padding && gap%4 == 0 }
	if fills(usual) {
		return usual
	}
	for _, compute := range []arithmetic{single, (*Projection).Along} {
		if other, _ := g.extent(face, compute); fills(other) {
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
