// Package quake3 decodes Quake 3 maps, and tessellates their curved patches.
package quake3

import (
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// The numbers that follow the magic. Quake Live only adds a lump at the end.
const (
	Version     = 46
	LiveVersion = 47
)

type decoder struct {
	bsp.Map
	file  *bsp.File
	lumps map[string]bsp.Lump

	contents []uint32 // of each shader
	pages    []page
}

// Decode reads a map. external returns a page of light that is kept outside the
// file, or nil.
func Decode(data []byte, external func(page int) *image.NRGBA) (*bsp.Map, error) {
	d := &decoder{file: &bsp.File{Data: data}}
	d.Format = "Quake 3 (IBSP 46)"
	if data[4] == LiveVersion {
		d.Format = "Quake 3 (IBSP 47)"
	}
	d.lumps = d.file.Directory(8,
		"entities", "shaders", "planes", "nodes", "leaves", "leaf faces", "leaf brushes", "models", "brushes",
		"brush sides", "vertices", "indices", "fogs", "faces", "lightmaps", "light grid", "visibility")
	d.Entities = string(d.lumps["entities"].Data)
	d.readShaders()
	d.readBrushes()
	d.readTree()
	d.readModels()
	d.readPages(external)
	d.readGrid()
	d.readFaces()
	d.readVisibility()
	if d.file.Err != nil {
		return nil, d.file.Err
	}
	d.OneArea()
	return &d.Map, nil
}

func (d *decoder) readShaders() {
	// These have the same bits as in Quake 2.
	const (
		flags    = bsp.SurfaceSlick | bsp.SurfaceSky | bsp.SurfaceNoDraw | bsp.SurfaceHint | bsp.SurfaceSkip
		contents = bsp.Solid | bsp.Lava | bsp.Slime | bsp.Water | bsp.Mist | bsp.PlayerClip | bsp.MonsterClip
	)
	d.Surfaces = bsp.Records(d.file, d.lumps["shaders"], 72, func(r *bsp.Reader) bsp.Surface {
		surface := bsp.Surface{Texture: strings.ReplaceAll(r.Name(64), `\`, "/"), Flags: r.Uint32() & flags, Next: -1}
		d.contents = append(d.contents, r.Uint32()&contents)
		return surface
	})
}

func (d *decoder) readBrushes() {
	d.LeafBrushes = bsp.Records(d.file, d.lumps["leaf brushes"], 4, (*bsp.Reader).Int32)
	d.Brushes = bsp.Records(d.file, d.lumps["brushes"], 12, func(r *bsp.Reader) bsp.Brush {
		brush, shader := bsp.Brush{Sides: r.Span()}, r.Int32()
		if shader < 0 || int(shader) >= len(d.contents) {
			d.file.Failf("a brush names shader %d of %d", shader, len(d.contents))
			return brush
		}
		brush.Contents = d.contents[shader]
		return brush
	})
	d.BrushSides = bsp.Records(d.file, d.lumps["brush sides"], 8, func(r *bsp.Reader) bsp.BrushSide {
		return bsp.BrushSide{Plane: r.Int32(), Surface: r.Int32()}
	})
}

func readBounds(r *bsp.Reader) bsp.Box {
	corner := func() mgl32.Vec3 { return mgl32.Vec3{float32(r.Int32()), float32(r.Int32()), float32(r.Int32())} }
	return bsp.Box{Mins: corner(), Maxs: corner()}
}

func (d *decoder) readTree() {
	d.Planes = bsp.Records(d.file, d.lumps["planes"], 16, bsp.ReadPlane)
	d.Nodes = bsp.Records(d.file, d.lumps["nodes"], 36, func(r *bsp.Reader) bsp.Node {
		return bsp.Node{Plane: r.Int32(), Children: [2]int32{r.Int32(), r.Int32()}, Bounds: readBounds(r)}
	})
	d.Leaves = bsp.Records(d.file, d.lumps["leaves"], 48, func(r *bsp.Reader) bsp.Leaf {
		leaf := bsp.Leaf{Cluster: r.Int32(), Area: r.Int32(), Bounds: readBounds(r), Faces: r.Span(), Brushes: r.Span()}
		if leaf.Cluster < 0 {
			leaf.Contents = bsp.Solid
		}
		return leaf
	})
	d.LeafFaces = bsp.Records(d.file, d.lumps["leaf faces"], 4, (*bsp.Reader).Int32)
}

// readModels gives each brush model, which has no tree, one leaf for its brushes.
func (d *decoder) readModels() {
	all := int32(len(d.LeafBrushes)) // where a list of every brush begins
	for brush := range d.Brushes {
		d.LeafBrushes = append(d.LeafBrushes, int32(brush))
	}
	index := -1
	d.Models = bsp.Records(d.file, d.lumps["models"], 40, func(r *bsp.Reader) bsp.Model {
		model, brushes := bsp.Model{Bounds: r.Box(), Faces: r.Span()}, r.Span()
		index++
		if index == 0 && len(d.Nodes) > 0 {
			return model
		}
		if brushes.Count != 0 && !brushes.Within(len(d.Brushes)) {
			d.file.Failf("model %d names %d brushes from number %d, and there are %d", index, brushes.Count, brushes.First, len(d.Brushes))
		}
		brushes.First += all
		model.Root = ^int32(len(d.Leaves))
		d.Leaves = append(d.Leaves, bsp.Leaf{Cluster: -1, Bounds: model.Bounds, Brushes: brushes})
		return model
	})
}

func (d *decoder) readVisibility() {
	lump := d.lumps["visibility"].Data
	if len(lump) == 0 {
		return
	}
	r := bsp.NewReader(lump)
	clusters, rowSize := r.Int32(), r.Int32()
	if clusters < 1 || 8*int64(rowSize) < int64(clusters) || int64(clusters)*int64(rowSize) > int64(r.Len()) {
		d.Warnf("ignoring the visibility lump: its %d bytes cannot hold %d rows of %d", len(lump), clusters, rowSize)
		return
	}
	rows := make([]int32, clusters)
	for cluster := range clusters {
		rows[cluster] = cluster * rowSize
	}
	d.Visibility = bsp.Visibility{Clusters: int(clusters), Data: slices.Clone(r.Bytes(r.Len())), Seeing: rows, Plain: true}
}
