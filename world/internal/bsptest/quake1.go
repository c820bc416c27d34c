package bsptest

import (
	"bytes"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Ink is the palette index of every texel of a miptex but the first, which is 255. In
// Quake's palette, and in a miptex's own, it is grey 0x3f and (4, 5, 6).
const Ink = 4

// EmbeddedSide is the size of the textures inside a map, which are small for fuzzing.
const EmbeddedSide = 8

// Quake1 returns the scene as BSP29, or as BSP2 if wide. Its light is the red of the
// scene's. A texture whose name ends in "door" is left to a WAD.
func (s *Scene) Quake1(wide bool) *File {
	f := &File{magic: Pack(29), wide: wide}
	if wide {
		f.magic = Pack("BSP2")
	}
	return s.fillQuake1(f, false, func(light mgl32.Vec3) []byte { return rgb(light)[:1] })
}

// HalfLife returns the scene as BSP30.
func (s *Scene) HalfLife() *File { return s.fillQuake1(&File{magic: Pack(30)}, true, rgb) }

// Lit returns the ".lit" file that colours the scene's Quake map.
func (s *Scene) Lit() []byte { return Pack("QLIT", 1, s.Quake2(false).Lumps[Lighting]) }

func (s *Scene) fillQuake1(f *File, ownPalette bool, encode func(mgl32.Vec3) []byte) *File {
	const empty, solid = -1, -2
	t := s.tree()
	var nodes, leaves, models, texinfo, visibility Lump
	for _, n := range t.nodes {
		for side, child := range n.children {
			if child < 0 && t.leaves[^child].solid {
				n.children[side] = ^0
			}
		}
		nodes.Put(n.plane, f.indices(n.children[:]...), f.bounds(n.bounds), f.indices(n.faces.first, n.faces.count))
	}
	for _, leaf := range t.leaves {
		contents := empty
		if leaf.solid {
			contents = solid
		}
		leaves.Put(contents, leaf.cluster, f.bounds(leaf.bounds), f.indices(leaf.faces.first, leaf.faces.count), 0)
	}
	for _, m := range t.models {
		models.Put(m.bounds, mgl32.Vec3{}, m.root, 0, 0, 0, 2, m.faces)
	}
	if !s.NoVis {
		visibility = Lump{0b11, 0b10}
	}
	for i, face := range s.Faces {
		texinfo.Put(face.projection(1), i, face.Texture == "sky", [3]byte{})
	}
	vertices, edges, faceEdges := s.edges(f)
	faces, light := s.quakeFaces(f, t, encode)
	f.Lumps = []Lump{
		Pack(s.Entities, "\x00"), t.planeLump(), s.textureLump(ownPalette), vertices, visibility, nodes, texinfo, faces, light,
		nil, leaves, f.indices(t.leafFaces...), edges, faceEdges, models,
	}
	return f
}

func (s *Scene) textureLump(ownPalette bool) Lump {
	directory := Pack(len(s.Faces))
	var textures Lump
	for _, face := range s.Faces {
		directory.Put(4 + 4*len(s.Faces) + len(textures))
		if strings.HasSuffix(face.Texture, "door") {
			textures.Put(padded(face.Texture, 16), TextureSide, TextureSide, [4]int32{})
		} else {
			textures.Put(Miptex(face.Texture, EmbeddedSide, ownPalette))
		}
	}
	return Pack(directory, textures)
}

// Miptex returns a square texture of Quake, or with its own palette of Half-Life.
func Miptex(name string, side int, ownPalette bool) []byte {
	const header = 40
	area := side * side
	texture := Pack(padded(name, 16), side, side, header, header+area, header+area*5/4, header+area*21/16)
	texture.Put(uint8(255), bytes.Repeat([]byte{Ink}, area*85/64-1))
	if ownPalette {
		texture.Put(int16(256))
		for i := range 256 {
			texture.Put([]byte{byte(i), byte(i + 1), byte(i + 2)})
		}
	}
	return texture
}

// WAD returns a WAD2 of one texture, or a WAD3 if that has its own palette.
func WAD(name string, ownPalette bool) []byte {
	texture, magic, kind := Miptex(name, TextureSide, ownPalette), "WAD2", "D"
	if ownPalette {
		magic, kind = "WAD3", "C"
	}
	return Pack(magic, 1, 12+len(texture), texture, 12, len(texture), len(texture), padded(kind, 4), padded(strings.ToUpper(name), 16))
}
