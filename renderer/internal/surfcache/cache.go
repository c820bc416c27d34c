// Package surfcache keeps the lit surfaces of the faces in view in an atlas with mipmaps: each is its
// texture times its light, so that a pixel costs one fetch. It decides what is worth keeping, paints
// that, and says what to upload.
package surfcache

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// Levels is how many mipmaps the atlas has. A surface starts at the finest level of its
	// texture that the view needs.
	Levels = 4
	// A cell is one texel of the last mipmap. Surfaces are whole cells, so no mipmap mixes two.
	cell = 1 << (Levels - 1)
	// border is how far filtering reaches past a face: half a cell, and some for rounding.
	border = cell/2 + 0.5
	// margin is how much of a face is painted around the part in view, in texels.
	margin = 8 * cell
)

// A surface is painted only if that costs no more than this many texels for each pixel that it covers.
const (
	lastingTexelsPerPixel = 12
	passingTexelsPerPixel = 2 // under light that is changing
	gridCornerCost        = 10
)

// A surface blurs light as much as it does its texture, which shows if a texel is much of a luxel.
const (
	mostLuxelsPerTexel = 0.26 // of the first level
	mostLuxelsPerPixel = 1
)

// Dynamic light is blended across a cell of a grid, which must be small in the level or on the screen.
const (
	mostUnitsPerCell  = 33
	mostPixelsPerCell = 4
)

// Cache holds the surfaces of one level.
type Cache struct {
	mesh     *mesh.Mesh
	size     image.Point
	pictures []picture // by material; nil for one that is never cached
	charts   []chart   // by face
	surfaces []surface // by face
	atlas    atlas
	mixer    *look.Mixer
	painter  painter

	camera  *camera.Camera
	staging []uint32
	staged  int
	uploads []Upload
}

// surface is a face's part of the atlas.
type surface struct {
	charted bool
	area    image.Rectangle // of the texture's level, as painted in the corner of its room; empty if out of date
	level   int
	levels  int
	frame   int32 // the material whose texture it shows
}

// Upload is texels that must be copied to the atlas before a frame is drawn.
type Upload struct {
	First int // in the staging memory
	Level int
	Area  image.Rectangle
}

// Request asks for a face as it looks in this frame. A frame asks for no face twice.
type Request struct {
	Face      int32
	Frame     int32             // the material that its animation has come to
	Placement *camera.Transform // of its brush model, or nil
	Lights    []Light
}

// Place is where a surface lies in the atlas: at its face's texture coordinates times Scale, plus Offset.
type Place struct {
	Scale, Offset mgl32.Vec2
	// Magnified says that the surface needs only the atlas's first level, and may have no other.
	Magnified bool
}

// New makes an empty cache for an atlas of some size, at least [Width] wide. Textures are
// shrunk to have no side over sideLimit.
func New(m *mesh.Mesh, l *look.Look, size image.Point, sideLimit int) *Cache {
	c := &Cache{
		mesh: m, size: size, pictures: picturesOf(m, sideLimit), charts: make([]chart, len(m.Faces)), surfaces: make([]surface, len(m.Faces)),
		atlas: newAtlas(size.Y, len(m.Faces)), mixer: look.NewMixer(m, l), painter: newPainter(l), uploads: make([]Upload, 0, 1024),
	}
	for i := range m.Faces {
		face := &m.Faces[i]
		if face.Indices.Count == 0 || face.Page == mesh.NoPage || c.pictures[face.Material] == nil || min(face.Light.Dx(), face.Light.Dy()) < 2 {
			continue
		}
		chart, ok := newChart(m, face)
		c.charts[i] = chart
		luxel := chart.luxel.perTexel(c.pictures[face.Material][0].extent())
		c.surfaces[i].charted = ok && luxel.longestStep() <= mostLuxelsPerTexel
		c.painter.luxelRoom(face.Light.Size()) // so that play allocates nothing
	}
	return c
}

// picturesOf passes over materials that move, blend or show what is behind them.
func picturesOf(m *mesh.Mesh, sideLimit int) []picture {
	type key struct {
		texture    *asset.Texture
		brightened bool
	}
	pictures, made := make([]picture, len(m.Materials)), map[key]picture{}
	for i := range m.Materials {
		material := &m.Materials[i]
		if material.Blend != mesh.Opaque || material.Flags&(mesh.Warp|mesh.Flowing|mesh.TwoSided|mesh.VertexLit) != 0 || material.Second != nil || material.Texture == nil {
			continue
		}
		k := key{material.Texture, material.Flags&mesh.Brightened != 0}
		if made[k] == nil {
			made[k] = newPicture(k.texture, k.brightened, sideLimit)
		}
		pictures[i] = made[k]
	}
	return pictures
}

func (m *mipmap) extent() mgl32.Vec2 { return mgl32.Vec2{float32(m.size.X), float32(m.size.Y)} }

// Begin starts a frame, whose new surfaces are painted into staging until that is full.
func (c *Cache) Begin(eye *camera.Camera, styles *[256]float32, staging []uint32) {
	c.camera, c.staging, c.staged, c.uploads = eye, staging, 0, c.uploads[:0]
	c.mixer.SetStyles(styles)
	c.atlas.frame++
}

// Keep saves a face's surface from making way for others that are asked for before it in this frame.
func (c *Cache) Keep(face int32) { c.atlas.keep(face) }

// Uploads lists what the frame has painted.
func (c *Cache) Uploads() []Upload { return c.uploads }

// need is a request, and what the camera sees of its face.
type need struct {
	*Request
	footprint
	picture   picture
	position  affine // of texture coordinates, in the level
	low, high mgl32.Vec2
	changing  bool // its light
}

