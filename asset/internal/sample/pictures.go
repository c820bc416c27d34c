package sample

// WAL returns a wall texture without its smaller copies.
func WAL(width, height int, pix []byte) []byte {
	return Fields(Name("sample", 32), width, height, 100, make([]byte, 56), pix)
}

// PCX returns a picture whose rows, of planes times stride bytes each, are coded as one run after another.
func PCX(width, height, planes, stride int, rows []byte) []byte {
	file := Fields([]byte{10, 5, 1, 8}, [4]uint16{0, 0, uint16(width - 1), uint16(height - 1)},
		make([]byte, 53), byte(planes), uint16(stride), make([]byte, 60))
	for len(rows) > 0 {
		run := 1
		for run < min(len(rows), 63) && rows[run] == rows[0] {
			run++
		}
		if run > 1 || rows[0] >= 0xc0 {
			file = append(file, 0xc0|byte(run))
		}
		file, rows = append(file, rows[0]), rows[run:]
	}
	return file
}

// Greys is a palette for the end of a PCX file, in which each index is its own grey.
func Greys() (rgb []byte) {
	for i := range 3 * 256 {
		rgb = append(rgb, byte(i/3))
	}
	return rgb
}

// TGA returns a Targa file with no colour map.
func TGA(kind, depth, descriptor byte, width, height int, body []byte) []byte {
	return Fields([]byte{0, 0, kind}, make([]byte, 9), uint16(width), uint16(height), depth, descriptor, body)
}

// VTF returns a texture of version 7.minor with one frame, and mips from the smallest up.
func VTF(minor, format, width, height int, mips ...[]byte) []byte {
	headerSize := 80
	if minor >= 3 {
		headerSize += 8
	}
	file := Fields("VTF\x00", 7, minor, headerSize, uint16(width), uint16(height), 0, uint16(1), make([]byte, 26),
		format, byte(len(mips)), -1, []byte{0, 0}, uint16(1), make([]byte, 3), 1, make([]byte, 8))
	if minor >= 3 {
		file = append(file, Fields(0x30, headerSize)...)
	}
	for _, mip := range mips {
		file = append(file, mip...)
	}
	return file
}
