// Package mdltest writes one small model in each MDL format. It shares no code with the decoders.
package mdltest

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Corners are those of the triangle that each model is, clockwise seen from above.
var Corners = [3]mgl32.Vec3{{0, 0, 8}, {0, 16, 8}, {32, 0, 8}}

// file is written at fixed offsets, as the formats' own descriptions give them.
type file []byte

// put writes fields from an offset on. An int takes 32 bits, and a string is its bytes.
func (f *file) put(offset int, fields ...any) {
	for _, field := range fields {
		switch value := field.(type) {
		case int:
			field = int32(value)
		case string:
			field = []byte(value)
		}
		data, err := binary.Append(nil, binary.LittleEndian, field)
		if err != nil {
			panic(err)
		}
		*f = append(*f, make([]byte, max(offset+len(data)-len(*f), 0))...)
		offset += copy((*f)[offset:], data)
	}
}

// Quake has a group of two frames, "run1" and "run2", of which the second is 8 units higher.
// Its triangle is on the back of the skin, with the first corner on the seam.
func Quake() []byte {
	var f file
	f.put(0, "IDPO", 6, mgl32.Vec3{2, 2, 2})
	f.put(48, 1, 4, 2, 3, 1, 1)
	f.put(84, 0, []byte{0, 15, 15, 15, 15, 15, 15, 15})
	f.put(len(f), 32, 0, 0, 0, 3, 0, 0, 3, 1, 0, 0, 1, 2)
	f.put(len(f), 1, 2, [8]byte{}, [2]float32{0.1, 0.2})
	for frame, name := range []string{"run1", "run2"} {
		f.put(len(f), [8]byte{}, name, [12]byte{})
		for _, c := range Corners {
			f.put(len(f), []byte{byte(c[0] / 2), byte(c[1] / 2), byte(c[2]/2) + byte(4*frame), 0})
		}
	}
	return f
}

// HalfLife has a red skin, and a sequence "lift" of three frames at 20 a second, in which its bone rises by 5 units a frame.
func HalfLife() []byte {
	const bone, sequence, animation, texture, skins, part, body, mesh, vertices, strips, pixels = 244, 356, 532, 560, 640, 644, 720, 832, 860, 920, 960
	var f file
	f.put(0, "IDST", 10)
	f.put(140, 1, bone)
	f.put(164, 1, sequence)
	f.put(180, 1, texture, pixels, 1, 1, skins, 1, part)
	f.put(bone+32, -1)
	f.put(bone+88, mgl32.Vec3{1, 1, 0.5})
	f.put(sequence, "lift")
	f.put(sequence+32, float32(20))
	f.put(sequence+56, 3)
	f.put(sequence+124, animation)
	f.put(animation, [6]uint16{2: 12}, []byte{3, 3}, []int16{0, 10, 20})
	f.put(texture+68, 2, 2, pixels)
	f.put(part+64, 1, 1, body)
	f.put(body+72, 1, mesh, 3, vertices, vertices+4, 1, vertices, vertices+40)
	f.put(mesh, 1, strips)
	f.put(vertices+4, Corners, mgl32.Vec3{0, 0, 1})
	f.put(strips, []int16{3, 0, 0, 0, 0, 1, 0, 0, 2, 2, 0, 2, 0, 0})
	f.put(pixels, [4]byte{}, bytes.Repeat([]byte{200, 0, 0}, 256))
	return f
}

// SourceOptions picks among the kinds of Source model.
type SourceOptions struct {
	Version int
	// Posed is not compiled as a static prop: its first sequence turns it a quarter about Z, and lifts it by 2.
	Posed bool
	// WideGroups has the longer groups of strips that some games of version 49 have.
	WideGroups bool
	// Bodies gives its body part a second choice, which is blank, and a third with half the triangles.
	// The choice steps with every second body number, as it does after a part with two choices.
	Bodies bool
}

// Source returns a model's files by their endings. It has the triangle twice, in two groups of
// strips, with its vertices stored out of order. Its skins are "models/wood" and "models/iron".
func Source(o SourceOptions) map[string][]byte {
	const checksum = 1234
	var vvd file
	vvd.put(0, "IDSV", 4, checksum, 1, 3)
	vvd.put(48, 2, 64, 88, 0, 0, 2, 1, 0, 0, 2)
	for _, i := range []int{1, 2, 0} {
		vvd.put(len(vvd), mgl32.Vec3{1}, []byte{0, 0, 0, 1}, Corners[i], mgl32.Vec3{0, 0, 1}, Corners[i].Vec2().Mul(1.0/32))
	}

	const groups, vertices, indices = 73, 140, 170
	var vtx file
	vtx.put(0, 7)
	vtx.put(16, checksum, 1, 0, 1, 36, 1, 8, 1, 8, 1, 12, 0, 2, 9)
	size := 25
	if o.WideGroups {
		size = 33
	}
	for _, at := range []int{groups, groups + size} {
		vtx.put(at, 3, vertices-at, 3, indices-at)
	}
	for i := range 3 {
		vtx.put(vertices+9*i+4, uint16(i))
	}
	vtx.put(indices, []uint16{0, 1, 2})
	if o.Bodies {
		const part, bodies, levels, meshes, group = 36, 200, 224, 260, 300
		vtx.put(part, 3, bodies-part)
		for i, groups := range []int{2, 0, 1} {
			body, level, mesh := bodies+8*i, levels+12*i, meshes+9*i
			vtx.put(body, 1, level-body)
			vtx.put(level, min(groups, 1), mesh-level)
			vtx.put(mesh, groups, group-mesh)
		}
		vtx.put(group, 3, 70, 3, 100)
		vtx.put(group+size, 3, 70-size, 3, 100-size)
		vtx.put(group+70, []byte(vtx[vertices:indices+6]))
	}
	return map[string][]byte{".mdl": sourceMDL(o, checksum), ".vvd": vvd, ".dx90.vtx": vtx}
}

func sourceMDL(o SourceOptions, checksum int) []byte {
	const bone, animation, sequence, textures, folders, skins, part, body, mesh, track, names = 240, 456, 556, 768, 896, 900, 904, 920, 1068, 1190, 1220
	var f file
	f.put(0, "IDST", o.Version, checksum)
	if !o.Posed {
		f.put(152, 0x10)
	}
	f.put(156, 1, bone)
	f.put(180, 1, animation, 1, sequence)
	f.put(204, 2, textures, 1, folders, 1, 2, skins, 1, part)
	f.put(bone+4, -1)
	f.put(bone+56, float32(1))
	f.put(bone+96, [12]float32{0: 1, 5: 1, 10: 1})
	f.put(animation+56, track-animation)
	f.put(sequence+60, 200)
	const fixedPositionAndRotation, halfOfTwo = 3, 0x4000
	f.put(track, []byte{0, fixedPositionAndRotation, 0, 0}, []uint16{1 << 15, 1 << 15, uint16(math.Round((1 + math.Sqrt(0.5)) * (1 << 14))), 0, 0, halfOfTwo})
	f.put(textures, names-textures)
	f.put(textures+64, names+5-textures-64)
	f.put(folders, names+10, []uint16{0, 1})
	f.put(part+4, 1, 1, body-part)
	f.put(body+72, 1, mesh-body, 3)
	f.put(names, "Wood\x00iron\x00Models\\\x00")
	if o.Bodies {
		const bodies, size, meshes = 1240, 148, 1700
		f.put(part+4, 3, 2, bodies-part)
		for _, at := range []int{bodies, bodies + 2*size} {
			f.put(at+72, 1, meshes-at, 3)
		}
		f.put(meshes, [116]byte{})
	}
	return f
}
