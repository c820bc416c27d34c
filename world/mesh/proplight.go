package mesh

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
	"github.com/q2vk/q2vk/world/internal/source"
)

// maxBeams is how many lights keep their direction on a prop. Weaker ones join its ambient light.
const maxBeams = 4

// propLight is the compiler's light for each vertex, or else the light at one point of the prop.
type propLight struct {
	vertices [][][3]uint8 // by mesh
	ambient  source.Cube
	beams    []beam
	rotation mgl32.Mat3
}

type beam struct{ light, toward mgl32.Vec3 }

// Light returns the light at a vertex of one of the prop's meshes, as [Vertex.Color] would
// hold it for that mesh's material.
func (p *Prop) Light(mesh, vertex int, material *Material) (light [3]uint8) {
	switch {
	case material.Flags&VertexLit == 0:
		return [3]uint8{255, 255, 255}
	case p.light.vertices != nil:
		light = p.light.vertices[mesh][vertex]
	default:
		light = p.light.on(p.light.rotation.Mul3x1(p.Shape.Meshes[mesh].Normals[vertex]))
	}
	if material.Flags&Brightened == 0 {
		double(light[:])
	}
	return light
}

// screenLight gives the byte of a lightmap, by the fourth root of linear light up to 16.
var screenLight = func() (levels [1024]uint16) {
	const gamma, unit = 2.2, 127.5
	for i := range levels {
		levels[i] = uint16(unit*math.Pow(2*(float64(i)+0.5)/float64(len(levels)), 4/gamma) + 0.5)
	}
	return levels
}()

func (l *propLight) on(normal mgl32.Vec3) [3]uint8 {
	var sum mgl32.Vec3
	for axis, component := range normal {
		sum = sum.Add(l.ambient[sideOf(axis, component)].Mul(component * component))
	}
	for _, b := range l.beams {
		sum = sum.Add(b.light.Mul(max(b.toward.Dot(normal), 0)))
	}
	channel := func(i int) int {
		root := math.Sqrt(math.Sqrt(float64(sum[i])))
		return int(screenLight[min(max(int(root/2*float64(len(screenLight))), 0), len(screenLight)-1)])
	}
	return bsp.Fit(channel(0), channel(1), channel(2))
}

func sideOf(axis int, component float32) int {
	if component < 0 {
		return 2*axis + 1
	}
	return 2 * axis
}

// propLighter lights props as the Source engine does.
type propLighter struct {
	level   *world.Level
	files   fs.FS
	lights  []source.Light
	ambient [][]source.AmbientSample // by leaf
	styles  [256]float32
}

func newPropLighter(level *world.Level, files fs.FS) *propLighter {
	lumps := source.Embedded(level.Embedded)
	return &propLighter{level, files, lumps.Lights(), lumps.Ambient(), level.StartStyles()}
}

func (l *propLighter) lightOf(p *Prop, index int) propLight {
	light := propLight{rotation: turn(p.Angles)}
	if p.Entity < 0 {
		light.vertices = l.vertexLight(p, index)
	}
	if light.vertices != nil {
		return light
	}
	point, ambient, found := l.sampleAround(p)
	if !found || len(l.lights) == 0 && ambient == (source.Cube{}) {
		// The lightmaps must do. A level without them gives white, which leaves a texture as it is.
		for channel, level := range l.level.LightAt(point, &l.styles).Color {
			for side := range ambient {
				ambient[side][channel] = min(float32(math.Pow(2*float64(level), 2.2)), 1)
			}
		}
		light.ambient = ambient
		return light
	}
	light.ambient, light.beams = ambient, l.beamsAt(point)
	for _, weak := range light.beams[min(len(light.beams), maxBeams):] {
		for axis, component := range weak.toward {
			side := &light.ambient[sideOf(axis, component)]
			*side = side.Add(weak.light.Mul(mgl32.Abs(component)))
		}
	}
	light.beams = light.beams[:min(len(light.beams), maxBeams)]
	return light
}

// vertexLight returns nil if the map has none for the prop, or has that of another model.
func (l *propLighter) vertexLight(p *Prop, index int) (byMesh [][][3]uint8) {
	for _, pattern := range []string{"sp_%d.vhv", "sp_hdr_%d.vhv"} {
		file, _ := fs.ReadFile(l.files, fmt.Sprintf(pattern, index)) // most maps have none
		light := source.VertexLight(file)
		if len(light) != vertexCount(p.Shape) {
			continue
		}
		for _, part := range p.Shape.Meshes {
			byMesh, light = append(byMesh, light[:len(part.UVs)]), light[len(part.UVs):]
		}
		return byMesh
	}
	return nil
}

// sampleAround starts at the middle of a prop, and moves outward while that is in a wall.
func (l *propLighter) sampleAround(p *Prop) (point mgl32.Vec3, ambient source.Cube, found bool) {
	frame := p.Shape.Frames[0]
	middle := cmp.Or(p.LightOrigin, mgl32.TransformCoordinate(frame.Mins.Add(frame.Maxs).Mul(0.5), p.Matrix()))
	for _, distance := range [...]float32{0, 4, 16, 48, frame.Maxs.Sub(frame.Mins).Len() * p.Scale / 2} {
		for _, way := range [...]mgl32.Vec3{{2: 1}, {0: 1}, {0: -1}, {1: 1}, {1: -1}, {2: -1}} {
			point = middle.Add(way.Mul(distance))
			leaf := l.level.LeafAt(point)
			if int(leaf) < len(l.ambient) && len(l.ambient[leaf]) > 0 && l.level.Contents(point)&world.Solid == 0 {
				return point, blend(l.ambient[leaf], l.level.Leaves[leaf].Bounds, point), true
			}
		}
	}
	return middle, ambient, false
}

// blend weighs a leaf's samples by the inverse square of their distance.
func blend(samples []source.AmbientSample, bounds world.Box, point mgl32.Vec3) (cube source.Cube) {
	var total float32
	size := bounds.Maxs.Sub(bounds.Mins)
	for _, sample := range samples {
		place := bounds.Mins.Add(mgl32.Vec3{size[0] * sample.Place[0], size[1] * sample.Place[1], size[2] * sample.Place[2]})
		weight := 1 / (place.Sub(point).LenSqr() + 1)
		total += weight
		for side := range cube {
			cube[side] = cube[side].Add(sample.Cube[side].Sub(cube[side]).Mul(weight / total))
		}
	}
	return cube
}

// beamsAt returns the lights that reach a point, strongest first.
func (l *propLighter) beamsAt(point mgl32.Vec3) (beams []beam) {
	const faintest, brightest, nearEnough = 1e-3, 1e9, 8
	for i := range l.lights {
		lamp := &l.lights[i]
		light, way := lamp.At(point)
		if strength := light.Len(); !(strength > faintest && strength < brightest) || l.styles[lamp.Style] == 0 || way == (mgl32.Vec3{}) {
			continue
		}
		trace := l.level.Trace(world.Sweep{Start: point, End: point.Add(way), Mask: world.Solid})
		if (1-trace.Fraction)*way.Len() < nearEnough || lamp.IsSun() && trace.Flags&world.SurfaceSky != 0 {
			beams = append(beams, beam{light, way.Normalize()})
		}
	}
	slices.SortStableFunc(beams, func(a, b beam) int { return cmp.Compare(b.light.LenSqr(), a.light.LenSqr()) })
	return beams
}
