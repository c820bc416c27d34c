// Package bsptest writes one small level in every supported format, for tests and as
// seeds for fuzzing. It shares no code with the decoders.
package bsptest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Scene is a sealed room with a sky for a ceiling, and a door that is brush model 1.
//
// The plane x = 0 splits the room into two leaves, which are clusters 0 and 1 and areas
// 1 and 2; only the first cluster sees both. The floor is in three pieces, which meet
// each other and the walls in T-junctions.
type Scene struct {
	Entities string
	Faces    []Face // those of the room's floor come first, the western half leading
	Unlit    bool
	NoVis    bool

	reach float32
}

// Face is a rectangle that faces along an axis.
type Face struct {
	Texture string
	Flags   uint32 // as Quake 2 has them
	Next    int32  // the face whose texture follows in an animation, or 0
	Shift   float32
	Styles  []uint8 // nil leaves the face without a lightmap

	axis       int
	backward   bool
	mins, maxs mgl32.Vec3
}

// Some figures of a Scene.
const (
	Height      = 128
	TextureSide = 64
	WorldFaces  = 8
	SkyFace     = 3
	Switched    = 32 // the second light style of face 0, whose light is Glow
	Glow        = 20
)

// The door's box is around its origin.
var (
	DoorOrigin = mgl32.Vec3{64, 0, 32}
	DoorReach  = mgl32.Vec3{16, 32, 32}
)

// Room returns a scene that reaches so far from its middle.
func Room(reach float32) *Scene {
	s := &Scene{reach: reach, Entities: `{ "classname" "worldspawn" "sky" "day" "skyname" "day" "wad" "C:\maps\Art.wad" }
{ "classname" "info_player_start" "origin" "-64 0 24" "angle" "90" }
{ "classname" "func_door" "model" "*1" "origin" "64 0 32" }
`}
	room := s.room()
	for _, part := range [][4]float32{{-reach, -reach, 0, reach}, {0, -reach, reach, 0}, {0, 0, reach, reach}} {
		floor := Face{Texture: "floor", Styles: []uint8{0}, axis: 2, mins: mgl32.Vec3{part[0], part[1]}, maxs: mgl32.Vec3{part[2], part[3]}}
		s.Faces = append(s.Faces, floor)
	}
	s.Faces[0].Styles = []uint8{0, Switched}
	for side := 1; side < 6; side++ {
		s.Faces = append(s.Faces, room.face(side, "wall", side%2 == 1))
	}
	s.Faces[SkyFace].Texture, s.Faces[SkyFace].Flags, s.Faces[SkyFace].Styles = "sky", 0x4, nil
	for side := range 6 {
		s.Faces = append(s.Faces, door.face(side, "door", side%2 == 0))
	}
	return s
}

// Light returns what style 0 gives at a position, where 128 leaves a texture as it is.
// It changes evenly, so that a filtered lightmap has the same value.
func (s *Scene) Light(p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{64 + 32*p[0]/s.reach, 64 + 32*p[1]/s.reach, 40 + p[2]/4}
}

// box has its low corner first. Its sides are numbered low and high along Z, Y and X.
type box [2]mgl32.Vec3

var door = box{DoorReach.Mul(-1), DoorReach}

func (s *Scene) room() box { return box{{-s.reach, -s.reach, 0}, {s.reach, s.reach, Height}} }

func axisOf(side int) int { return 2 - side/2 }

func (b box) face(side int, texture string, backward bool) Face {
	f := Face{Texture: texture, Styles: []uint8{0}, axis: axisOf(side), backward: backward, mins: b[0], maxs: b[1]}
	f.mins[f.axis], f.maxs[f.axis] = b[side%2][f.axis], b[side%2][f.axis]
	return f
}

func unit(axis int) (v mgl32.Vec3) {
	v[axis] = 1
	return v
}

// across returns the axes of the face's texture.
func (f *Face) across() (u, v int) { return (f.axis + 1) % 3, (f.axis + 2) % 3 }

func (f *Face) normal() mgl32.Vec3 {
	if f.backward {
		return unit(f.axis).Mul(-1)
	}
	return unit(f.axis)
}

// corners runs clockwise seen from the front.
func (f *Face) corners() [4]mgl32.Vec3 {
	u, v := f.across()
	corners := [4]mgl32.Vec3{f.mins, f.mins, f.maxs, f.mins}
	if f.backward {
		u, v = v, u
	}
	corners[1][v], corners[3][u] = f.maxs[v], f.maxs[u]
	return corners
}

// projection maps the face to steps of so many units.
func (f *Face) projection(step float32) [2]mgl32.Vec4 {
	u, v := f.across()
	return [2]mgl32.Vec4{unit(u).Vec4(f.Shift).Mul(1 / step), unit(v).Vec4(f.Shift).Mul(1 / step)}
}

const luxelSize = 16

// extent returns the face's first luxel and how many it has each way.
func (f *Face) extent() (first, size [2]int) {
	u, v := f.across()
	for i, axis := range [2]int{u, v} {
		first[i] = int(math.Floor(float64(f.mins[axis]+f.Shift) / luxelSize))
		size[i] = int(math.Ceil(float64(f.maxs[axis]+f.Shift)/luxelSize)) - first[i] + 1
	}
	return first, size
}

// luxels returns one layer of a face's light, row by row.
func (s *Scene) luxels(f *Face, layer int) (luxels []mgl32.Vec3) {
	first, size := f.extent()
	u, v := f.across()
	for i := range size[0] * size[1] {
		p := f.mins
		p[u], p[v] = float32((first[0]+i%size[0])*luxelSize)-f.Shift, float32((first[1]+i/size[0])*luxelSize)-f.Shift
		luxels = append(luxels, s.Light(p))
		if layer > 0 {
			luxels[i] = mgl32.Vec3{Glow, Glow, Glow}
		}
	}
	return luxels
}

func (f *Face) styles() [4]uint8 {
	styles := [4]uint8{255, 255, 255, 255}
	copy(styles[:], f.Styles)
	return styles
}

func rgb(light mgl32.Vec3) []byte {
	return []byte{byte(light[0] + 0.5), byte(light[1] + 0.5), byte(light[2] + 0.5)}
}
