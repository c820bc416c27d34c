package sample

import "fmt"

// MD2 returns a square of 10 units that faces up, as two clockwise triangles that
// differ in one texture coordinate. Its second frame is 5 units higher. It has no
// OpenGL commands.
func MD2(skins ...string) []byte {
	const header, up = 68, 5
	var names []byte
	for _, skin := range skins {
		names = append(names, Name(skin, 64)...)
	}
	texCoords := Fields([]int16{0, 0, 7, 0, 7, 3, 0, 3, 4, 2})
	triangles := Fields([]uint16{0, 2, 1, 0, 2, 1}, []uint16{0, 3, 2, 4, 3, 2})
	var frames []byte
	for i := range 2 {
		frames = append(frames, Fields([]float32{2, 2, 2, 0, 0, float32(5 * i)}, Name(fmt.Sprint("rise", i+1), 16),
			[]byte{0, 0, 0, up, 5, 0, 0, up, 5, 5, 0, up, 0, 5, 0, up})...)
	}
	texCoordsAt := header + len(names)
	trianglesAt := texCoordsAt + len(texCoords)
	framesAt := trianglesAt + len(triangles)
	end := framesAt + len(frames)
	return Fields("IDP2", 8, 8, 4, len(frames)/2, len(skins), 4, 5, 2, 0, 2,
		header, texCoordsAt, trianglesAt, framesAt, end, end, names, texCoords, triangles, frames)
}

// MD3 returns a model of two frames with a mesh of each name: one clockwise triangle
// that faces +Y, and that the second frame moves 2 units that way.
func MD3(shader string, meshes ...string) []byte {
	const header, towardY = 108, 64<<8 | 64
	frames := Fields(make([]byte, 40), Name("first", 16), make([]byte, 40), Name("second", 16))
	file := Fields("IDP3", 15, Name("sample", 64), 0, 2, 0, len(meshes), 0, header, 0, header+len(frames), 0, frames)
	for _, mesh := range meshes {
		const trianglesAt, shadersAt, texCoordsAt, verticesAt, end = 108, 120, 188, 212, 260
		file = append(file, Fields("IDP3", Name(mesh, 64), 0, 2, 1, 3, 1, trianglesAt, shadersAt, texCoordsAt, verticesAt, end,
			0, 1, 2, Name(shader, 68), []float32{0, 0, 1, 0, 0, 1},
			[]int16{0, 0, 0, towardY, 64, 0, 0, towardY, 0, 0, 64, towardY},
			[]int16{0, 128, 0, towardY, 64, 128, 0, towardY, 0, 128, 64, towardY})...)
	}
	return file
}

// SP2 returns a sprite whose frames are 16 by 8 units, with the origin at (4, 2).
func SP2(pictures ...string) []byte {
	file := Fields("IDS2", 2, len(pictures))
	for _, picture := range pictures {
		file = append(file, Fields(16, 8, 4, 2, Name(picture, 64))...)
	}
	return file
}
