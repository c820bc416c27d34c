// Package source decodes the maps of Valve's Source engine, and builds their
// displacements.
package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// The range of the number that follows the magic.
const (
	OldestVersion = 19
	NewestVersion = 21
)

// PakName is the name under which a map's own files are embedded.
const PakName = "pakfile.zip"

type decoder struct {
	bsp.Map
	file      *bsp.File
	directory [lumpCount]entry
	unpacked  int64

	texinfos      []texinfo
	displacements []int32 // for each face, or -1
}

// texinfo is what lightmaps need to know of a surface.
type texinfo struct {
	light  bsp.Projection
	bumped bool
}

// Decode reads a file that begins with VBSP.
func Decode(data []byte) (*bsp.Map, error) {
	d := &decoder{file: &bsp.File{Data: data}}
	d.Format = fmt.Sprintf("Source (VBSP %d)", data[4])
	d.readDirectory()
	d.Entities = string(d.lump(entityLump).Data)
	d.readTree()
	d.readBrushes()
	d.readSurfaces()
	d.readFaces()
	d.ReadVisibility(d.lump(visibilityLump).Data)
	d.Embedded = map[string][]byte{PakName: slices.Clone(d.lump(pakLump).Data)}
	d.embedScenery()
	if err := d.readProps(); err != nil {
		d.Props = nil
		d.Warnf("ignoring the static props: %v", err)
	}
	for _, step := range []func() error{d.failure, d.CheckPolygons, d.CheckLeaves, d.CheckTrees, d.displace} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	d.OneArea()
	return &d.Map, nil
}

func (d *decoder) failure() error { return d.file.Err }

func contentsOf(bits uint32) uint32 {
	const same, grate = bsp.Solid | bsp.Window | bsp.Slime | bsp.Water | bsp.PlayerClip | bsp.MonsterClip | bsp.Ladder, 0x8
	if bits&grate != 0 {
		bits |= bsp.Window
	}
	return bits & same
}

func (d *decoder) readTree() {
	d.Planes = bsp.Records(d.file, d.lump(planeLump), 20, bsp.ReadPlane)
	d.Nodes = bsp.Records(d.file, d.lump(nodeLump), 32, func(r *bsp.Reader) bsp.Node {
		return bsp.Node{Plane: r.Int32(), Children: [2]int32{r.Int32(), r.Int32()}, Bounds: r.Bounds(), Faces: r.IndexSpan()}
	})
	size := leafSize
	if d.directory[leafLump.index].version == 0 {
		size = oldLeafSize
	}
	d.Leaves = bsp.Records(d.file, d.lump(leafLump), size, func(r *bsp.Reader) bsp.Leaf {
		return bsp.Leaf{
			Contents: contentsOf(r.Uint32()), Cluster: r.OptionalIndex(), Area: r.Index(),
			Bounds: r.Bounds(), Faces: r.IndexSpan(), Brushes: r.IndexSpan(),
		}
	})
	d.LeafFaces = bsp.Records(d.file, d.lump(leafFaceLump), 2, (*bsp.Reader).Index)
	d.Models = bsp.Records(d.file, d.lump(modelLump), 48, bsp.ReadModel)
}

func (d *decoder) readBrushes() {
	d.LeafBrushes = bsp.Records(d.file, d.lump(leafBrushLump), 2, (*bsp.Reader).Index)
	d.Brushes = bsp.Records(d.file, d.lump(brushLump), 12, func(r *bsp.Reader) bsp.Brush {
		return bsp.Brush{Sides: r.Span(), Contents: contentsOf(r.Uint32())}
	})
	d.BrushSides = bsp.Records(d.file, d.lump(brushSideLump), 8, func(r *bsp.Reader) bsp.BrushSide {
		return bsp.BrushSide{Plane: r.Index(), Surface: r.OptionalIndex()}
	})
}

type texture struct {
	name string
	size [2]float32
}

func (d *decoder) readTextures() []texture {
	const longestName = 260
	names, starts := d.lump(nameLump).Data, bsp.Records(d.file, d.lump(nameTableLump), 4, (*bsp.Reader).Int32)
	return bsp.Records(d.file, d.lump(textureLump), 32, func(r *bsp.Reader) texture {
		r.Skip(12) // its mean colour
		index := r.Int32()
		if index < 0 || int(index) >= len(starts) || starts[index] < 0 || int(starts[index]) > len(names) {
			d.file.Failf("a texture has name %d, which is not among the %d names", index, len(starts))
			return texture{}
		}
		name := names[starts[index]:]
		name = bsp.UpToNUL(name[:min(len(name), longestName)])
		side := func() float32 {
			if side := r.Int32(); side > 0 {
				return float32(side)
			}
			return 128 // the compiler did not find the material
		}
		return texture{strings.ToLower(strings.ReplaceAll(string(name), `\`, "/")), [2]float32{side(), side()}}
	})
}

// readSurfaces adds one more at the end, for faces that name none.
func (d *decoder) readSurfaces() {
	const bumpedLight = 0x800
	textures := d.readTextures()
	d.Surfaces = bsp.Records(d.file, d.lump(texinfoLump), 72, func(r *bsp.Reader) bsp.Surface {
		projection, light, flags, index := r.Projection(), r.Projection(), r.Uint32(), r.Int32()
		surface := bsp.Surface{Flags: bsp.SurfaceNoDraw, Next: -1}
		if index >= 0 && int(index) < len(textures) {
			texture := &textures[index]
			surface.Texture, surface.Flags = texture.name, flagsOf(flags)
			projection = bsp.Projection{projection[0].Mul(1 / texture.size[0]), projection[1].Mul(1 / texture.size[1])}
		}
		d.Projections, d.texinfos = append(d.Projections, projection), append(d.texinfos, texinfo{light, flags&bumpedLight != 0})
		return surface
	})
	d.Surfaces = append(d.Surfaces, bsp.Surface{Flags: bsp.SurfaceNoDraw, Next: -1})
	d.Projections, d.texinfos = append(d.Projections, bsp.Projection{}), append(d.texinfos, texinfo{})
}

func flagsOf(bits uint32) uint32 {
	const sky2D, trigger = 0x2, 0x40
	flags := bits & (bsp.SurfaceLight | bsp.SurfaceSky | bsp.SurfaceWarp | bsp.SurfaceNoDraw | bsp.SurfaceHint | bsp.SurfaceSkip)
	if bits&sky2D != 0 {
		flags |= bsp.SurfaceSky
	}
	if bits&trigger != 0 {
		flags |= bsp.SurfaceNoDraw
	}
	return flags
}
