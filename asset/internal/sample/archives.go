package sample

import (
	"archive/zip"
	"bytes"
	"slices"
)

// Pak returns an archive of names and contents, given in turn.
func Pak(files ...string) []byte {
	const header = 12
	var body, directory []byte
	for pair := range slices.Chunk(files, 2) {
		directory = append(directory, Fields(Name(pair[0], 56), header+len(body), len(pair[1]))...)
		body = append(body, pair[1]...)
	}
	return Fields("PACK", header+len(body), len(directory), body, directory)
}

// Zip is like Pak, with the given compression.
func Zip(method uint16, files ...string) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for pair := range slices.Chunk(files, 2) {
		w, err := z.CreateHeader(&zip.FileHeader{Name: pair[0], Method: method})
		if err == nil {
			_, err = w.Write([]byte(pair[1]))
		}
		if err != nil {
			panic(err)
		}
	}
	if err := z.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// VPKPart is part 3 of the archive that VPK returns.
const VPKPart = "..in a part"

// VPK returns a directory file that holds "materials/own.vmt" ("in the directory"),
// "materials/split.vmt" ("begins in a part") and "readme" ("preloaded").
func VPK(version int) []byte {
	entry := func(name, preload string, part uint16, offset, size int) []byte {
		return Fields(name+"\x00", 0, uint16(len(preload)), part, offset, size, uint16(0xffff), preload)
	}
	tree := Fields("vmt\x00Materials\x00", entry("own", "", 0x7fff, 0, 16), entry("split", "begins ", 3, 2, 9), "\x00\x00",
		" \x00 \x00", entry("readme", "preloaded", 0x7fff, 0, 0), "\x00\x00\x00")
	return Fields("\x34\x12\xaa\x55", version, len(tree), make([]byte, 16*(version-1)), tree, "in the directory")
}
