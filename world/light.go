package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

// LightSample is the light that falls on something at some position.
type LightSample struct {
	Color   mgl32.Vec3 // 1 is a luxel of 255
	GroundZ float32    // the height of the floor below, for shadows
	OK      bool       // there is a floor
	Steady  bool       // no light style but 0 affects it
}

// probeDepth is how far below a position a floor is looked for.
const probeDepth = 8192

// LightAt returns the light at a position: from the level's light grid if it has one,
// or else from the lightmap of the floor below. Over sky, an unlit face or nothing
// it is the level's mean light, and in a level without lighting it is white.
// styles holds the brightness of each light style; nil is 1 for all.
func (l *Level) LightAt(position mgl32.Vec3, styles *[256]float32) LightSample {
	probe := floorProbe{level: l, position: position}
	probe.descend(l.worldRoot(), position[2], position[2]-probeDepth)
	sample := LightSample{Color: l.meanLight, GroundZ: probe.groundZ, OK: probe.landed, Steady: true}

	if len(l.geometry.Light) == 0 && l.grid == nil {
		sample.Color = mgl32.Vec3{1, 1, 1}
	} else if color, found := l.gridLight(position, styles); found {
		sample.Color, sample.Steady = color, false
	} else if probe.floor != nil {
		light := &probe.floor.Light
		sample.Color = l.lightmapLight(light, probe.luxel, styles)
		sample.Steady = light.Layers() == 0 || light.Layers() == 1 && light.Styles[0] == 0
	}
	return sample
}

// floorProbe follows a vertical ray down the tree to the first lit face.
type floorProbe struct {
	level    *Level
	position mgl32.Vec3
	inOpen   bool // the ray has been outside walls

	landed  bool
	groundZ float32
	floor   *bsp.Face
	luxel   [2]float64
}

// descend reports whether the ray ends between two heights.
func (p *floorProbe) descend(child Child, top, bottom float32) bool {
	for child >= 0 {
		node := &p.level.Nodes[child]
		plane := &p.level.Planes[node.Plane]
		sideways := exact.Mul(plane.Normal[0], p.position[0]) + exact.Mul(plane.Normal[1], p.position[1])
		above := sideways + exact.Mul(plane.Normal[2], top) - plane.Dist
		below := sideways + exact.Mul(plane.Normal[2], bottom) - plane.Dist
		near, far := node.Children[0], node.Children[1]
		if above < 0 {
			near, far = far, near
		}
		if (above < 0) == (below < 0) {
			child = near
			continue
		}
		crossing := top + exact.Mul(bottom-top, above/(above-below))
		if p.descend(near, top, crossing) || p.landOn(node.Faces, crossing) {
			return true
		}
		child, top = far, crossing
	}
	if int(^child) >= len(p.level.Leaves) || p.level.Leaves[^child].Contents&Solid == 0 {
		p.inOpen = true
		return false
	}
	// Going on through the floor would pick up the light of whatever lies under it.
	if p.inOpen {
		p.landed, p.groundZ = true, top
	}
	return p.inOpen
}

// landOn looks among a node's faces for one whose lightmap covers the ray. Lightmaps
// overhang their faces, so one whose polygon does too is best.
func (p *floorProbe) landOn(faces Span, height float32) bool {
	geometry := &p.level.geometry
	if len(geometry.Faces) == 0 {
		return false
	}
	at := mgl32.Vec3{p.position[0], p.position[1], height}
	for i := faces.First; i < faces.First+faces.Count; i++ {
		face := &geometry.Faces[i]
		if face.Light.Width == 0 || face.Plane.Normal[2] <= 0 {
			continue
		}
		luxel := face.Light.Projection.At(at)
		if !(luxel[0] >= 0 && luxel[1] >= 0 && luxel[0] <= float64(face.Light.Width-1) && luxel[1] <= float64(face.Light.Height-1)) {
			continue
		}
		inside := isOver(geometry, face, at)
		// A black face's lightmap covers everything.
		if inside || p.floor == nil && face.Light.Layers() > 0 {
			p.landed, p.groundZ, p.floor, p.luxel = true, height, face, luxel
		}
		if inside {
			break
		}
	}
	return p.landed
}

