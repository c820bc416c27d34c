package mesh

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
	"github.com/q2vk/q2vk/world/internal/source"
)

// maxCarving bounds the nodes that all the pieces of a 3D sky box are passed through.
const maxCarving = 1 << 23

// skybox3D is the miniature of a Source map's surroundings, which is built in a room of its own.
type skybox3D struct {
	level  *world.Level
	camera mgl32.Vec3 // stands for the level's origin
	scale  float32
	areas  []int32 // by leaf
	area   int32
	bounds world.Box
	work   int
}

// findSkybox3D returns nil if there is none, or if its room is not sealed off from the player's.
func findSkybox3D(level *world.Level) *skybox3D {
	const usualScale, largestScale = 16, 256
	index := slices.IndexFunc(level.Entities, func(e world.Entity) bool { return e.Get("classname") == "sky_camera" })
	areas := source.Embedded(level.Embedded).LeafAreas()
	if index < 0 || len(areas) != len(level.Leaves) {
		return nil
	}
	camera := level.Entities[index]
	s := &skybox3D{level: level, camera: camera.Vec3("origin"), scale: cmp.Or(camera.Float("scale"), usualScale), areas: areas}
	s.area, s.bounds = areas[level.LeafAt(s.camera)], world.Box{Mins: s.camera, Maxs: s.camera}
	for i, leaf := range level.Leaves {
		if areas[i] == s.area {
			s.bounds = s.bounds.Union(leaf.Bounds)
		}
	}
	eye, _ := level.Start()
	if s.area == 0 || s.holds(eye) || s.scale < 1 || s.scale > largestScale || !bsp.InRange(s.enlarge(s.bounds.Mins)) || !bsp.InRange(s.enlarge(s.bounds.Maxs)) {
		return nil
	}
	return s
}

func (s *skybox3D) enlarge(p mgl32.Vec3) mgl32.Vec3 { return p.Sub(s.camera).Mul(s.scale) }

// holds counts the room's floor and walls in, since props are often sunk into them.
func (s *skybox3D) holds(p mgl32.Vec3) bool {
	if area := s.areas[s.level.LeafAt(p)]; area != 0 {
		return area == s.area
	}
	around := s.bounds.Grow(16)
	return around.Union(world.Box{Mins: p, Maxs: p}) == around
}

// moveSkybox puts the miniature around the level, at full size. Its own sky then takes the place
// of the level's, which would hide it.
func (b *builder) moveSkybox(s *skybox3D) {
	placements := map[int32]world.Placement{0: {}}
	for _, p := range b.level.Placements() {
		if !p.Hidden {
			placements[p.Model] = p
		}
	}
	isSky := func(face int32) bool { return b.materials.looks[b.Faces[face].Material].blend == Sky }
	drawn, hasSky := b.drawn, false
	b.drawn = nil
	for _, face := range drawn {
		placement, shown := placements[b.Faces[face].Model]
		pieces := b.placed(face, placement)
		if !shown || len(pieces) == 0 || !s.holds(pieces[0].justAbove()) {
			b.drawn = append(b.drawn, face)
			continue
		}
		hasSky = hasSky || isSky(face)
		b.moveFace(s, face, pieces)
	}
	if hasSky {
		b.drawn = slices.DeleteFunc(b.drawn, func(face int32) bool { return b.Faces[face].Role == OfMap && isSky(face) })
	}
}

func (b *builder) placed(face int32, placement world.Placement) []piece {
	b.shapeOf(face, &b.shape)
	rotation := turn(placement.Angles)
	for i := range b.shape.Corners {
		corner := &b.shape.Corners[i]
		corner.Position, corner.Normal = rotation.Mul3x1(corner.Position).Add(placement.Origin), rotation.Mul3x1(corner.Normal)
	}
	return piecesOf(&b.shape)
}

func (p piece) justAbove() (point mgl32.Vec3) {
	for i := range p {
		point = point.Add(p[i].Position.Add(p[i].Normal).Mul(1 / float32(len(p))))
	}
	return point
}

func (b *builder) moveFace(s *skybox3D, face int32, pieces []piece) {
	var moved world.Shape
	for _, p := range pieces {
		for i := range p {
			p[i].Position = s.enlarge(p[i].Position)
		}
		if slices.ContainsFunc(p, func(c world.Corner) bool { return !bsp.InRange(c.Position) }) {
			continue
		}
		parts, _ := s.carve(p, b.level.Models[0].Root)
		for _, part := range parts {
			part.addTo(&moved)
		}
	}
	base := face
	if n := int(face) - len(b.level.Faces); n >= 0 {
		base = b.added[n].base
	}
	b.add(OfSkybox, b.Faces[face].Material, base, moved)
}

// carve returns the parts of a piece that lie outside the level's rooms. The game draws the
// miniature behind everything, so mappers let its ground run right through them.
func (s *skybox3D) carve(p piece, child world.Child) (parts []piece, whole bool) {
	s.work++
	switch {
	case len(p) == 0:
		return nil, true
	case s.work > maxCarving:
		return []piece{p}, true
	case child < 0 && s.areas[^child] != 0 && s.areas[^child] != s.area:
		return nil, false
	case child < 0:
		return []piece{p}, true
	}
	node := &s.level.Nodes[child]
	plane := s.level.Planes[node.Plane]
	front, back := p.inFront(plane), p.inFront(world.Plane{Normal: plane.Normal.Mul(-1), Dist: -plane.Dist})
	if slices.Equal(front, back) && p[0].Normal.Dot(plane.Normal) > 0 { // it lies on the plane
		back = nil
	} else if slices.Equal(front, back) {
		front = nil
	}
	frontParts, frontWhole := s.carve(front, node.Children[0])
	backParts, backWhole := s.carve(back, node.Children[1])
	if frontWhole && backWhole {
		return []piece{p}, true
	}
	return append(frontParts, backParts...), false
}
