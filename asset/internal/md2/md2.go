// Package md2 reads Quake 2's keyframed models.
package md2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

// Magic starts every MD2 file.
const Magic = "IDP2"

const (
	version         = 8
	headerSize      = 68
	skinNameSize    = 64
	texCoordSize    = 4
	triangleSize    = 12
	frameHeaderSize = 40
	vertexSize      = 4
)

// file holds the tables of a model, each checked to be whole. The list of OpenGL
// strips only repeats the triangles, so it is not read.
type file struct {
	skinSize                            mgl32.Vec2
	vertices, frameSize                 int
	skins, texCoords, triangles, frames []byte
}

// Decode returns a model of one mesh.
func Decode(data []byte) (*shape.Model, error) {
	f, err := split(data)
	if err != nil {
		return nil, err
	}
	var mesh shape.Mesh
	for name := range slices.Chunk(f.skins, skinNameSize) {
		mesh.Skins = append(mesh.Skins, field.Name(name))
	}
	sources, err := f.weld(&mesh)
	if err != nil {
		return nil, err
	}
	frames, err := f.unpackFrames(&mesh, sources)
	if err != nil {
		return nil, err
	}
	return &shape.Model{Frames: frames, Meshes: []shape.Mesh{mesh}}, nil
}

func split(data []byte) (*file, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for an MD2 header")
	}
	word := func(i int) int { return field.Int32(data, 4*i) }
	if word(1) != version {
		return nil, fmt.Errorf("MD2 version %d (%d is read): %w", word(1), version, errors.ErrUnsupported)
	}
	f := &file{
		skinSize:  mgl32.Vec2{float32(max(word(2), 1)), float32(max(word(3), 1))},
		frameSize: word(4),
		vertices:  word(6),
	}
	skins, texCoords, triangles, frames := word(5), word(7), word(8), word(10)
	if err := cmp.Or(
		shape.CheckCount("skins", skins, 0, shape.MaxSkins),
		shape.CheckCount("vertices", f.vertices, 0, 1<<16),
		shape.CheckCount("triangles", triangles, 0, shape.MaxTriangles),
		shape.CheckCount("frames", frames, 1, shape.MaxFrames),
	); err != nil {
		return nil, err
	}
	if f.frameSize < frameHeaderSize+f.vertices*vertexSize {
		return nil, fmt.Errorf("frames of %d bytes cannot hold %d vertices", f.frameSize, f.vertices)
	}
	var errs [4]error
	f.skins, errs[0] = field.Table(data, "skins", word(11), skins, skinNameSize)
	f.texCoords, errs[1] = field.Table(data, "texture coordinates", word(12), texCoords, texCoordSize)
	f.triangles, errs[2] = field.Table(data, "triangles", word(13), triangles, triangleSize)
	f.frames, errs[3] = field.Table(data, "frames", word(14), frames, f.frameSize)
	return f, cmp.Or(errs[:]...)
}

// weld makes one vertex of each pair of position and texture coordinate in use, and
// returns the stored position that each comes from.
func (f *file) weld(mesh *shape.Mesh) (sources []int, err error) {
	type corner struct{ position, s, t int }
	known := make(map[corner]uint32, f.vertices)
	mesh.Indices = make([]uint32, 0, 3*len(f.triangles)/triangleSize)
	for triangle := range slices.Chunk(f.triangles, triangleSize) {
		for _, i := range [3]int{0, 2, 1} { // stored clockwise
			c, texCoord := corner{position: field.Uint16(triangle, 2*i)}, field.Uint16(triangle, 6+2*i)
			if c.position >= f.vertices {
				return nil, fmt.Errorf("triangle %d names vertex %d of %d", len(mesh.Indices)/3, c.position, f.vertices)
			}
			switch at := texCoord * texCoordSize; {
			case at < len(f.texCoords):
				c.s, c.t = field.Int16(f.texCoords, at), field.Int16(f.texCoords, at+2)
			case len(f.texCoords) > 0:
				return nil, fmt.Errorf("triangle %d names texture coordinate %d of %d",
					len(mesh.Indices)/3, texCoord, len(f.texCoords)/texCoordSize)
			}
			index, ok := known[c]
			if !ok {
				index = uint32(len(sources))
				known[c], sources = index, append(sources, c.position)
				mesh.UVs = append(mesh.UVs, mgl32.Vec2{(float32(c.s) + 0.5) / f.skinSize[0], (float32(c.t) + 0.5) / f.skinSize[1]})
			}
			mesh.Indices = append(mesh.Indices, index)
		}
	}
	return sources, nil
}

func (f *file) unpackFrames(mesh *shape.Mesh, sources []int) (names []string, err error) {
	poses := len(sources) * (len(f.frames) / f.frameSize)
	if err := shape.CheckCount("vertices in all frames", poses, 0, shape.MaxPoses); err != nil {
		return nil, err
	}
	mesh.Positions, mesh.Normals = make([]mgl32.Vec3, 0, poses), make([]mgl32.Vec3, 0, poses)
	for frame := range slices.Chunk(f.frames, f.frameSize) {
		scale, origin := field.Vec3(frame, 0), field.Vec3(frame, 12)
		if !shape.InRange(scale[:]...) || !shape.InRange(origin[:]...) {
			return nil, fmt.Errorf("frame %d has the scale %v and the origin %v", len(names), scale, origin)
		}
		names = append(names, field.Name(frame[24:frameHeaderSize]))
		for _, source := range sources {
			v := frame[frameHeaderSize+source*vertexSize:][:vertexSize]
			// The conversions keep multiply and add apart, so every CPU exports the same bytes.
			mesh.Positions = append(mesh.Positions, mgl32.Vec3{
				float32(float32(v[0])*scale[0]) + origin[0],
				float32(float32(v[1])*scale[1]) + origin[1],
				float32(float32(v[2])*scale[2]) + origin[2],
			})
			mesh.Normals = append(mesh.Normals, normals[min(int(v[3]), len(normals)-1)])
		}
	}
	return names, nil
}