// isOver reports whether a position lies inside an upward polygon, seen from above.
func isOver(geometry *bsp.Geometry, face *bsp.Face, position mgl32.Vec3) bool {
	corners := bsp.Slice(geometry.Corners, face.Corners)
	if len(corners) == 0 {
		return false
	}
	from := &geometry.Points[corners[len(corners)-1]]
	for _, corner := range corners {
		to := &geometry.Points[corner]
		if exact.Mul(to[0]-from[0], position[1]-from[1]) > exact.Mul(to[1]-from[1], position[0]-from[0]) {
			return false
		}
		from = to
	}
	return true
}

func (l *Level) lightmapLight(light *bsp.Lightmap, luxel [2]float64, styles *[256]float32) (color mgl32.Vec3) {
	x, y := int32(luxel[0]), int32(luxel[1])
	across, down := float32(luxel[0])-float32(x), float32(luxel[1])-float32(y)
	for layer := range int32(light.Layers()) {
		for corner := range int32(4) {
			column, row := min(x+corner&1, light.Width-1), min(y+corner>>1, light.Height-1)
			rgb := [3]uint8(l.geometry.Light[light.Offset+layer*light.LayerStep+row*light.RowStep+3*column:])
			weight := exact.Mul(share(across, corner&1), share(down, corner>>1))
			color = exact.MulAdd(color, weight, styled(rgb, light.Styles[layer], styles))
		}
	}
	return color
}

// gridLight blends the grid points around a position, leaving out those inside walls.
func (l *Level) gridLight(position mgl32.Vec3, styles *[256]float32) (color mgl32.Vec3, found bool) {
	if l.grid == nil {
		return color, false
	}
	var cell [3]int32
	var fraction mgl32.Vec3
	for axis := range cell {
		steps := float64((position[axis] - l.grid.Origin[axis]) / l.grid.Step[axis])
		if !(math.Abs(steps) < bsp.MaxCoordinate) {
			return color, false
		}
		cell[axis], fraction[axis] = int32(math.Floor(steps)), float32(steps-math.Floor(steps))
	}
	var total float32
	for corner := range int32(8) {
		point, weight := cell, float32(1)
		for axis := range point {
			point[axis] += corner >> axis & 1
			weight = exact.Mul(weight, share(fraction[axis], corner>>axis&1))
		}
		samples := l.grid.At(point)
		for _, sample := range samples {
			color = exact.MulAdd(color, weight, styled(sample.Color, sample.Style, styles))
		}
		if len(samples) > 0 {
			total += weight
		}
	}
	if total < 1e-6 {
		return mgl32.Vec3{}, false
	}
	return exact.Scale(color, 1/total), true
}

// share returns the weight of one end, 0 or 1, in a linear blend.
func share(fraction float32, end int32) float32 {
	if end == 0 {
		return 1 - fraction
	}
	return fraction
}

func styled(rgb [3]uint8, style uint8, styles *[256]float32) mgl32.Vec3 {
	color := mgl32.Vec3{float32(rgb[0]) / 255, float32(rgb[1]) / 255, float32(rgb[2]) / 255}
	if styles == nil {
		return color
	}
	return exact.Scale(color, styles[style])
}

// meanLight averages a few thousand luxels from all over a lighting lump.
func meanLight(light []byte) mgl32.Vec3 {
	var sum, count int
	for at := 0; at+3 <= len(light); at += 3 * (1 + len(light)/(3*4096)) {
		sum, count = sum+int(light[at])+int(light[at+1])+int(light[at+2]), count+3
	}
	grey := float32(sum) / float32(255*max(count, 1))
	return mgl32.Vec3{grey, grey, grey}
}