// Find returns a face's surface, and paints it if need be. It fails for a face that cannot be
// cached, that is not worth it, or that there is no room or time for in this frame.
func (c *Cache) Find(r *Request) (Place, bool) {
	s, chart := &c.surfaces[r.Face], &c.charts[r.Face]
	n := need{Request: r, picture: c.pictures[r.Frame], position: chart.position}
	if !s.charted || n.picture == nil {
		return Place{}, false
	}
	if t := r.Placement; t != nil {
		turn := func(d mgl32.Vec3) mgl32.Vec3 {
			return mgl32.Vec3{t[0].Vec3().Dot(d), t[1].Vec3().Dot(d), t[2].Vec3().Dot(d)}
		}
		n.position = affine{t.Apply(n.position.origin), turn(n.position.across), turn(n.position.down)}
	}
	extent := n.picture[0].extent()
	n.low, n.high = times(chart.low, extent), times(chart.high, extent)
	perTexel, luxel := n.position.perTexel(extent), chart.luxel.perTexel(extent)
	n.footprint = footprintOf(c.camera, &perTexel, n.low, n.high)
	// These also refuse what is not a number.
	if !(n.pixels > 0 && n.finest > 0 && n.coarsest < 1<<16 && n.coarsest*luxel.longestStep() <= mostLuxelsPerPixel) {
		return Place{}, false
	}
	n.changing = c.mixer.Changed(r.Face) || len(r.Lights) > 0
	c.atlas.keep(r.Face)
	if n.changing || c.atlas.rooms[r.Face].Empty() || s.frame != r.Frame {
		s.area = image.Rectangle{}
	}
	if !s.serves(&n.footprint) && !c.paint(s, &n) {
		return Place{}, false
	}
	return c.placeOf(s, &n), true
}

func times(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a[0] * b[0], a[1] * b[1]} }

func (f *footprint) level() int { return max(math.Ilogb(float64(f.finest)), 0) }

func (f *footprint) spans(level, levels int) bool {
	return f.coarsest <= float32(int(1)<<(level+levels-1))
}

func (s *surface) serves(f *footprint) bool {
	return !s.area.Empty() && s.level <= f.level() && f.spans(s.level, s.levels) && texelsAround(f.low, f.high, s.level).In(s.area)
}

// placeOf also forgets a surface that has dynamic light on it, which is good for one frame.
func (c *Cache) placeOf(s *surface, n *need) Place {
	perTexel, shift := mgl32.Vec2{1 / float32(c.size.X), 1 / float32(c.size.Y)}, c.atlas.rooms[n.Face].Min.Sub(s.area.Min)
	if len(n.Lights) > 0 {
		s.area = image.Rectangle{}
	}
	return Place{
		Scale:     times(n.picture[s.level].extent(), perTexel),
		Offset:    times(mgl32.Vec2{float32(shift.X), float32(shift.Y)}, perTexel),
		Magnified: n.spans(s.level, 1),
	}
}

// areas returns what the camera sees of a face, and what it may see soon.
func (n *need) areas(level int) (seen, around image.Rectangle) {
	seen = texelsAround(n.footprint.low, n.footprint.high, level)
	return seen, seen.Inset(-margin).Intersect(texelsAround(n.low, n.high, level)).Union(seen)
}

func (c *Cache) paint(s *surface, n *need) bool {
	level := min(n.level(), len(n.picture)-1)
	if !n.spans(level, Levels) {
		return false
	}
	seen, around := n.areas(level)
	area, levels, worth := around, Levels, float32(lastingTexelsPerPixel)
	if n.changing {
		area, worth = seen, passingTexelsPerPixel
		if n.spans(level, 1) {
			levels = 1
		}
	}
	mipmap := &n.picture[level]
	j := job{mipmap, area, n.position.perTexel(mipmap.extent()), c.charts[n.Face].luxel.perTexel(mipmap.extent()), cell, n.Lights}
	// Where a luxel covers many pixels, a grid of half its size follows dynamic lights closely enough.
	for widest := float32(min(level+1, 2)) * 0.51; j.step > 2 && float32(j.step)*j.luxel.longestStep() > widest; {
		j.step /= 2
	}
	if len(n.Lights) > 0 && j.blursLights(float32(int(1)<<level)/n.finest) {
		return false
	}
	texels := area.Dx() * area.Dy()
	if float32(texels+texels*gridCornerCost/(j.step*j.step)) > worth*n.pixels || c.staged+texels*4/3 > len(c.staging) {
		return false
	}
	room := &c.atlas.rooms[n.Face]
	if (room.Dx() < area.Dx() || room.Dy() < area.Dy()) && !c.atlas.take(n.Face, around.Size()) {
		return false
	}
	s.area, s.level, s.levels, s.frame = area, level, levels, n.Frame
	face := &c.mesh.Faces[n.Face]
	c.mixer.Mix(face, c.painter.luxelRoom(face.Light.Size()), 4*face.Light.Dx())
	c.stage(&j, room.Min, levels)
	return true
}

func (j *job) blursLights(pixelsPerTexel float32) bool {
	step := float32(j.step)
	return step*j.position.longestStep() > mostUnitsPerCell && step*pixelsPerTexel > mostPixelsPerCell
}

// stage paints a surface's first level, and makes the others from it.
func (c *Cache) stage(j *job, corner image.Point, levels int) {
	var finer []uint32
	for level := range levels {
		area := image.Rectangle{Min: corner.Div(1 << level), Max: corner.Add(j.area.Size()).Div(1 << level)}
		texels := c.staging[c.staged:][:area.Dx()*area.Dy()]
		if level == 0 {
			c.painter.paint(texels, j)
		} else {
			halve(texels, finer, 2*area.Dx())
		}
		c.uploads = append(c.uploads, Upload{c.staged, level, area})
		finer, c.staged = texels, c.staged+len(texels)
	}
}
