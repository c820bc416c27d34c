// Package md3 reads Quake 3's keyframed models and their skin files.
package md3

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

// Magic starts every MD3 file.
const Magic = "IDP3"

const (
	version        = 15
	headerSize     = 108
	meshHeaderSize = 108
	nameSize       = 64
	frameSize      = 56
	tagSize        = 112
	shaderSize     = 68
	triangleSize   = 12
	texCoordSize   = 8
	vertexSize     = 8
	unit           = 1.0 / 64
)

// Decode returns the model's meshes and tags.
func Decode(data []byte) (*shape.Model, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for an MD3 header")
	}
	if found := field.Int32(data, 4); found != version {
		return nil, fmt.Errorf("MD3 version %d (%d is read): %w", found, version, errors.ErrUnsupported)
	}
	frames, meshes := field.Int32(data, 76), field.Int32(data, 84)
	frameTable, err := field.Table(data, "frames", field.Int32(data, 92), frames, frameSize)
	if err := cmp.Or(
		shape.CheckCount("frames", frames, 1, shape.MaxFrames),
		shape.CheckCount("meshes", meshes, 0, shape.MaxMeshes),
		err,
	); err != nil {
		return nil, err
	}
	model := new(shape.Model)
	for frame := range slices.Chunk(frameTable, frameSize) {
		model.Frames = append(model.Frames, field.Name(frame[40:]))
	}
	model.Tags = readTags(data, frames)
	d := decoder{frames: frames}
	offset := field.Int32(data, 100)
	for i := range meshes {
		header, err := field.Table(data, "bytes of mesh header", offset, meshHeaderSize, 1)
		if err != nil {
			return nil, fmt.Errorf("mesh %d: %w", i, err)
		}
		mesh, err := d.mesh(data[offset:])
		if err != nil {
			return nil, fmt.Errorf("mesh %d: %w", i, err)
		}
		model.Meshes = append(model.Meshes, mesh)
		offset += field.Int32(header, 104)
	}
	return model, nil
}

// readTags returns none from a table that is damaged, since the meshes need no tags.
func readTags(data []byte, frames int) []shape.Tag {
	count := field.Int32(data, 80)
	table, err := field.Table(data, "tags", field.Int32(data, 96), frames*count, tagSize)
	if err != nil || count > shape.MaxTags {
		return nil
	}
	tags := make([]shape.Tag, count)
	for i := range frames * count {
		record, tag := table[i*tagSize:], &tags[i%count]
		axis := func(n int) mgl32.Vec4 { return field.Vec3(record, nameSize+12+12*n).Vec4(0) }
		pose := mgl32.Mat4FromCols(axis(0), axis(1), axis(2), field.Vec3(record, nameSize).Vec4(1))
		if !shape.InRange(pose[:]...) {
			return nil
		}
		tag.Name, tag.Poses = cmp.Or(tag.Name, field.Name(record[:nameSize])), append(tag.Poses, pose)
	}
	return tags
}

// decoder keeps totals, since meshes may all point at the same bytes.
type decoder struct{ frames, triangles, poses int }

func (d *decoder) mesh(data []byte) (shape.Mesh, error) {
	word := func(i int) int { return field.Int32(data, 72+4*i) }
	shaderCount, vertexCount, triangleCount := word(1), word(2), word(3)
	triangles, trianglesErr := field.Table(data, "triangles", word(4), triangleCount, triangleSize)
	shaders, shadersErr := field.Table(data, "shaders", word(5), shaderCount, shaderSize)
	texCoords, texCoordsErr := field.Table(data, "texture coordinates", word(6), vertexCount, texCoordSize)
	vertices, verticesErr := field.Table(data, "vertices", word(7), vertexCount*d.frames, vertexSize)
	d.triangles += triangleCount
	d.poses += vertexCount * d.frames
	if err := cmp.Or(trianglesErr, shadersErr, texCoordsErr, verticesErr,
		shape.CheckCount("shaders", shaderCount, 0, shape.MaxSkins),
		shape.CheckCount("triangles", d.triangles, 0, shape.MaxTriangles),
		shape.CheckCount("vertices in all frames", d.poses, 0, shape.MaxPoses),
	); err != nil {
		return shape.Mesh{}, err
	}

	mesh := shape.Mesh{Name: field.Name(data[4 : 4+nameSize]), Indices: make([]uint32, 0, 3*triangleCount)}
	for shader := range slices.Chunk(shaders, shaderSize) {
		mesh.Skins = append(mesh.Skins, field.Name(shader[:nameSize]))
	}
	for triangle := range slices.Chunk(triangles, triangleSize) {
		for _, corner := range [3]int{0, 2, 1} { // stored clockwise
			index := field.Int32(triangle, 4*corner)
			if index < 0 || index >= vertexCount {
				return shape.Mesh{}, fmt.Errorf("triangle %d names vertex %d of %d", len(mesh.Indices)/3, index, vertexCount)
			}
			mesh.Indices = append(mesh.Indices, uint32(index))
		}
	}
	mesh.UVs = make([]mgl32.Vec2, vertexCount)
	for i := range mesh.UVs {
		// Exporters leave junk in the coordinates of unmapped faces.
		if u, v := field.Float(texCoords, i*texCoordSize), field.Float(texCoords, i*texCoordSize+4); shape.InRange(u, v) {
			mesh.UVs[i] = mgl32.Vec2{u, v}
		}
	}
	mesh.Positions, mesh.Normals = unpackVertices(vertices)
	return mesh, nil
}

// sines covers a turn in the 256 steps that normals are stored in.
var sines = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = float32(math.Sin(float64(i) * 2 * math.Pi / 256))
	}
	return &table
})

func unpackVertices(stored []byte) (positions, normals []mgl32.Vec3) {
	const quarterTurn = 64
	sin := sines()
	positions, normals = make([]mgl32.Vec3, len(stored)/vertexSize), make([]mgl32.Vec3, len(stored)/vertexSize)
	for i := range positions {
		v := stored[i*vertexSize:]
		positions[i] = mgl32.Vec3{float32(field.Int16(v, 0)), float32(field.Int16(v, 2)), float32(field.Int16(v, 4))}.Mul(unit)
		fromUp, around := v[6], v[7]
		normals[i] = mgl32.Vec3{sin[around+quarterTurn] * sin[fromUp], sin[around] * sin[fromUp], sin[fromUp+quarterTurn]}
	}
	return positions, normals
}

// Skin gives the picture of each mesh, by the mesh's name in lower case.
type Skin map[string]string

// ParseSkin reads lines of "mesh,picture" and passes over anything else.
func ParseSkin(text string) Skin {
	skin := Skin{}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		const padding = " \t\"\ufeff"
		line, _, _ = strings.Cut(line, "//")
		mesh, picture, _ := strings.Cut(line, ",")
		picture = strings.Trim(picture, padding)
		if picture != "" {
			skin[strings.ToLower(strings.Trim(mesh, padding))] = picture
		}
	}
	return skin
}

// Picture returns what a mesh wears. Modelling tools add a suffix such as "_1" to
// the meshes of lower detail, which skin files leave out.
func (s Skin) Picture(mesh string) (string, bool) {
	mesh = strings.ToLower(mesh)
	picture, ok := s[mesh]
	if n := len(mesh); !ok && n > 2 && mesh[n-2] == '_' {
		picture, ok = s[mesh[:n-2]]
	}
	return picture, ok
}
