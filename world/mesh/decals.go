package mesh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
	"github.com/q2vk/q2vk/world/internal/source"
)

const (
	// maxDecalCorners bounds the work: it counts the corners of every face that a decal is tried on.
	maxDecalCorners = 1 << 23
	// Decals that overlap lie at different heights, since a path tracer cannot order them otherwise.
	decalLayers, layerHeight = 8, 1.0 / 64
)

// decalPainter cuts Source's overlays and decals out of the faces under them.
type decalPainter struct {
	*builder
	materialReader *sourceMaterialReader
	shown          []bool // by face of the level
	count          int
	corners        int
}

// stamp is a picture on four corners, projected along a normal.
type stamp struct {
	look    look
	normal  mgl32.Vec3
	corners [4]mgl32.Vec3
	uvs     [4]mgl32.Vec2
	depth   float32 // how far it reaches to either side
	lift    float32
}

func (b *builder) addDecals(materialReader *sourceMaterialReader) {
	p := decalPainter{builder: b, materialReader: materialReader, shown: make([]bool, len(b.level.Faces))}
	for _, face := range b.drawn {
		if f := &b.Faces[face]; f.Role == OfMap && f.Model == 0 {
			p.shown[face] = b.materials.looks[f.Material].blend != Sky
		}
	}
	for _, overlay := range source.Embedded(b.level.Embedded).Overlays() {
		if int(overlay.Surface) < len(b.level.Surfaces) {
			p.addOverlay(&overlay)
		}
	}
	for _, entity := range b.level.Entities {
		// One that has a name waits to be triggered.
		if entity.Get("classname") == "infodecal" && entity.Get("targetname") == "" && bsp.InRange(entity.Vec3("origin")) {
			p.addDecal(strings.ToLower(entity.Get("texture")), entity.Vec3("origin"))
		}
	}
}

// lookOf reports false for a material that is missing, whose stand-in would hide the wall.
func (p *decalPainter) lookOf(kind, name string) (look, bool) {
	l, drawn := p.materialReader.lookOfMaterial(name)
	switch {
	case !drawn:
	case l.image.name == "" || p.materialReader.find(l.image.name) == nil:
		p.leaveOut(kind, "whose material is missing", l.name)
	case p.corners > maxDecalCorners:
		p.leaveOut(kind, "past the limit", l.name)
	default:
		l.decal, l.second, l.scale = true, picture{}, [2]float32{}
		p.count++
		return l, true
	}
	return l, false
}

func (p *decalPainter) addOverlay(overlay *source.Overlay) {
	l, drawn := p.lookOf("overlay", p.level.Surfaces[overlay.Surface].Texture)
	if !drawn {
		return
	}
	s := stamp{l, overlay.Normal, overlay.Corners, overlay.UVs, bsp.MaxCoordinate, layerHeight * float32(overlay.Order*decalLayers+p.count%decalLayers)}
	for _, face := range overlay.Faces {
		p.apply(&s, face)
	}
}

// addDecal marks the faces whose planes pass near a point. A decal stands upright on a wall,
// and lies along X on a floor.
func (p *decalPainter) addDecal(name string, origin mgl32.Vec3) {
	const nearby, steepest, largest = 5, 0.7071, 4096
	l, drawn := p.lookOf("decal", name)
	if !drawn {
		return
	}
	texture, scale := p.materialReader.find(l.image.name), float32(1)
	if numbers := p.materialReader.load(name).Numbers("$decalscale", ""); len(numbers) > 0 && numbers[0] > 0 {
		scale = numbers[0]
	}
	half := mgl32.Vec2{min(float32(texture.Width)*scale, largest), min(float32(texture.Height)*scale, largest)}.Mul(0.5)
	for _, face := range p.facesNear(origin, half.Len()) {
		s := stamp{look: l, normal: p.level.Faces[face].Plane.Normal, depth: nearby, lift: layerHeight * float32(p.count%decalLayers)}
		if s.normal == (mgl32.Vec3{}) {
			s.normal, s.depth = p.normalNear(face, origin), max(half.Len()/2, nearby)
		}
		right := s.normal.Cross(mgl32.Vec3{0, 0, -1})
		if mgl32.Abs(s.normal[2]) > steepest {
			right = s.normal.Cross(mgl32.Vec3{1, 0, 0}.Cross(s.normal))
		}
		right = right.Normalize()
		down := right.Cross(s.normal)
		s.uvs = [4]mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}}
		for i, uv := range s.uvs {
			s.corners[i] = origin.Add(right.Mul((2*uv[0] - 1) * half[0])).Add(down.Mul((2*uv[1] - 1) * half[1]))
		}
		p.apply(&s, face)
	}
}

