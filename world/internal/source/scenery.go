package source

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// Embedded looks up the lumps that a level keeps undecoded, since only a mesh needs them.
type Embedded func(name string) []byte

const detailPropsName = "detailprops"

// embedScenery keeps each lump under a name that ends in its version.
func (d *decoder) embedScenery() {
	lights, ambient, index := worldLightLump, ambientLump, ambientIndexLump
	if !d.has(lights) {
		lights = hdrWorldLightLump
	}
	if !d.has(lightLump) && d.has(hdrAmbientLump) {
		ambient, index = hdrAmbientLump, hdrAmbientIndexLump
	}
	d.embed("worldlights", lights)
	d.embed("leaves", leafLump)
	d.embed("ambient", ambient)
	d.embed("ambientindex", index)
	d.embed("overlays", overlayLump)
}

func (d *decoder) embed(name string, id lumpID) {
	if d.file.Err != nil || !d.has(id) {
		return
	}
	lump := d.lump(id)
	if d.file.Err != nil {
		d.Warnf("ignoring the %s: %v", id.name, d.file.Err)
		d.file.Err = nil
		return
	}
	d.Embedded[fmt.Sprintf("%s.%d", name, d.directory[id.index].version)] = slices.Clone(lump.Data)
}

// records decodes as many as the lump holds whole.
func records[T any](lump []byte, size int, read func(*bsp.Reader) T) []T {
	return bsp.Records(&bsp.File{}, bsp.Lump{Data: lump[:len(lump)/size*size]}, size, read)
}

// LeafAreas returns each leaf's area as the compiler numbered them. Walls are in area 0.
func (e Embedded) LeafAreas() []int32 {
	read := func(r *bsp.Reader) int32 {
		const areaBits = 0x1ff
		r.Skip(6)
		return r.Uint16() & areaBits
	}
	return append(records(e("leaves.0"), oldLeafSize, read), records(e("leaves.1"), leafSize, read)...)
}

// DetailProps returns how many tufts of grass and the like the compiler scattered.
func (e Embedded) DetailProps() int {
	const nameSize, spriteSize, recordSize = 128, 32, 52
	r := bsp.NewReader(e(detailPropsName))
	r.Skip(nameSize * int(r.Int32()))
	r.Skip(spriteSize * int(r.Int32()))
	return max(0, min(int(r.Int32()), r.Len()/recordSize))
}

// Overlay is a picture that the mapper laid over some faces.
type Overlay struct {
	Surface int32
	Faces   []int32 // not checked
	Order   int     // higher ones lie on top
	Normal  mgl32.Vec3
	Corners [4]mgl32.Vec3
	UVs     [4]mgl32.Vec2
}

// Overlays leaves out those whose numbers are out of range.
func (e Embedded) Overlays() []Overlay {
	return slices.DeleteFunc(records(e("overlays.0"), 352, readOverlay), func(o Overlay) bool {
		return !bsp.InRange(o.Normal) || !bsp.InRange(o.UVs[0].Vec3(0)) || !bsp.InRange(o.UVs[2].Vec3(0)) ||
			slices.ContainsFunc(o.Corners[:], func(p mgl32.Vec3) bool { return !bsp.InRange(p) })
	})
}

func readOverlay(r *bsp.Reader) (o Overlay) {
	const mostFaces, countBits = 64, 14
	r.Skip(4) // its number
	o.Surface = r.Uint16()
	packed := int(r.Uint16())
	o.Order = packed >> countBits
	for i := range mostFaces {
		if face := r.Int32(); i < packed&(1<<countBits-1) {
			o.Faces = append(o.Faces, face)
		}
	}
	u, v := r.Vec2(), r.Vec2()
	o.UVs = [4]mgl32.Vec2{{u[0], v[0]}, {u[0], v[1]}, {u[1], v[1]}, {u[1], v[0]}}

	// The corners are flat. Their third numbers hold the first axis, and whether the second is mirrored.
	points := [4]mgl32.Vec3{r.Vec3(), r.Vec3(), r.Vec3(), r.Vec3()}
	origin := r.Vec3()
	o.Normal = r.Vec3()
	across := mgl32.Vec3{points[0][2], points[1][2], points[2][2]}
	along := o.Normal.Cross(across)
	if points[3][2] == 1 {
		along = along.Mul(-1)
	}
	for i, p := range points {
		o.Corners[i] = origin.Add(across.Mul(p[0])).Add(along.Mul(p[1]))
	}
	return o
}

