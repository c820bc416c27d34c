package servertest

import (
	"encoding/binary"
	"slices"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/world"
)

// Map describes a level of boxes, with collision and visibility but nothing to draw.
type Map struct {
	Entities string // with a worldspawn first; a bare one if empty
	World    []Brush
	Models   [][]Brush // "*1", "*2" and so on
	// Borders are rising X coordinates that cut the level into zones. A zone sees its
	// neighbours, hears theirs too, and is an area. Portal 1 is at the first border.
	Borders []float32
}

// Brush is a box of something.
type Brush struct {
	world.Box
	Contents world.Contents
	Flags    world.SurfaceFlags
}

// Block returns a solid brush between two corners.
func Block(mins, maxs mgl32.Vec3) Brush {
	return Brush{Box: world.Box{Mins: mins, Maxs: maxs}, Contents: world.Solid}
}

// Room returns six walls around the space between two corners.
func Room(mins, maxs mgl32.Vec3) (walls []Brush) {
	thickness := mgl32.Vec3{16, 16, 16}
	for axis := range 3 {
		low := Block(mins.Sub(thickness), maxs.Add(thickness))
		high := low
		low.Maxs[axis], high.Mins[axis] = mins[axis], maxs[axis]
		walls = append(walls, low, high)
	}
	return walls
}

// Hall is an empty room of 4,096 by 4,096 by 512 units, whose floor is centred on the origin.
func Hall() Map { return Map{World: Room(mgl32.Vec3{-2048, -2048, 0}, mgl32.Vec3{2048, 2048, 512})} }

// Files returns a file system that holds the map under each of the names.
func (m Map) Files(names ...string) fstest.MapFS {
	files, data := fstest.MapFS{}, m.BSP()
	for _, name := range names {
		files["maps/"+name+".bsp"] = &fstest.MapFile{Data: data}
	}
	return files
}

// The lumps of an IBSP 38 file that are written.
const (
	lumpEntities    = 0
	lumpPlanes      = 1
	lumpVisibility  = 3
	lumpNodes       = 4
	lumpSurfaces    = 5
	lumpLeaves      = 8
	lumpLeafBrushes = 10
	lumpModels      = 13
	lumpBrushes     = 14
	lumpBrushSides  = 15
	lumpAreas       = 17
	lumpPortals     = 18
	lumpCount       = 19
)

type compiler struct {
	borders []float32
	brushes []Brush
	lumps   [lumpCount][]byte
	counts  [lumpCount]int32
}

// BSP compiles the map.
func (m Map) BSP() []byte {
	c := compiler{borders: m.Borders}
	c.lumps[lumpEntities] = []byte(m.Entities)
	if m.Entities == "" {
		c.lumps[lumpEntities] = []byte(`{ "classname" "worldspawn" }`)
	}
	c.add(lumpLeaves, world.Solid, int16(-1), [11]int16{}) // the format reserves leaf 0
	for i, brushes := range append([][]Brush{m.World}, m.Models...) {
		c.model(brushes, i == 0)
	}
	c.zones()

	file, offset := []byte("IBSP\x26\x00\x00\x00"), 8+8*lumpCount
	for _, lump := range c.lumps {
		file = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(file, uint32(offset)), uint32(len(lump)))
		offset += len(lump)
	}
	return append(file, slices.Concat(c.lumps[:]...)...)
}

// add appends a record of fixed-size fields to a lump, and returns its index.
func (c *compiler) add(lump int, fields ...any) int32 {
	for _, field := range fields {
		c.lumps[lump], _ = binary.Append(c.lumps[lump], binary.LittleEndian, field)
	}
	c.counts[lump]++
	return c.counts[lump] - 1
}

func (c *compiler) plane(axis int, sign, distance float32) int32 {
	var normal mgl32.Vec3
	normal[axis] = sign
	return c.add(lumpPlanes, normal, sign*distance, int32(axis))
}

