package bsptest

import (
	"archive/zip"
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/ulikunitz/xz/lzma"
)

// SourceOptions picks among the layouts of a Source map.
type SourceOptions struct {
	Version      int
	VersionFirst bool // in the directory, as in Left 4 Dead 2
	Compressed   bool
	HDR          bool // there is no other light
	Displaced    bool
	Packed       map[string][]byte
	Lumps        map[int][]byte // others, by number
	PropVersion  int            // of Prop
	Prop         []byte         // a record in place of the usual one
}

// The static prop of a Source map. It has a scale from version 21.
const (
	PropModel = "models/barrel.mdl"
	PropScale = 1.5
)

// Source returns the scene as VBSP. Face 0 has bumped light.
func (s *Scene) Source(o SourceOptions) *File {
	f, t := &File{magic: Pack("VBSP", o.Version), Lumps: make([]Lump, 64), versions: make([]int, 64), versionFirst: o.VersionFirst}, s.tree()
	l := f.Lumps
	l[0], l[1], l[4] = Pack(s.Entities, "\x00"), t.planeLump(), s.visibility()
	l[3], l[12], l[13] = s.edges(f)
	for _, n := range t.nodes {
		l[5].Put(n.plane, n.children[0], n.children[1], f.bounds(n.bounds), f.indices(n.faces.first, n.faces.count), 0)
	}
	l[10] = t.leafLump(f, 28)
	if o.Version > 19 {
		l[10], f.versions[10] = t.leafLump(f, 4), 1
	}
	l[17], l[18], l[19] = t.brushLumps(f, 4)
	for i := range s.Faces {
		s.addSourceFace(f, t, i, o.Displaced && i == PatchFace)
	}
	if o.Displaced {
		t.leafFaces[slices.Index(t.leafFaces, PatchFace)] = 1
	}
	l[14], l[16], l[40] = t.modelLump(), f.indices(t.leafFaces...), zipOf(o.Packed)
	if o.HDR {
		l[53], l[58], l[8] = l[8], l[7], nil
	}
	for number, lump := range o.Lumps {
		l[number] = lump
	}
	addProps(f, o)
	return f
}

func (s *Scene) addSourceFace(f *File, t *tree, index int, displaced bool) {
	const bumped = 0x800
	l, face := f.Lumps, &s.Faces[index]
	flags, displacement := face.Flags, -1
	first, size := face.extent()
	offset := s.appendLight(&l[8], face, rgbe)
	if layer := 4 * size[0] * size[1]; index == 0 && offset >= 0 && len(face.Styles) > 1 {
		flags, l[8] = flags|bumped, slices.Insert(l[8], offset+layer, make([]byte, 3*layer)...)
	}
	if displaced {
		displacement = 0
		l[26].Put(padded(string(Pack(face.corners()[0], 0, 0, 2)), 176))
		for i := range 25 {
			height := float32(0)
			if i == 12 {
				height = Bulge
			}
			l[33].Put(unit(2), height, height*255/Bulge)
		}
	}
	l[44].Put(len(l[43]))
	l[43].Put(strings.ToUpper(face.Texture), "\x00")
	l[2].Put(mgl32.Vec3{}, index, TextureSide, TextureSide, TextureSide, TextureSide)
	l[6].Put(face.projection(1), face.projection(luxelSize), flags, index)
	l[7].Put(f.indices(t.plane(face.axis, face.mins[face.axis], face.backward), 0), 4*index, f.indices(4, index, displacement, -1))
	l[7].Put(face.styles(), offset, 0, first[0], first[1], size[0]-1, size[1]-1, [3]int32{})
}

// rgbe encodes light as linear, with an exponent that the channels share.
func rgbe(light mgl32.Vec3) []byte {
	for i, x := range light {
		light[i] = float32(255 * math.Pow(float64(x)/127.5, 2.2))
	}
	exponent := math.Ceil(math.Log2(float64(max(light[0], light[1], light[2])) / 255))
	return append(rgb(light.Mul(float32(math.Exp2(-exponent)))), byte(int8(exponent)))
}

// addProps comes last, and compresses the lumps: it must know where its own will lie.
func addProps(f *File, o SourceOptions) {
	const gameLump, pakLump = 35, 40
	version, record := 5, Pack(mgl32.Vec3{-32, 48, 0}, mgl32.Vec3{0, 45, 0}, [9]int32{})
	if o.Version >= 21 {
		version, record = 11, Pack(record, [4]int32{}, float32(PropScale))
	}
	if o.Prop != nil {
		version, record = o.PropVersion, o.Prop
	}
	props := Pack(1, padded(PropModel, 128), 1, int16(1), 1, record)
	size, offset := len(props), f.headerSize()
	for i := range f.Lumps {
		if o.Compressed && len(f.Lumps[i]) > 0 && i != pakLump {
			f.Lumps[i] = Compress(f.Lumps[i])
		}
		if i < gameLump {
			offset += (len(f.Lumps[i]) + 3) &^ 3
		}
	}
	if o.Compressed {
		props = Compress(props)
	}
	f.Lumps[gameLump] = Pack(1, "prps", int16(0), int16(version), offset+20, size, props)
}

// Compress packs a lump as Valve's tools do.
func Compress(data []byte) Lump {
	var packed bytes.Buffer
	w := must(lzma.WriterConfig{DictCap: lzma.MinDictCap, SizeInHeader: true, Size: int64(len(data))}.NewWriter(&packed))
	must(w.Write(data))
	must(0, w.Close())
	settings, stream := packed.Bytes()[:5], packed.Bytes()[13:]
	return Pack("LZMA", len(data), len(stream), settings, stream)
}

func zipOf(files map[string][]byte) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(must(w.CreateHeader(&zip.FileHeader{Name: name})).Write(files[name]))
	}
	must(0, w.Close())
	return archive.Bytes()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
