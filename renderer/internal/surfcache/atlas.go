package surfcache

import (
	"image"
	"math/bits"
)

const (
	// Width is how much of each of an atlas's rows is used.
	Width  = 1024
	column = Width / 64
)

// atlas gives faces rectangles. When it is full, those that have gone longest without use make way.
type atlas struct {
	taken    []uint64          // by row of cells, a bit for each column
	rooms    []image.Rectangle // by face; empty for none
	lastUsed []uint64          // by face: a frame
	holders  []int32           // the faces that have rooms
	frame    uint64
}

func newAtlas(height, faces int) atlas {
	return atlas{
		taken: make([]uint64, height/cell), rooms: make([]image.Rectangle, faces), lastUsed: make([]uint64, faces),
		holders: make([]int32, 0, faces),
	}
}

// keep makes a face's room last through this frame.
func (a *atlas) keep(face int32) { a.lastUsed[face] = a.frame }

// take gives a face a room of at least some size, in place of any that it has. If it fails, the face has none.
func (a *atlas) take(face int32, size image.Point) bool {
	if !a.rooms[face].Empty() {
		a.evict(func(holder int32) bool { return holder == face })
	}
	columns, rows := (size.X+column-1)/column, size.Y/cell
	if columns > 64 || rows > len(a.taken) {
		return false
	}
	at, ok := a.find(columns, rows)
	for !ok {
		if !a.evictOldest() {
			return false
		}
		at, ok = a.find(columns, rows)
	}
	a.rooms[face] = image.Rect(at.X*column, at.Y*cell, (at.X+columns)*column, (at.Y+rows)*cell)
	a.flip(a.rooms[face])
	a.holders = append(a.holders, face)
	a.keep(face)
	return true
}

// find returns the first free place for some columns and rows.
func (a *atlas) find(columns, rows int) (at image.Point, ok bool) {
	for top := 0; top+rows <= len(a.taken); top++ {
		var taken uint64
		for _, row := range a.taken[top : top+rows] {
			taken |= row
		}
		// A bit stays set while it starts a free run of the length so far.
		starts := ^taken
		for length := 1; length < columns; length = min(2*length, columns) {
			starts &= starts >> min(length, columns-length)
		}
		if starts != 0 {
			return image.Pt(bits.TrailingZeros64(starts), top), true
		}
	}
	return at, false
}

// flip takes a free room, or frees a taken one.
func (a *atlas) flip(room image.Rectangle) {
	mask := ^uint64(0) >> (64 - room.Dx()/column) << (room.Min.X / column)
	for row := room.Min.Y / cell; row < room.Max.Y/cell; row++ {
		a.taken[row] ^= mask
	}
}

// evictOldest frees the rooms that were last used in the earlier half of the time since the oldest was.
// It reports false if this frame uses them all.
func (a *atlas) evictOldest() bool {
	oldest := a.frame
	for _, face := range a.holders {
		oldest = min(oldest, a.lastUsed[face])
	}
	if oldest < a.frame {
		a.evict(func(face int32) bool { return a.lastUsed[face] <= (oldest+a.frame)/2 })
	}
	return oldest < a.frame
}

func (a *atlas) evict(goes func(face int32) bool) {
	kept := a.holders[:0]
	for _, face := range a.holders {
		if goes(face) {
			a.flip(a.rooms[face])
			a.rooms[face] = image.Rectangle{}
		} else {
			kept = append(kept, face)
		}
	}
	a.holders = kept
}
