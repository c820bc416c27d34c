package emitters

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// pose is where a brush model stands when the level begins.
type pose struct{ origin, x, y, z vec }

var unmoved = pose{x: vec{x: 1}, y: vec{y: 1}, z: vec{z: 1}}

func posesOf(level *world.Level) []pose {
	poses := slices.Repeat([]pose{unmoved}, max(len(level.Models), 1))
	for _, p := range level.Placements() {
		if p.Model <= 0 || int(p.Model) >= len(poses) || !(p.Origin.Len() < farAway) {
			continue
		}
		angles := p.Angles.Mul(mgl32.DegToRad(1))
		turn := mgl32.Rotate3DZ(angles[1]).Mul3(mgl32.Rotate3DY(angles[0])).Mul3(mgl32.Rotate3DX(angles[2]))
		poses[p.Model] = pose{vecOf(p.Origin), vecOf(turn.Col(0)), vecOf(turn.Col(1)), vecOf(turn.Col(2))}
	}
	return poses
}

func (p *pose) turn(v vec) vec { return p.x.scale(v.x).along(p.y, v.y).along(p.z, v.z) }

// place is a point of a face.
type place struct {
	position, normal vec
	u, v             float32 // in its lightmap page
}

// outline picks points of one face.
type outline struct {
	vertices []mesh.Vertex
	indices  []uint32
	pose     pose
	areas    []float32 // summed up to each triangle
	area     float32
	largest  int
}

func newOutline(m *mesh.Mesh, face *mesh.Face, pose pose) *outline {
	o := &outline{vertices: m.Vertices, indices: m.Indices[face.Indices.First:][:face.Indices.Count], pose: pose}
	o.areas = make([]float32, len(o.indices)/3)
	var most float32
	for i := range o.areas {
		a, b, c := o.corners(i)
		area := vecOf(b.Position).sub(vecOf(a.Position)).cross(vecOf(c.Position).sub(vecOf(a.Position))).length() / 2
		if area > most {
			most, o.largest = area, i
		}
		o.area += area
		o.areas[i] = o.area
	}
	return o
}

func (o *outline) corners(triangle int) (a, b, c *mesh.Vertex) {
	return &o.vertices[o.indices[3*triangle]], &o.vertices[o.indices[3*triangle+1]], &o.vertices[o.indices[3*triangle+2]]
}

// at returns the place with some weights of a triangle's second and third corners.
func (o *outline) at(triangle int, u, v float32) place {
	a, b, c := o.corners(triangle)
	w := 1 - u - v
	position := vecOf(a.Position).scale(w).along(vecOf(b.Position), u).along(vecOf(c.Position), v)
	normal := vecOf(a.Normal).scale(w).along(vecOf(b.Normal), u).along(vecOf(c.Normal), v)
	return place{
		o.pose.turn(position).add(o.pose.origin), o.pose.turn(normal).unit(),
		w*a.LightUV[0] + u*b.LightUV[0] + v*c.LightUV[0], w*a.LightUV[1] + u*b.LightUV[1] + v*c.LightUV[1],
	}
}

// sample returns one of count places that cover the face evenly.
func (o *outline) sample(n, count int) place {
	const golden = 0.61803399
	target := o.area * (float32(n) + 0.5) / float32(count)
	triangle, _ := slices.BinarySearch(o.areas[:len(o.areas)-1], target)
	var before float32
	if triangle > 0 {
		before = o.areas[triangle-1]
	}
	out, across := sqrt(clamp((target-before)/(o.areas[triangle]-before), 0.02, 0.98)), fract(0.5+golden*float32(n))
	return o.at(triangle, out*(1-across), out*across)
}

// under returns the place that a point of the lightmap lights. Past the edge of a flat
// face it lies on the same plane.
func (o *outline) under(u, v float32, flat bool) place {
	triangle := o.largest
	for i, nearest := 0, float32(farAway); !flat && i < len(o.areas); i++ {
		a, b, c := o.corners(i)
		du, dv := (a.LightUV[0]+b.LightUV[0]+c.LightUV[0])/3-u, (a.LightUV[1]+b.LightUV[1]+c.LightUV[1])/3-v
		if distance := du*du + dv*dv; distance < nearest {
			triangle, nearest = i, distance
		}
	}
	a, b, c := o.corners(triangle)
	e1, e2, offset := b.LightUV.Sub(a.LightUV), c.LightUV.Sub(a.LightUV), mgl32.Vec2{u, v}.Sub(a.LightUV)
	area := e1[0]*e2[1] - e1[1]*e2[0]
	if area == 0 {
		return o.at(triangle, 1.0/3, 1.0/3)
	}
	second, third := (offset[0]*e2[1]-offset[1]*e2[0])/area, (e1[0]*offset[1]-e1[1]*offset[0])/area
	if !flat {
		second, third = clamp(second, -1, 2), clamp(third, -1, 2)
	}
	return o.at(triangle, second, third)
}
