// Package goldsrc reads Half-Life's skeletal models, and plays their sequences into keyframes.
package goldsrc

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/raster"
	"github.com/q2vk/q2vk/asset/internal/shape"
	"github.com/q2vk/q2vk/internal/base/palette"
)

// Version follows the magic, which is the same as that of Source's models.
const Version = 10

const (
	headerSize   = 244
	textureSize  = 80
	bodyPartSize = 76
	bodySize     = 112
	meshSize     = 20
	cornerSize   = 8
	paletteSize  = 768
	maxTexels    = 1 << 24 // in all skins
)

// Beside reads the file whose name is the model's with another ending, such as "t.mdl".
type Beside func(ending string) ([]byte, error)

type decoder struct {
	data   []byte
	beside Beside
	model  shape.Model

	bones     []byte
	pictures  []*image.NRGBA
	families  [][]byte   // for each skin, a picture's number for each slot
	vertices  [][]vertex // of each mesh
	triangles int
}

// vertex is relative to its bones.
type vertex struct {
	position, normal mgl32.Vec3
	bone, normalBone uint8
}

// table returns the records whose count and offset are two fields in a row.
func table(file []byte, what string, fields []byte, size, most int) ([]byte, error) {
	count := field.Int32(fields, 0)
	if err := shape.CheckCount(what, count, 0, most); err != nil {
		return nil, err
	}
	return field.Table(file, what, field.Int32(fields, 4), count, size)
}

// Decode returns the first choice of each body part, with every sequence at 10 frames a second.
func Decode(data []byte, beside Beside) (*shape.Model, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for a Half-Life model's header")
	}
	d := &decoder{data: data, beside: beside}
	for _, step := range []func() error{d.readBones, d.readSkins, d.readBodyParts, d.playSequences, d.model.Check} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &d.model, nil
}

func (d *decoder) readSkins() (err error) {
	file := d.data
	if field.Int32(file, 180) == 0 {
		file, err = d.beside("t.mdl")
		if err != nil {
			return err
		}
	}
	if len(file) < headerSize {
		return errors.New("its file of textures is cut short")
	}
	slots, skins := field.Int32(file, 192), field.Int32(file, 196)
	textures, texturesErr := table(file, "textures", file[180:], textureSize, shape.MaxSkins)
	families, familiesErr := field.Table(file, "skins", field.Int32(file, 200), skins, 2*slots)
	if err := cmp.Or(texturesErr, familiesErr, shape.CheckCount("skins", skins, 1, shape.MaxSkins)); err != nil {
		return err
	}
	d.families = slices.Collect(slices.Chunk(families, 2*slots))
	texels := 0
	for texture := range slices.Chunk(textures, textureSize) {
		picture, err := readPicture(file, texture)
		if err != nil {
			return fmt.Errorf("texture %d: %w", len(d.pictures), err)
		}
		d.pictures, texels = append(d.pictures, picture), texels+len(picture.Pix)/4
		if err := shape.CheckCount("texels", texels, 0, maxTexels); err != nil {
			return err
		}
	}
	return nil
}

func readPicture(file, texture []byte) (*image.NRGBA, error) {
	const masked = 0x40
	picture := raster.Indexed{Width: field.Int32(texture, 68), Height: field.Int32(texture, 72)}
	if err := raster.CheckSize(picture.Width, picture.Height, len(file)); err != nil {
		return nil, err
	}
	area := picture.Width * picture.Height
	data, err := field.Table(file, "bytes", field.Int32(texture, 76), area+paletteSize, 1)
	if err != nil {
		return nil, err
	}
	picture.Pix, picture.Palette = data[:area], (*raster.Palette)(palette.Read(data[area:]))
	if field.Int32(texture, 64)&masked != 0 {
		return picture.ExpandWithHoles(picture.Palette), nil
	}
	return picture.Expand(picture.Palette), nil
}