func (c *compiler) model(brushes []Brush, isWorld bool) {
	var indices []int32
	bounds := brushes[0].Box
	for _, brush := range brushes {
		texture := [32]byte{'t', 'e', 's', 't'}
		surface := c.add(lumpSurfaces, [8]float32{0: 1, 5: 1}, brush.Flags, int32(0), texture, int32(-1))
		indices = append(indices, c.add(lumpBrushes, c.counts[lumpBrushSides], int32(6), brush.Contents))
		c.brushes = append(c.brushes, brush)
		for axis := range 3 {
			c.add(lumpBrushSides, uint16(c.plane(axis, -1, brush.Mins[axis])), int16(surface))
			c.add(lumpBrushSides, uint16(c.plane(axis, 1, brush.Maxs[axis])), int16(surface))
			bounds.Mins[axis], bounds.Maxs[axis] = min(bounds.Mins[axis], brush.Mins[axis]), max(bounds.Maxs[axis], brush.Maxs[axis])
		}
	}
	const far = 1 << 20
	everywhere := world.Box{Mins: mgl32.Vec3{-far, -far, -far}, Maxs: mgl32.Vec3{far, far, far}}
	c.add(lumpModels, bounds, mgl32.Vec3{}, c.split(everywhere, indices, isWorld), [2]int32{})
}

// split cuts a cell until every brush in it fills it, and returns the node or leaf.
func (c *compiler) split(cell world.Box, brushes []int32, isWorld bool) int32 {
	brushes = slices.DeleteFunc(slices.Clone(brushes), func(i int32) bool {
		return !collide.Overlap(c.brushes[i].Box, cell)
	})
	for axis := range 3 {
		var cuts []float32
		if axis == 0 && isWorld {
			cuts = slices.Clone(c.borders)
		}
		for _, i := range brushes {
			cuts = append(cuts, c.brushes[i].Mins[axis], c.brushes[i].Maxs[axis])
		}
		for _, cut := range cuts {
			if cut > cell.Mins[axis] && cut < cell.Maxs[axis] {
				return c.node(cell, axis, cut, brushes, isWorld)
			}
		}
	}
	return c.leaf(cell, brushes)
}

func (c *compiler) node(cell world.Box, axis int, cut float32, brushes []int32, isWorld bool) int32 {
	childrenAt := len(c.lumps[lumpNodes]) + 4
	node := c.add(lumpNodes, c.plane(axis, 1, cut), [2]int32{}, shortBounds(cell), [2]uint16{})
	front, back := cell, cell
	front.Mins[axis], back.Maxs[axis] = cut, cut
	children := [2]int32{c.split(front, brushes, isWorld), c.split(back, brushes, isWorld)}
	_, _ = binary.Encode(c.lumps[lumpNodes][childrenAt:], binary.LittleEndian, children)
	return node
}

func (c *compiler) leaf(cell world.Box, brushes []int32) int32 {
	var contents world.Contents
	first := c.counts[lumpLeafBrushes]
	for _, i := range brushes {
		contents |= c.brushes[i].Contents
		c.add(lumpLeafBrushes, uint16(i))
	}
	zone, _ := slices.BinarySearch(c.borders, cell.Maxs[0])
	if contents&world.Solid != 0 {
		zone = -1
	}
	return ^c.add(lumpLeaves, contents, int16(zone), int16(zone+1), shortBounds(cell), [4]uint16{2: uint16(first), 3: uint16(len(brushes))})
}

func shortBounds(box world.Box) (bounds [6]int16) {
	for axis := range 3 {
		bounds[axis], bounds[axis+3] = int16(max(box.Mins[axis], -32768)), int16(min(box.Maxs[axis], 32767))
	}
	return bounds
}

// zones writes the visibility, areas and portals of up to eight zones.
func (c *compiler) zones() {
	count := int32(len(c.borders) + 1)
	c.add(lumpVisibility, count)
	c.add(lumpAreas, [2]int32{}) // the format reserves area 0
	for zone := range count {
		row := 4 + 8*count + 2*zone
		c.add(lumpVisibility, row, row+1)
		first := c.counts[lumpPortals]
		if zone > 0 {
			c.add(lumpPortals, zone, zone)
		}
		if zone < count-1 {
			c.add(lumpPortals, zone+1, zone+2)
		}
		c.add(lumpAreas, c.counts[lumpPortals]-first, first)
	}
	for zone := range count {
		c.add(lumpVisibility, uint8(int32(0b111)<<zone>>1), uint8(int32(0b11111)<<zone>>2))
	}
}
