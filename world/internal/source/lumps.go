package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/ulikunitz/xz/lzma"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

const (
	lumpCount  = 64
	headerSize = 8 + 16*lumpCount + 4
	// A leaf of version 0 holds a cube of ambient light.
	leafSize, oldLeafSize = 32, 56
	// MaxUnpacked limits what all the compressed lumps that are read may hold.
	MaxUnpacked = 256 << 20
)

// lumpID is a lump's place in the directory, and its name for errors.
type lumpID struct {
	index int
	name  string
}

var (
	entityLump          = lumpID{0, "entities"}
	planeLump           = lumpID{1, "planes"}
	textureLump         = lumpID{2, "texdata"}
	vertexLump          = lumpID{3, "vertices"}
	visibilityLump      = lumpID{4, "visibility"}
	nodeLump            = lumpID{5, "nodes"}
	texinfoLump         = lumpID{6, "texinfo"}
	faceLump            = lumpID{7, "faces"}
	lightLump           = lumpID{8, "lighting"}
	leafLump            = lumpID{10, "leaves"}
	edgeLump            = lumpID{12, "edges"}
	faceEdgeLump        = lumpID{13, "face edges"}
	modelLump           = lumpID{14, "models"}
	worldLightLump      = lumpID{15, "world lights"}
	leafFaceLump        = lumpID{16, "leaf faces"}
	leafBrushLump       = lumpID{17, "leaf brushes"}
	brushLump           = lumpID{18, "brushes"}
	brushSideLump       = lumpID{19, "brush sides"}
	displacementLump    = lumpID{26, "displacements"}
	offsetLump          = lumpID{33, "displacement vertices"}
	gameLump            = lumpID{35, "game"}
	pakLump             = lumpID{40, "pakfile"}
	nameLump            = lumpID{43, "texture names"}
	nameTableLump       = lumpID{44, "texture name table"}
	overlayLump         = lumpID{45, "overlays"}
	hdrAmbientIndexLump = lumpID{51, "HDR ambient index"}
	ambientIndexLump    = lumpID{52, "ambient index"}
	hdrLightLump        = lumpID{53, "HDR lighting"}
	hdrWorldLightLump   = lumpID{54, "HDR world lights"}
	hdrAmbientLump      = lumpID{55, "HDR ambient light"}
	ambientLump         = lumpID{56, "ambient light"}
	hdrFaceLump         = lumpID{58, "HDR faces"}
)

type entry struct{ offset, length, version uint32 }

func (d *decoder) readDirectory() {
	if len(d.file.Data) < headerSize {
		d.file.Failf("truncated: the header needs %d bytes and the file has %d", headerSize, len(d.file.Data))
		return
	}
	r := bsp.NewReader(d.file.Data[8:])
	for i := range d.directory {
		d.directory[i] = entry{r.Uint32(), r.Uint32(), r.Uint32()}
		r.Skip(4)
	}
	// Left 4 Dead 2 puts the version first. No planes can lie inside the header.
	if d.directory[planeLump.index].offset < headerSize {
		for i, e := range d.directory {
			d.directory[i] = entry{version: e.offset, offset: e.length, length: e.version}
		}
	}
}

func (d *decoder) has(id lumpID) bool { return d.directory[id.index].length > 0 }

// lump returns a lump, unpacked if it is compressed.
func (d *decoder) lump(id lumpID) bsp.Lump {
	e := d.directory[id.index]
	lump := d.file.Lump(id.name, e.offset, e.length)
	if d.file.Err != nil || !isPacked(lump.Data) {
		return lump
	}
	var err error
	lump.Data, err = d.unpack(lump.Data)
	if err != nil {
		d.file.Failf("the compressed %s lump: %w", id.name, err)
	}
	return lump
}

func isPacked(data []byte) bool { return bytes.HasPrefix(data, []byte("LZMA")) }

// unpack rewrites Valve's header (both sizes, then the coder's settings) as that of an
// .lzma file. Memory grows with what comes out, not with what the header claims.
func (d *decoder) unpack(data []byte) ([]byte, error) {
	r := bsp.NewReader(data[len("LZMA"):])
	size, packedSize := r.Uint32(), r.Uint32()
	settings, dictionary := r.Byte(), r.Uint32()
	packed := r.Bytes(int(packedSize))
	if r.Short() {
		return nil, errors.New("it is cut short")
	}
	d.unpacked += int64(size)
	if d.unpacked > MaxUnpacked {
		return nil, fmt.Errorf("unpacking it passes the limit of %d MiB", MaxUnpacked>>20)
	}
	dictionary = max(min(dictionary, size), lzma.MinDictCap)
	header := binary.LittleEndian.AppendUint32([]byte{settings}, dictionary)
	header = binary.LittleEndian.AppendUint64(header, uint64(size))
	stream, err := lzma.ReaderConfig{DictCap: int(dictionary)}.NewReader(bytes.NewReader(append(header, packed...)))
	if err != nil {
		return nil, err
	}
	unpacked, err := io.ReadAll(io.LimitReader(stream, int64(size)))
	if err == nil && len(unpacked) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	return unpacked, err
}