// Cube is linear light on surfaces that face +X, -X, +Y, -Y, +Z and -Z. Light of 1 leaves
// a texture as bright as it is.
type Cube [6]mgl32.Vec3

// AmbientSample is the bounced light at a point of a leaf.
type AmbientSample struct {
	Cube
	Place mgl32.Vec3 // from 0 to 1 across the leaf's bounds
}

// Ambient returns each leaf's samples. Old maps have one for each, in or beside the leaf.
func (e Embedded) Ambient() [][]AmbientSample {
	const cubeSize, sampleSize, mostSamples = 24, 28, 64
	one := func(r *bsp.Reader) []AmbientSample { return []AmbientSample{{readCube(r), mgl32.Vec3{0.5, 0.5, 0.5}}} }
	if leaves := e("leaves.0"); leaves != nil {
		return records(leaves, oldLeafSize, func(r *bsp.Reader) []AmbientSample {
			r.Skip(30)
			return one(r)
		})
	}
	if cubes := e("ambient.0"); cubes != nil {
		return records(cubes, cubeSize, one)
	}
	samples := records(e("ambient.1"), sampleSize, func(r *bsp.Reader) AmbientSample {
		return AmbientSample{readCube(r), mgl32.Vec3{float32(r.Byte()), float32(r.Byte()), float32(r.Byte())}.Mul(1.0 / 255)}
	})
	return records(e("ambientindex.0"), 4, func(r *bsp.Reader) []AmbientSample {
		if span := (bsp.Span{Count: min(r.Uint16(), mostSamples), First: r.Uint16()}); span.Within(len(samples)) {
			return bsp.Slice(samples, span)
		}
		return nil
	})
}

func readCube(r *bsp.Reader) (cube Cube) {
	const brightest = 8 // an exponent that keeps sums finite
	for side := range cube {
		rgbe := r.Quad()
		scale := float32(math.Ldexp(1, min(int(int8(rgbe[3])), brightest)))
		cube[side] = mgl32.Vec3{float32(rgbe[0]), float32(rgbe[1]), float32(rgbe[2])}.Mul(scale)
	}
	return cube
}

// VertexLight decodes a VHV file, the light that the compiler found at each vertex of a static
// prop in full detail. As in a lightmap, 128 leaves a texture as bright as it is.
func VertexLight(file []byte) (light [][3]uint8) {
	const version, headerSize, meshSize, colorSize = 2, 40, 28, 4
	r := bsp.NewReader(file)
	found := r.Int32()
	r.Skip(8) // the model's checksum, and flags
	size := r.Int32()
	r.Skip(4) // the vertices of all levels of detail
	meshes := int(r.Int32())
	r.Skip(headerSize - 24)
	if found != version || size != colorSize {
		return nil
	}
	for range min(meshes, r.Len()/meshSize) {
		detail, count, offset := r.Int32(), int(r.Int32()), int(r.Int32())
		r.Skip(meshSize - 12)
		if detail != 0 {
			continue
		}
		if offset < 0 || count < 0 || offset+colorSize*count > len(file) || len(light)+count > len(file)/colorSize {
			return nil
		}
		for bgra := range slices.Chunk(file[offset:][:colorSize*count], colorSize) {
			light = append(light, [3]uint8{bgra[2], bgra[1], bgra[0]})
		}
	}
	return light
}