func (d *decoder) readBodyParts() error {
	parts, err := table(d.data, "body parts", d.data[204:], bodyPartSize, shape.MaxMeshes)
	if err != nil {
		return err
	}
	for part := range slices.Chunk(parts, bodyPartSize) {
		body, err := field.Table(d.data, "bodies", field.Int32(part, 72), min(field.Int32(part, 64), 1), bodySize)
		if err == nil && body != nil {
			err = d.readBody(body)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// vectors is a body's positions or normals, with the bone of each.
type vectors struct{ bones, values []byte }

func (d *decoder) readVectors(what string, fields []byte) (vectors, error) {
	count := field.Int32(fields, 0)
	bones, bonesErr := field.Table(d.data, what, field.Int32(fields, 4), count, 1)
	values, valuesErr := field.Table(d.data, what, field.Int32(fields, 8), count, 12)
	if len(bones) > 0 && int(slices.Max(bones)) >= len(d.bones)/boneSize {
		return vectors{}, fmt.Errorf("its %s name bone %d of %d", what, slices.Max(bones), len(d.bones)/boneSize)
	}
	return vectors{bones, values}, cmp.Or(bonesErr, valuesErr)
}

func (d *decoder) readBody(body []byte) error {
	meshes, meshesErr := table(d.data, "meshes", body[72:], meshSize, shape.MaxMeshes-len(d.model.Meshes))
	positions, positionsErr := d.readVectors("vertices", body[80:])
	normals, normalsErr := d.readVectors("normals", body[92:])
	if err := cmp.Or(meshesErr, positionsErr, normalsErr); err != nil {
		return err
	}
	for record := range slices.Chunk(meshes, meshSize) {
		b := meshBuilder{positions: positions, normals: normals, numbers: map[[cornerSize]byte]uint32{}}
		b.Name = field.Name(body[:64])
		if err := d.dress(&b.Mesh, field.Int32(record, 8)); err != nil {
			return err
		}
		if err := d.readStrips(&b, field.Int32(record, 4)); err != nil {
			return err
		}
		d.model.Meshes, d.vertices = append(d.model.Meshes, b.Mesh), append(d.vertices, b.vertices)
	}
	return nil
}

func (d *decoder) dress(mesh *shape.Mesh, slot int) error {
	for _, family := range d.families {
		if slot < 0 || slot >= len(family)/2 || field.Uint16(family, 2*slot) >= len(d.pictures) {
			return fmt.Errorf("a mesh wears skin %d, which has no texture", slot)
		}
		mesh.Pictures = append(mesh.Pictures, d.pictures[field.Uint16(family, 2*slot)])
	}
	return nil
}

// readStrips follows a list of strips, and of fans, whose counts are negative.
func (d *decoder) readStrips(b *meshBuilder, offset int) error {
	for {
		header, err := field.Table(d.data, "strips", offset, 1, 2)
		if err != nil || field.Int16(header, 0) == 0 {
			return err
		}
		count := field.Int16(header, 0)
		corners, err := field.Table(d.data, "corners", offset+2, max(count, -count), cornerSize)
		d.triangles += max(count, -count)
		if err := cmp.Or(err, shape.CheckCount("triangles", d.triangles, 0, shape.MaxTriangles)); err != nil {
			return err
		}
		if err := b.addStrip(corners, count < 0); err != nil {
			return err
		}
		offset += 2 + len(corners)
	}
}

type meshBuilder struct {
	shape.Mesh
	positions, normals vectors
	vertices           []vertex
	numbers            map[[cornerSize]byte]uint32
}

func (b *meshBuilder) addStrip(corners []byte, isFan bool) error {
	var strip []uint32
	for corner := range slices.Chunk(corners, cornerSize) {
		number, err := b.number(corner)
		if err != nil {
			return err
		}
		strip = append(strip, number)
	}
	for i := 2; i < len(strip); i++ { // stored clockwise
		switch {
		case isFan:
			b.Indices = append(b.Indices, strip[0], strip[i], strip[i-1])
		case i%2 == 0:
			b.Indices = append(b.Indices, strip[i-2], strip[i], strip[i-1])
		default:
			b.Indices = append(b.Indices, strip[i-2], strip[i-1], strip[i])
		}
	}
	return nil
}

func (b *meshBuilder) number(corner []byte) (uint32, error) {
	key := [cornerSize]byte(corner)
	if number, known := b.numbers[key]; known {
		return number, nil
	}
	position, normal := field.Uint16(corner, 0), field.Uint16(corner, 2)
	if position >= len(b.positions.bones) || normal >= len(b.normals.bones) {
		return 0, fmt.Errorf("a triangle names vertex %d of %d and normal %d of %d", position, len(b.positions.bones), normal, len(b.normals.bones))
	}
	size := b.Pictures[0].Rect.Size()
	b.numbers[key] = uint32(len(b.UVs))
	b.UVs = append(b.UVs, mgl32.Vec2{float32(field.Int16(corner, 4)) / float32(size.X), float32(field.Int16(corner, 6)) / float32(size.Y)})
	b.vertices = append(b.vertices, vertex{
		position: field.Vec3(b.positions.values, 12*position), bone: b.positions.bones[position],
		normal: field.Vec3(b.normals.values, 12*normal), normalBone: b.normals.bones[normal],
	})
	return b.numbers[key], nil
}
