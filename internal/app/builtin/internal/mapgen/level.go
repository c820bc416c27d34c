package main

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

type keys map[string]string

type entity struct {
	keys    keys
	brushes []*brush
}

// room is a volume of air. Walls are put round all rooms at the end, so rooms that
// touch are open to each other and the map cannot leak.
type room struct {
	box
	lining skin // top is the floor, which faces up
}

// level is a map being built. The first entity is the world.
type level struct {
	entities []*entity
	rooms    []room
}

func (l *level) add(classname string, k keys) *entity {
	e := &entity{keys: keys{"classname": classname}}
	maps.Copy(e.keys, k)
	l.entities = append(l.entities, e)
	return e
}

// enclose gives each room six slabs, less all air and all slabs before them.
func (l *level) enclose() {
	const thickness = 16
	var taken []box
	for _, r := range l.rooms {
		taken = append(taken, r.box)
	}
	for _, r := range l.rooms {
		for face := range 6 {
			slab, axis := r.box, 2-face/2
			if face%2 == 0 {
				slab.min[axis], slab.max[axis] = r.min[axis]-thickness, r.min[axis]
			} else {
				slab.min[axis], slab.max[axis] = r.max[axis], r.max[axis]+thickness
			}
			for _, piece := range carve(slab, taken) {
				l.entities[0].brushes = append(l.entities[0].brushes, &brush{points: piece.corners(), skin: r.lining, structural: true})
			}
			taken = append(taken, slab)
		}
	}
}

func carve(solid box, holes []box) []box {
	pieces := []box{solid}
	for _, hole := range holes {
		var left []box
		for _, piece := range pieces {
			left = append(left, piece.minus(hole)...)
		}
		pieces = left
	}
	return pieces
}

// source writes the level as a Quake 2 map with Valve's texture axes.
func (l *level) source() []byte {
	var text bytes.Buffer
	text.WriteString("// Game: Quake 2\n// Format: Quake2 (Valve)\n// Written by internal/app/builtin/internal/mapgen.\n")
	for _, e := range l.entities {
		text.WriteString("{\n")
		for _, key := range slices.Sorted(maps.Keys(e.keys)) {
			fmt.Fprintf(&text, "%q %q\n", key, e.keys[key])
		}
		for _, b := range e.brushes {
			b.write(&text)
		}
		text.WriteString("}\n")
	}
	return text.Bytes()
}

// numbers writes values to four places, which hides how CPUs differ in rounding.
func numbers(values ...float64) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strconv.FormatFloat(math.Round(v*1e4)/1e4, 'f', -1, 64)
		if words[i] == "-0" {
			words[i] = "0"
		}
	}
	return strings.Join(words, " ")
}
