// Package quake2 decodes Quake 2 maps: IBSP 38, and QBSP, which widens its indices.
package quake2

import (
	"bytes"
	"slices"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// Version is the number that follows the magic.
const Version = 38

type decoder struct {
	bsp.Map
	file  *bsp.File
	lumps map[string]bsp.Lump
}

// Decode reads a file that begins with IBSP or QBSP.
func Decode(data []byte) (*bsp.Map, error) {
	d := &decoder{file: &bsp.File{Data: data, Wide: bytes.HasPrefix(data, []byte("QBSP"))}}
	d.Format = "Quake 2 (IBSP 38)"
	if d.file.Wide {
		d.Format = "Quake 2 (QBSP)"
	}
	d.lumps = d.file.Directory(8,
		"entities", "planes", "vertices", "visibility", "nodes", "texinfo", "faces", "lighting", "leaves", "leaf faces",
		"leaf brushes", "edges", "face edges", "models", "brushes", "brush sides", "pop", "areas", "area portals")
	d.Entities = string(d.lumps["entities"].Data)
	d.readTree()
	d.readBrushes()
	d.readSurfaces()
	d.readPolygons()
	d.readAreas()
	if d.file.Err != nil {
		return nil, d.file.Err
	}
	if err := d.CheckPolygons(); err != nil {
		return nil, err
	}
	d.ReadVisibility(d.lumps["visibility"].Data)
	d.readLight()
	return &d.Map, nil
}

func (d *decoder) readTree() {
	f := d.file
	d.Planes = bsp.Records(f, d.lumps["planes"], 20, bsp.ReadPlane)
	d.Nodes = bsp.Records(f, d.lumps["nodes"], f.Size(28, 44), func(r *bsp.Reader) bsp.Node {
		return bsp.Node{Plane: r.Int32(), Children: [2]int32{r.Int32(), r.Int32()}, Bounds: r.Bounds(), Faces: r.IndexSpan()}
	})
	d.Leaves = bsp.Records(f, d.lumps["leaves"], f.Size(28, 52), func(r *bsp.Reader) bsp.Leaf {
		return bsp.Leaf{
			Contents: r.Uint32(), Cluster: r.OptionalIndex(), Area: r.Index(),
			Bounds: r.Bounds(), Faces: r.IndexSpan(), Brushes: r.IndexSpan(),
		}
	})
	d.LeafFaces = bsp.Records(f, d.lumps["leaf faces"], f.Size(2, 4), (*bsp.Reader).Index)
	d.Models = bsp.Records(f, d.lumps["models"], 48, bsp.ReadModel)
}

func (d *decoder) readBrushes() {
	f := d.file
	d.LeafBrushes = bsp.Records(f, d.lumps["leaf brushes"], f.Size(2, 4), (*bsp.Reader).Index)
	d.Brushes = bsp.Records(f, d.lumps["brushes"], 12, func(r *bsp.Reader) bsp.Brush {
		return bsp.Brush{Sides: r.Span(), Contents: r.Uint32()}
	})
	d.BrushSides = bsp.Records(f, d.lumps["brush sides"], f.Size(4, 8), func(r *bsp.Reader) bsp.BrushSide {
		return bsp.BrushSide{Plane: r.Index(), Surface: r.OptionalIndex()}
	})
}

func (d *decoder) readSurfaces() {
	const size = 76
	d.Projections = bsp.Records(d.file, d.lumps["texinfo"], size, (*bsp.Reader).Projection)
	names := make(map[string]string) // thousands of records share a few dozen
	d.Surfaces = bsp.Records(d.file, d.lumps["texinfo"], size, func(r *bsp.Reader) bsp.Surface {
		r.Skip(32)
		surface := bsp.Surface{Flags: r.Uint32(), Value: r.Int32()}
		name := bsp.UpToNUL(r.Bytes(32))
		surface.Texture = names[string(name)]
		if surface.Texture == "" {
			surface.Texture = string(name)
			names[surface.Texture] = surface.Texture
		}
		surface.Next = r.Int32()
		if surface.Next <= 0 {
			surface.Next = -1
		}
		return surface
	})
}

func (d *decoder) readPolygons() {
	d.Points = bsp.Records(d.file, d.lumps["vertices"], 12, (*bsp.Reader).Vec3)
	d.Corners = bsp.Corners(d.file, d.lumps["edges"], d.lumps["face edges"])
	d.Faces = bsp.QuakeFaces(d.file, d.lumps["faces"], d.Planes)
}

func (d *decoder) readAreas() {
	areas := bsp.Records(d.file, d.lumps["areas"], 8, func(r *bsp.Reader) bsp.Span {
		return bsp.Span{Count: r.Int32(), First: r.Int32()}
	})
	portals := bsp.Records(d.file, d.lumps["area portals"], 8, func(r *bsp.Reader) bsp.Portal {
		return bsp.Portal{Number: r.Int32(), To: r.Int32()}
	})
	d.Areas = len(areas)
	for area, span := range areas {
		if span.Count == 0 {
			continue
		}
		if !span.Within(len(portals)) {
			d.file.Failf("area %d names %d portals from number %d, and there are %d", area, span.Count, span.First, len(portals))
			return
		}
		if len(d.Portals)+int(span.Count) > 2*bsp.MaxPortals {
			d.file.Failf("the areas pass the limit of %d portals", bsp.MaxPortals)
			return
		}
		for _, portal := range bsp.Slice(portals, span) {
			portal.From = int32(area)
			d.Portals = append(d.Portals, portal)
		}
	}
}

func (d *decoder) readLight() {
	d.Light = slices.Clone(d.lumps["lighting"].Data)
	unlit := uint32(bsp.SurfaceSky)
	// id's renderer lights neither liquids nor glass. Maps with decoupled lightmaps
	// are made for engines that do.
	if decoupled := d.ReadLight(d.Extensions(d.file), 1); !decoupled {
		unlit |= bsp.SurfaceWarp | bsp.SurfaceTrans33 | bsp.SurfaceTrans66
	}
	for i := range d.Faces {
		if face := &d.Faces[i]; d.Surfaces[face.Surface].Flags&unlit != 0 {
			face.Light = bsp.Lightmap{}
		}
	}
}
