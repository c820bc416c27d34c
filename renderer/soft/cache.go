package soft

import (
	"image"
	"math"
	"math/bits"

	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// Coarser levels would lose the lightmap's detail, so they are lit pixel by pixel.
	cachedLevels = 4
	// So would texels wider than this many units.
	widestTexel = 8
	// The cache holds this many texels for each pixel of the view, within these limits.
	cachePerPixel = 4
	leastCache    = 2 << 20
	mostCache     = 32 << 20
	mostSurfaces  = 1 << 13
	// A job lights about this many texels.
	fillTexels = 1 << 13
)

// surface is a face's texture at one mipmap level, with its light applied.
type surface struct {
	face, level int32
	area        image.Rectangle // in the texels of the texture, repeated without end
	image       span.Image
	sampler     span.Sampler

	// What it shows.
	texture      *texture
	lightVersion uint32
	dynamic      bool
	usedBy       *shownFace // in the frame usedAt
	usedAt       uint64
}

// surfaceCache hands out texels in order. When they run out it starts afresh, which costs one frame
// the lighting of all that it shows, and keeps the picture from depending on the frames before.
type surfaceCache struct {
	texels   []uint32
	used     int
	limit    int // on the texels
	surfaces []surface
	fills    []fill
}

// fill is some rows of a surface that must be lit.
type fill struct {
	surface *surface
	rows    interval
}

func (c *surfaceCache) flush() { c.used, c.surfaces = 0, c.surfaces[:0] }

func (c *surfaceCache) fit(pixels int) {
	if size := min(max(cachePerPixel*pixels, leastCache), c.limit); len(c.texels) != size {
		c.texels, c.surfaces = make([]uint32, size), make([]surface, 0, mostSurfaces)
		c.flush()
	}
}

// prepareSurfaces gives each face that shows its lightmap and its lit surfaces. One that
// finds no room in an empty cache is lit pixel by pixel.
func (f *frame) prepareSurfaces() {
	c := &f.cache
	for i := range f.faces.all {
		shown := &f.faces.all[i]
		if len(shown.polygons) > 0 && shown.paint.lighting == byLightmap && (shown.paint.blend != mesh.Opaque || shown.needed.Load() != 0) {
			shown.lightmap = f.level.lightmapOf(shown.index)
		}
	}
	if wasEmpty := c.used == 0; !f.assignSurfaces() && !wasEmpty {
		c.flush()
		f.assignSurfaces()
	}
	f.pool.Run(len(c.fills), f.jobs.fill)
}

// assignSurfaces reports whether all found room.
func (f *frame) assignSurfaces() (fitted bool) {
	f.cache.fills, fitted = f.cache.fills[:0], true
	for _, index := range f.faces.opaque {
		shown := &f.faces.all[index]
		needed := shown.needed.Load() & (1<<cachedLevels - 1)
		if needed == 0 || !f.level.caches(shown) {
			continue
		}
		for ; needed != 0; needed &= needed - 1 {
			level := int32(bits.TrailingZeros32(needed))
			shown.surfaces[level] = nil
			fitted = f.assignSurface(shown, level) && fitted
		}
	}
	return fitted
}

func (l *level) caches(shown *shownFace) bool {
	p, m := &shown.paint, l.faces[shown.index].mapping
	return p.lighting == byLightmap && p.second == nil && m != nil && m.texelWidth(p.texture) <= widestTexel &&
		l.materialOf(shown.index).Flags&mesh.Flowing == 0
}

func (f *frame) assignSurface(shown *shownFace, level int32) (fitted bool) {
	c, kept, t := &f.cache, &f.level.faces[shown.index], shown.paint.texture
	mip, slot := &t.levels[level], &kept.surfaces[level]
	if !c.holds(*slot, shown.index, level, t) {
		area, ok := kept.mapping.area(mip)
		if !ok {
			return true
		}
		if !c.add(shown.index, level, area, mip, f.assets.surfaces.bilinear) {
			return false
		}
		*slot = int32(len(c.surfaces) - 1)
	}
	s, dynamic := &c.surfaces[*slot], len(shown.paint.lights) > 0
	if s.usedAt == f.number {
		return true // by another copy of the same brush model, in other light
	}
	if s.texture != t || s.lightVersion != kept.lightVersion || s.dynamic || dynamic {
		rows := int32(max(fillTexels/s.image.Width&^(mostLightStep-1), mostLightStep))
		for from := int32(0); from < int32(s.image.Height); from += rows {
			c.fills = append(c.fills, fill{s, interval{from, min(from+rows, int32(s.image.Height))}})
		}
	}
	s.texture, s.lightVersion, s.dynamic, s.usedBy, s.usedAt = t, kept.lightVersion, dynamic, shown, f.number
	shown.surfaces[level] = &s.sampler
	return true
}

// holds reports whether a slot still has a face's surface, for a texture of the same size.
func (c *surfaceCache) holds(slot, face, level int32, t *texture) bool {
	if int(slot) >= len(c.surfaces) {
		return false
	}
	s := &c.surfaces[slot]
	return s.face == face && s.level == level && s.texture.width == t.width && s.texture.height == t.height
}

func (c *surfaceCache) add(face, level int32, area image.Rectangle, mip *mipmap, bilinear bool) bool {
	m := span.Image{Texels: c.texels[c.used:], Width: area.Dx(), Height: area.Dy(), Stride: span.Padded(area.Dx())}
	if (m.Height+1)*m.Stride >= len(m.Texels) || len(c.surfaces) == cap(c.surfaces) {
		return false
	}
	// The area has a margin, so no coordinate reaches an edge, and the cheapest addressing will do.
	s := surface{face: face, level: level, area: area, image: m, sampler: span.NewSampler(m, span.Repeat, bilinear)}
	crop(&s.sampler, image.Pt(mip.Width, mip.Height), area)
	c.surfaces, c.used = append(c.surfaces, s), c.used+m.Height*m.Stride
	return true
}

// area returns the texels that a face covers, with one more all round, unless they are too many for a surface.
func (m *mapping) area(mip *mipmap) (area image.Rectangle, ok bool) {
	width, height := float64(mip.Width), float64(mip.Height)
	left, top := math.Floor(float64(m.low[0])*width)-1, math.Floor(float64(m.low[1])*height)-1
	right, bottom := math.Ceil(float64(m.high[0])*width)+1, math.Ceil(float64(m.high[1])*height)+1
	return image.Rect(int(left), int(top), int(right), int(bottom)), right-left <= span.Longest && bottom-top <= span.Longest
}

// surfacesFor returns the lit surfaces of a piece's level and of the next, if it has all that it needs.
func (s *shownFace) surfacesFor(p *piece) (here, next *span.Sampler, ok bool) {
	if p.level < cachedLevels {
		here = s.surfaces[p.level]
	}
	if p.level+1 < cachedLevels {
		next = s.surfaces[p.level+1]
	}
	return here, next, here != nil && (next != nil || !p.blendsLevels())
}
