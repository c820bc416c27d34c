package world

import "github.com/q2vk/q2vk/world/internal/bsp"

// newLevel puts a checked map into its public form.
func newLevel(family Family, raw *bsp.Map) *Level {
	level := &Level{
		Family:    family,
		Format:    raw.Format,
		Warnings:  raw.Warnings,
		LeafFaces: raw.LeafFaces,
		Clusters:  raw.Visibility.Clusters,
		Areas:     raw.Areas,

		leafBrushes: raw.LeafBrushes,
		geometry:    raw.Geometry,
		visibility:  newVisibility(raw.Visibility),
		portals:     raw.Portals,
		grid:        raw.Grid,
		embedded:    raw.Embedded,
		meanLight:   meanLight(raw.Light),
	}
	level.Planes = convert(raw.Planes, func(p *bsp.Plane) Plane { return Plane(*p) })
	level.Nodes = convert(raw.Nodes, func(n *bsp.Node) Node {
		return Node{n.Plane, [2]Child{Child(n.Children[0]), Child(n.Children[1])}, Box(n.Bounds), Span(n.Faces)}
	})
	level.Leaves = convert(raw.Leaves, func(l *bsp.Leaf) Leaf {
		return Leaf{Contents(l.Contents), l.Cluster, l.Area, Box(l.Bounds), Span(l.Faces), Span(l.Brushes)}
	})
	level.Models = convert(raw.Models, func(m *bsp.Model) Model { return Model{Box(m.Bounds), Child(m.Root), Span(m.Faces)} })
	level.Faces = convert(raw.Faces, func(f *bsp.Face) Face { return Face{f.Surface, Plane(f.Plane), Contents(f.Contents)} })
	level.Surfaces = convert(raw.Surfaces, func(s *bsp.Surface) Surface {
		return Surface{s.Texture, SurfaceFlags(s.Flags), s.Value, s.Next}
	})
	level.Brushes = convert(raw.Brushes, func(b *bsp.Brush) Brush { return Brush{Contents(b.Contents), Span(b.Sides)} })
	level.BrushSides = convert(raw.BrushSides, func(s *bsp.BrushSide) BrushSide { return BrushSide(*s) })
	level.Props = convert(raw.Props, func(p *bsp.Prop) Prop { return Prop(*p) })
	level.hull = newHull(level)
	return level
}

func convert[From, To any](from []From, one func(*From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = one(&from[i])
	}
	return to
}
