package quake3

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// How many segments a span of three control points is cut into. Every curve gets the
// same, so that patches that share one meet at the same points.
const (
	curvedSegments   = 8
	straightSegments = 2
)

// controlNet is a grid of quadratic Bézier patches that share their edges.
type controlNet struct {
	points        []bsp.Vertex
	width, height int
}

// step is a place along a row or column of a net.
type step struct {
	first   int // control point of the span
	weights [3]float32
}

// steps returns where to evaluate the net, across and down.
func (n controlNet) steps() (columns, rows []step) {
	return n.stepsAlong(n.width, 1, n.height, n.width), n.stepsAlong(n.height, n.width, n.width, 1)
}

func (n controlNet) stepsAlong(length, stride, lines, lineStride int) []step {
	steps := []step{{0, [3]float32{1, 0, 0}}}
	for first := 0; first+2 < length; first += 2 {
		segments := straightSegments
		for line := range lines {
			span := n.points[line*lineStride+first*stride:]
			if bulge := span[0].Position.Add(span[2*stride].Position).Mul(0.5).Sub(span[stride].Position); bulge.Len() > 0.5 {
				segments = curvedSegments
			}
		}
		for i := 1; i <= segments; i++ {
			t := float32(i) / float32(segments)
			steps = append(steps, step{first, [3]float32{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}})
		}
	}
	return steps
}

// blend evaluates the span of three control points that lie stride apart.
func blend(span []bsp.Vertex, stride int, weights [3]float32) (v bsp.Vertex) {
	color := mgl32.Vec4{0.5, 0.5, 0.5, 0.5}
	for i, weight := range weights {
		point := &span[i*stride]
		v.Position, v.Normal = v.Position.Add(point.Position.Mul(weight)), v.Normal.Add(point.Normal.Mul(weight))
		v.UV, v.Luxel = v.UV.Add(point.UV.Mul(weight)), v.Luxel.Add(point.Luxel.Mul(weight))
		for channel, value := range point.Color {
			color[channel] += weight * float32(value)
		}
	}
	for channel, value := range color {
		v.Color[channel] = uint8(value)
	}
	return v
}

func (d *decoder) tessellate(n controlNet) {
	columns, rows := n.steps()
	curve := make([]bsp.Vertex, n.width) // the control points of one row of the result
	for _, row := range rows {
		for x := range curve {
			curve[x] = blend(n.points[row.first*n.width+x:], n.width, row.weights)
		}
		for _, column := range columns {
			v := blend(curve[column.first:], 1, column.weights)
			if v.Normal.Len() > 0 {
				v.Normal = v.Normal.Normalize()
			}
			d.Vertices = append(d.Vertices, v)
		}
	}
	width := int32(len(columns))
	for y := range int32(len(rows) - 1) {
		for x := range width - 1 {
			at := y*width + x
			d.Triangles = append(d.Triangles, at, at+1, at+width, at+1, at+width+1, at+width)
		}
	}
}
