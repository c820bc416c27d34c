// Package mdl reads Quake's keyframed models.
package mdl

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
)

// Magic starts every such file.
const Magic = "IDPO"

const (
	version         = 6
	headerSize      = 84
	texCoordSize    = 12
	triangleSize    = 16
	vertexSize      = 4
	frameHeaderSize = 24
	hasHoles        = 1 << 14 // a flag: the last colour is transparent
)

// decoder reads a file whose parts follow one another. Its first error sticks.
type decoder struct {
	data []byte
	at   int
	err  error

	width, height, vertices int
	stored                  []int // the file's vertex for each of the mesh's
}

func (d *decoder) take(what string, count, size int) (table []byte) {
	if d.err == nil {
		table, d.err = field.Table(d.data, what, d.at, count, size)
		d.at += len(table)
	}
	return table
}

func (d *decoder) number(what string) int {
	if table := d.take(what, 1, 4); table != nil {
		return field.Int32(table, 0)
	}
	return 0
}

// Decode returns one mesh. The members of a group of frames or skins count as single ones.
func Decode(data []byte, palette *raster.Palette) (*shape.Model, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for a Quake model's header")
	}
	if found := field.Int32(data, 4); found != version {
		return nil, fmt.Errorf("MDL version %d (%d is read): %w", found, version, errors.ErrUnsupported)
	}
	count := func(i int) int { return field.Int32(data, 48+4*i) }
	d := &decoder{data: data, at: headerSize, width: count(1), height: count(2), vertices: count(3)}
	skins, triangles, frames := count(0), count(4), count(5)
	if err := cmp.Or(
		shape.CheckCount("skins", skins, 1, shape.MaxSkins),
		raster.CheckSize(d.width, d.height, len(data)),
		shape.CheckCount("vertices", d.vertices, 1, shape.MaxPoses),
		shape.CheckCount("triangles", triangles, 1, shape.MaxTriangles),
		shape.CheckCount("frames", frames, 1, shape.MaxFrames),
	); err != nil {
		return nil, err
	}
	model := &shape.Model{Meshes: make([]shape.Mesh, 1)}
	mesh := &model.Meshes[0]
	mesh.Pictures = d.skins(skins, palette)
	d.surface(mesh, triangles)
	for range frames {
		d.frameGroup(model)
	}
	if d.err != nil {
		return nil, d.err
	}
	mesh.ComputeNormals()
	return model, model.Check()
}

func (d *decoder) skins(groups int, palette *raster.Palette) (pictures []*image.NRGBA) {
	for range groups {
		members := 1
		if d.number("kinds of skin") != 0 {
			members = d.number("sizes of a group")
			d.take("times", members, 4)
		}
		for pix := range slices.Chunk(d.take("skins", members, d.width*d.height), d.width*d.height) {
			d.err = cmp.Or(d.err, shape.CheckCount("skins", len(pictures)+1, 1, shape.MaxSkins))
			if d.err != nil {
				return nil
			}
			skin := raster.Indexed{Width: d.width, Height: d.height, Pix: slices.Clone(pix)}
			if field.Int32(d.data, 76)&hasHoles != 0 {
				pictures = append(pictures, skin.ExpandWithHoles(palette))
				continue
			}
			skin.FillBackdrop()
			pictures = append(pictures, skin.Expand(palette))
		}
	}
	return pictures
}

// surface splits each vertex on the seam between the skin's front half and its back half.
func (d *decoder) surface(mesh *shape.Mesh, count int) {
	texCoords := d.take("texture coordinates", d.vertices, texCoordSize)
	numbers := map[[2]int]uint32{}
	for triangle := range slices.Chunk(d.take("triangles", count, triangleSize), triangleSize) {
		for _, corner := range [3]int{0, 2, 1} { // stored clockwise
			vertex := field.Int32(triangle, 4+4*corner)
			if vertex < 0 || vertex >= d.vertices {
				d.err = fmt.Errorf("triangle %d names vertex %d of %d", len(mesh.Indices)/3, vertex, d.vertices)
				return
			}
			record := texCoords[vertex*texCoordSize:]
			s, t := field.Int32(record, 4), field.Int32(record, 8)
			if onSeam, atBack := field.Int32(record, 0) != 0, field.Int32(triangle, 0) == 0; onSeam && atBack {
				s += d.width / 2
			}
			key := [2]int{vertex, s}
			if _, known := numbers[key]; !known {
				numbers[key], d.stored = uint32(len(d.stored)), append(d.stored, vertex)
				mesh.UVs = append(mesh.UVs, mgl32.Vec2{(float32(s) + 0.5) / float32(d.width), (float32(t) + 0.5) / float32(d.height)})
			}
			mesh.Indices = append(mesh.Indices, numbers[key])
		}
	}
}

func (d *decoder) frameGroup(model *shape.Model) {
	members := 1
	if d.number("kinds of frame") != 0 {
		members = d.number("sizes of a group")
		d.take("bounds", 2, vertexSize)
		d.take("times", members, 4)
	}
	frames, size := len(model.Frames)+members, frameHeaderSize+d.vertices*vertexSize
	d.err = cmp.Or(d.err,
		shape.CheckCount("frames", frames, 1, shape.MaxFrames),
		shape.CheckCount("vertices in all frames", frames*len(d.stored), 0, shape.MaxPoses))
	mesh, scale, origin := &model.Meshes[0], field.Vec3(d.data, 8), field.Vec3(d.data, 20)
	for frame := range slices.Chunk(d.take("frames", members, size), size) {
		model.Frames = append(model.Frames, field.Name(frame[8:frameHeaderSize]))
		for _, vertex := range d.stored {
			v := frame[frameHeaderSize+vertex*vertexSize:]
			mesh.Positions = append(mesh.Positions, origin.Add(mgl32.Vec3{float32(v[0]) * scale[0], float32(v[1]) * scale[1], float32(v[2]) * scale[2]}))
		}
	}
}