func (p *decalPainter) facesNear(point mgl32.Vec3, radius float32) (faces []int32) {
	for _, leaf := range p.level.BoxLeaves(nil, world.Box{Mins: point, Maxs: point}.Grow(radius)) {
		span := p.level.Leaves[leaf].Faces
		faces = append(faces, p.level.LeafFaces[span.First:][:span.Count]...)
	}
	p.corners += len(faces)
	slices.Sort(faces)
	return slices.Compact(faces)
}

func (p *decalPainter) normalNear(face int32, point mgl32.Vec3) mgl32.Vec3 {
	p.level.Shape(face, &p.shape)
	if len(p.shape.Corners) == 0 {
		return mgl32.Vec3{0, 0, 1}
	}
	return slices.MinFunc(p.shape.Corners, func(a, b world.Corner) int {
		return cmp.Compare(a.Position.Sub(point).LenSqr(), b.Position.Sub(point).LenSqr())
	}).Normal
}

// apply adds the part of a face that a stamp covers.
func (p *decalPainter) apply(s *stamp, face int32) {
	if face < 0 || int(face) >= len(p.shown) || !p.shown[face] || !isUnit(s.normal) {
		return
	}
	p.level.Shape(face, &p.shape)
	p.corners += len(p.shape.Corners)
	// The picture is spread evenly over a parallelogram, and else over each of two triangles.
	regions := [][]int{{0, 1, 2, 3}}
	if s.corners[0].Add(s.corners[2]).Sub(s.corners[1]).Sub(s.corners[3]).Len() > 0.1 {
		regions = [][]int{{0, 1, 2}, {0, 2, 3}}
	}
	var covered world.Shape
	for _, under := range piecesOf(&p.shape) {
		for _, region := range regions {
			s.cut(under, region).addTo(&covered)
		}
	}
	if len(covered.Triangles) > 0 {
		p.add(OfDecal, p.materials.lit(s.look, p.materials.offered(face)), face, covered)
	}
}

// cut returns the part of a piece that lies within some of the stamp's corners.
func (s *stamp) cut(under piece, region []int) piece {
	origin := s.corners[region[0]]
	first, second := s.corners[region[1]].Sub(origin), s.corners[region[2]].Sub(origin)
	twiceArea := first.Cross(second).Dot(s.normal) // negative for a mirrored stamp
	if mgl32.Abs(twiceArea) < 0.01 {
		return nil
	}
	under = under.inFront(planeThrough(origin.Sub(s.normal.Mul(s.depth)), s.normal))
	under = under.inFront(planeThrough(origin.Add(s.normal.Mul(s.depth)), s.normal.Mul(-1)))
	for i, corner := range region {
		edge := s.corners[region[(i+1)%len(region)]].Sub(s.corners[corner])
		under = under.inFront(planeThrough(s.corners[corner], s.normal.Cross(edge).Mul(1/twiceArea).Normalize()))
	}
	start := s.uvs[region[0]]
	for i := range under {
		corner := &under[i]
		offset := corner.Position.Sub(origin)
		uv := start.Add(s.uvs[region[1]].Sub(start).Mul(offset.Cross(second).Dot(s.normal) / twiceArea))
		uv = uv.Add(s.uvs[region[2]].Sub(start).Mul(first.Cross(offset).Dot(s.normal) / twiceArea))
		corner.UV, corner.Color[3] = [2]float64{float64(uv[0]), float64(uv[1])}, 0
		if isUnit(corner.Normal) {
			corner.Position = corner.Position.Add(corner.Normal.Mul(s.lift))
		}
	}
	return under
}
