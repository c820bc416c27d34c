// Package solids is all that stops a player in a level of any family when no game runs:
// brushes, patches, displacements and props. Doors do not, since nothing would open them.
package solids

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Level is a [sim.Collider].
type Level struct {
	level   *world.Level
	brushes []world.Placement
	bodies  []body
}

// body is some triangles, put in place.
type body struct {
	tree             *tree
	toLevel, toLocal mgl32.Mat4
	bounds           world.Box
}

// New gathers the solids of a level as it starts.
func New(m *mesh.Mesh) *Level {
	l := &Level{level: m.Level}
	l.addCurves(world.Placement{})
	for _, p := range m.Level.Placements() {
		if !p.Hidden && stopsWalker(m.Level.Entities[p.Entity]) {
			l.brushes = append(l.brushes, p)
			l.addCurves(p)
		}
	}
	trees := map[*asset.Model]*tree{}
	for i := range m.Props {
		p := &m.Props[i]
		if !p.Solid || p.Shape == nil || p.Entity >= 0 && !stopsWalker(m.Level.Entities[p.Entity]) {
			continue
		}
		if trees[p.Shape] == nil {
			trees[p.Shape] = newTree(trianglesOf(p.Shape))
		}
		l.addBody(trees[p.Shape], p.Matrix())
	}
	return l
}

func stopsWalker(entity world.Entity) bool {
	class := strings.ToLower(entity.Get("classname"))
	return !strings.Contains(class, "_door") && !classes.IsPassable(class, entity.Get("solidity"))
}

func trianglesOf(model *asset.Model) (triangles []triangle) {
	for _, part := range model.Meshes {
		for t := range slices.Chunk(part.Indices, 3) {
			triangles = append(triangles, triangle{part.Positions[t[0]], part.Positions[t[1]], part.Positions[t[2]]})
		}
	}
	return triangles
}

// addCurves adds a brush model's patches and displacements.
func (l *Level) addCurves(p world.Placement) {
	var triangles []triangle
	var shape world.Shape
	faces := l.level.Models[p.Model].Faces
	for face := faces.First; face < faces.First+faces.Count; face++ {
		if l.level.Faces[face].Contents&world.BlocksPlayer == 0 {
			continue
		}
		l.level.Shape(face, &shape)
		for t := range slices.Chunk(shape.Triangles, 3) {
			triangles = append(triangles, triangle{shape.Corners[t[0]].Position, shape.Corners[t[1]].Position, shape.Corners[t[2]].Position})
		}
	}
	place := mesh.Prop{Prop: world.Prop{Origin: p.Origin, Angles: p.Angles, Scale: 1}}
	l.addBody(newTree(triangles), place.Matrix())
}

func (l *Level) addBody(t *tree, toLevel mgl32.Mat4) {
	if t != nil {
		l.bodies = append(l.bodies, body{t, toLevel, toLevel.Inv(), around(t.bounds, &toLevel)})
	}
}

// around returns the bounds of a box after a transform.
func around(box world.Box, transform *mgl32.Mat4) world.Box {
	middle := transform.Mul4x1(box.Center().Vec4(1)).Vec3()
	reach := transform.Mat3().Abs().Mul3x1(box.Maxs.Sub(box.Mins).Mul(0.5))
	return world.Box{Mins: middle.Sub(reach), Maxs: middle.Add(reach)}
}

// Contents returns what fills the level at a point.
func (l *Level) Contents(point mgl32.Vec3) world.Contents {
	contents := l.level.Contents(point)
	for _, p := range l.brushes {
		contents |= l.level.ModelContents(p.Model, p.Origin, p.Angles, point)
	}
	return contents
}

// Trace sweeps a box through all the solids. Triangles stop it from both sides.
func (l *Level) Trace(sweep world.Sweep) sim.Hit {
	hit := sim.Hit{Trace: l.level.Trace(sweep)}
	for _, p := range l.brushes {
		trace := l.level.TraceModel(p.Model, p.Origin, p.Angles, sweep)
		collide.Merge(&hit, &trace, sim.World)
	}
	if sweep.Mask&world.Solid == 0 {
		return hit
	}
	reach := sweep.Box.Shift(sweep.Start).Union(sweep.Box.Shift(sweep.End)).Grow(1)
	trace := world.Trace{Fraction: 1, End: sweep.End}
	for i := range l.bodies {
		if b := &l.bodies[i]; collide.Touch(&b.bounds, &reach) {
			local := around(reach, &b.toLocal)
			b.tree.visit(&local, func(t *triangle) { t.placed(&b.toLevel).clip(&sweep, &trace) })
		}
	}
	collide.Merge(&hit, &trace, sim.World)
	return hit
}
