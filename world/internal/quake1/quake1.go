// Package quake1 decodes the maps of Quake (BSP29, and BSP2, which widens its
// indices) and of Half-Life (BSP30).
package quake1

import (
	"bytes"
	"slices"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// How the files begin.
const (
	Magic29       = "\x1d\x00\x00\x00"
	MagicBSP2     = "BSP2"
	Magic2PSB     = "2PSB" // an early BSP2 that kept 16-bit bounds
	MagicHalfLife = "\x1e\x00\x00\x00"
)

type decoder struct {
	bsp.Map
	magic string
	file  *bsp.File
	lumps map[string]bsp.Lump

	textureSizes [][2]float32 // for each texinfo
}

// Decode reads a map. lit is the ".lit" file beside it, or nil.
func Decode(data, lit []byte) (*bsp.Map, error) {
	d := &decoder{magic: string(data[:4]), file: &bsp.File{Data: data}}
	switch d.magic {
	case Magic29:
		d.Format = "Quake (BSP29)"
	case MagicHalfLife:
		d.Format = "Half-Life (BSP30)"
	default:
		d.Format, d.file.Wide = "Quake (BSP2)", true
	}
	d.lumps = d.file.Directory(4,
		"entities", "planes", "textures", "vertices", "visibility", "nodes", "texinfo", "faces", "lighting",
		"clip nodes", "leaves", "leaf faces", "edges", "face edges", "models")
	// Blue Shift swaps the first two.
	if entities, planes := d.lumps["entities"], d.lumps["planes"]; isText(planes.Data) && !isText(entities.Data) {
		d.lumps["entities"], d.lumps["planes"] = planes, entities
	}
	d.Entities = string(d.lumps["entities"].Data)
	d.readTree()
	d.Points = bsp.Records(d.file, d.lumps["vertices"], 12, (*bsp.Reader).Vec3)
	d.Corners = bsp.Corners(d.file, d.lumps["edges"], d.lumps["face edges"])
	d.Faces = bsp.QuakeFaces(d.file, d.lumps["faces"], d.Planes)
	d.readSurfaces()
	if d.file.Err != nil {
		return nil, d.file.Err
	}
	for _, check := range []func() error{d.CheckPolygons, d.CheckLeaves, d.CheckTrees} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	d.recogniseUnnamed()
	d.readLight(lit)
	d.measureInRepeats()
	d.makeBrushes()
	d.OneArea()
	return &d.Map, nil
}

func isText(lump []byte) bool { return bytes.Contains(bsp.UpToNUL(lump), []byte(`"classname"`)) }

func (d *decoder) readTree() {
	f := d.file
	bounds, nodeSize, leafSize := (*bsp.Reader).Bounds, f.Size(24, 44), f.Size(28, 44)
	if d.magic == Magic2PSB {
		bounds, nodeSize, leafSize = (*bsp.Reader).ShortBox, 32, 32
	}
	nodes := int32(len(d.lumps["nodes"].Data) / nodeSize)
	child := func(r *bsp.Reader) int32 {
		// Large BSP29 maps use all 16 bits, with leaves counted down from the top.
		index := r.Index()
		if !f.Wide && index >= nodes {
			index -= 1 << 16
		}
		return index
	}
	d.Planes = bsp.Records(f, d.lumps["planes"], 20, bsp.ReadPlane)
	d.Nodes = bsp.Records(f, d.lumps["nodes"], nodeSize, func(r *bsp.Reader) bsp.Node {
		return bsp.Node{Plane: r.Int32(), Children: [2]int32{child(r), child(r)}, Bounds: bounds(r), Faces: r.IndexSpan()}
	})
	var rows []int32
	d.Leaves = bsp.Records(f, d.lumps["leaves"], leafSize, func(r *bsp.Reader) bsp.Leaf {
		contents := contentsOf(r.Int32())
		rows = append(rows, r.Int32())
		return bsp.Leaf{Contents: contents, Cluster: -1, Bounds: bounds(r), Faces: r.IndexSpan()}
	})
	d.LeafFaces = bsp.Records(f, d.lumps["leaf faces"], f.Size(2, 4), (*bsp.Reader).Index)

	var visibleLeaves []int32
	d.Models = bsp.Records(f, d.lumps["models"], 64, func(r *bsp.Reader) bsp.Model {
		model := bsp.Model{Bounds: r.Box()}
		r.Skip(12) // an origin that no engine uses
		model.Root = r.Int32()
		r.Skip(12) // the roots of the trees for boxes
		visibleLeaves = append(visibleLeaves, r.Int32())
		model.Faces = r.Span()
		return model
	})
	if len(d.Models) > 0 && len(rows) > 0 {
		d.readVisibility(rows[1:], int(visibleLeaves[0]))
	}
}

// readVisibility makes a cluster of each of the world's leaves but leaf 0, which
// stands for every wall.
func (d *decoder) readVisibility(rows []int32, clusters int) {
	lump := d.lumps["visibility"].Data
	clusters = min(clusters, len(rows))
	if clusters <= 0 || len(lump) == 0 {
		return
	}
	d.Visibility = bsp.Visibility{Clusters: clusters, Data: slices.Clone(lump), Seeing: rows[:clusters]}
	for cluster := range clusters {
		d.Leaves[cluster+1].Cluster = int32(cluster)
	}
}

func contentsOf(number int32) uint32 {
	const solid, water, slime, lava, sky, firstCurrent, lastCurrent = -2, -3, -4, -5, -6, -9, -14
	switch {
	case number == solid || number == sky:
		return bsp.Solid
	case number == water || number <= firstCurrent && number >= lastCurrent:
		return bsp.Water
	case number == slime:
		return bsp.Slime
	case number == lava:
		return bsp.Lava
	}
	return 0
}

func (d *decoder) readLight(lit []byte) {
	lump, extensions := d.lumps["lighting"].Data, d.Extensions(d.file)
	if d.magic == MagicHalfLife {
		d.Light = slices.Clone(lump)
		d.ReadLight(extensions, 1)
	} else {
		d.Light = d.colorLight(lump, lit, extensions["RGBLIGHTING"])
		d.ReadLight(extensions, 3)
	}
	for i := range d.Faces {
		face := &d.Faces[i]
		switch flags := d.Surfaces[face.Surface].Flags; {
		case flags&(bsp.SurfaceSky|surfaceUnlit) != 0:
			face.Light = bsp.Lightmap{}
		case face.Light.Width == 0 && flags&bsp.SurfaceWarp == 0:
			face.Light = bsp.Black() // compilers store nothing for a face in the dark
		}
	}
	for i := range d.Surfaces {
		d.Surfaces[i].Flags &^= surfaceUnlit
	}
}

// colorLight returns the best light there is, with three bytes to a luxel.
func (d *decoder) colorLight(grey, lit, extension []byte) []byte {
	if lit != nil {
		colors, known := bytes.CutPrefix(lit, []byte("QLIT\x01\x00\x00\x00"))
		if known && len(colors) == 3*len(grey) {
			return colors
		}
		d.Warnf("ignoring the .lit file: it is not QLIT version 1, or was made for another compile of the map")
	}
	if len(extension) > 0 && len(extension) >= 3*len(grey) {
		return slices.Clone(extension)
	}
	light := make([]byte, 3*min(len(grey), 4*bsp.MaxLuxels))
	for i := range light {
		light[i] = grey[i/3]
	}
	return light
}
