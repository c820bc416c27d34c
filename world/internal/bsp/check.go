package bsp

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Check makes sure that every index is in range, every tree is a tree and no limit
// is passed. What a map can do without, such as a lightmap, is dropped with a warning.
func (m *Map) Check() error {
	for _, check := range []func() error{
		m.checkPlanes, m.CheckPolygons, m.checkTriangles, m.checkLightmaps, m.CheckLeaves, m.CheckTrees, m.checkAreas,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	for i := range m.Surfaces {
		if !isIndex(m.Surfaces[i].Next, len(m.Surfaces)) {
			m.Surfaces[i].Next = -1
		}
	}
	m.settleClusters()
	return nil
}

func isIndex(i int32, n int) bool { return i >= 0 && int(i) < n }

func badIndex(record string, at int, target string, i int32, n int) error {
	return fmt.Errorf("%s %d names %s %d of %d", record, at, target, i, n)
}

// checkSpan also clears the start of an empty span, which compilers leave undefined.
func checkSpan(record string, at int, targets string, s *Span, n int) error {
	if s.Count == 0 {
		s.First = 0
	}
	if !s.Within(n) {
		return fmt.Errorf("%s %d names %d %s from number %d, and there are %d", record, at, s.Count, targets, s.First, n)
	}
	return nil
}

func checkIndices(record, target string, indices []int32, n int) error {
	for at, i := range indices {
		if !isIndex(i, n) {
			return badIndex(record, at, target, i, n)
		}
	}
	return nil
}

// within is false for NaN.
func within(x, limit float32) bool { return x >= -limit && x <= limit }

// InRange reports whether a position is within MaxCoordinate, and so is not NaN.
func InRange(v mgl32.Vec3) bool {
	return within(v[0], MaxCoordinate) && within(v[1], MaxCoordinate) && within(v[2], MaxCoordinate)
}

// sane replaces bounds that are not numbers, or are absurd, with ones that cull nothing.
func (b *Box) sane() {
	if !InRange(b.Mins) || !InRange(b.Maxs) {
		const far = MaxCoordinate
		*b = Box{mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}}
	}
}

func (m *Map) checkPlanes() error {
	for i, p := range m.Planes {
		if !within(p.Normal.Dot(p.Normal), 4) || !within(p.Dist, 4*MaxCoordinate) {
			return fmt.Errorf("plane %d has the normal %v and the distance %v", i, p.Normal, p.Dist)
		}
	}
	return nil
}

func (m *Map) checkBrushes() error {
	for i := range m.BrushSides {
		side := &m.BrushSides[i]
		if !isIndex(side.Plane, len(m.Planes)) {
			return badIndex("brush side", i, "plane", side.Plane, len(m.Planes))
		}
		if side.Surface != -1 && !isIndex(side.Surface, len(m.Surfaces)) {
			return badIndex("brush side", i, "texinfo", side.Surface, len(m.Surfaces))
		}
	}
	sides := 0
	for i := range m.Brushes {
		if err := checkSpan("brush", i, "sides", &m.Brushes[i].Sides, len(m.BrushSides)); err != nil {
			return err
		}
		sides += int(m.Brushes[i].Sides.Count)
		if sides > MaxReferences {
			return fmt.Errorf("the brushes pass the limit of %d sides", MaxReferences)
		}
	}
	return checkIndices("leaf brush", "brush", m.LeafBrushes, len(m.Brushes))
}

// CheckLeaves is the part of Check that covers leaves and their brushes.
func (m *Map) CheckLeaves() error {
	if err := m.checkBrushes(); err != nil {
		return err
	}
	references := 0
	for i := range m.Leaves {
		leaf := &m.Leaves[i]
		leaf.Bounds.sane()
		if err := checkSpan("leaf", i, "faces", &leaf.Faces, len(m.LeafFaces)); err != nil {
			return err
		}
		if err := checkSpan("leaf", i, "brushes", &leaf.Brushes, len(m.LeafBrushes)); err != nil {
			return err
		}
		references += int(leaf.Faces.Count)
		for _, brush := range Slice(m.LeafBrushes, leaf.Brushes) {
			references += 1 + int(m.Brushes[brush].Sides.Count)
		}
		if references > MaxReferences {
			return fmt.Errorf("the leaves pass the limit of %d references to faces and brush sides", MaxReferences)
		}
	}
	return checkIndices("leaf face", "face", m.LeafFaces, len(m.Faces))
}

// CheckTrees is the part of Check that covers nodes and models. Models may share a
// root, and nodes may share a leaf.
func (m *Map) CheckTrees() error {
	if len(m.Models) == 0 {
		return errors.New("the map has no models")
	}
	hasParent := make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		if err := m.checkNode(i, hasParent); err != nil {
			return err
		}
	}
	faces := 0
	for i := range m.Models {
		model := &m.Models[i]
		model.Bounds.sane()
		if err := checkSpan("model", i, "faces", &model.Faces, len(m.Faces)); err != nil {
			return err
		}
		faces += int(model.Faces.Count)
		if faces > MaxReferences {
			return fmt.Errorf("the models pass the limit of %d references to faces", MaxReferences)
		}
		if err := m.checkChild("model", i, model.Root); err != nil {
			return err
		}
		if model.Root >= 0 && hasParent[model.Root] {
			return fmt.Errorf("model %d starts at node %d, which lies under another node", i, model.Root)
		}
	}
	reached := 0
	for i := range m.Nodes {
		if !hasParent[i] && !m.countShallow(int32(i), MaxTreeDepth, &reached) {
			return fmt.Errorf("the tree at node %d passes the limit of %d levels", i, MaxTreeDepth)
		}
	}
	if reached != len(m.Nodes) {
		return errors.New("some nodes form a loop")
	}
	return nil
}

func (m *Map) checkNode(i int, hasParent []bool) error {
	node := &m.Nodes[i]
	node.Bounds.sane()
	if !isIndex(node.Plane, len(m.Planes)) {
		return badIndex("node", i, "plane", node.Plane, len(m.Planes))
	}
	for _, child := range node.Children {
		if err := m.checkChild("node", i, child); err != nil {
			return err
		}
		if child >= 0 {
			if hasParent[child] {
				return fmt.Errorf("node %d has two parents", child)
			}
			hasParent[child] = true
		}
	}
	return checkSpan("node", i, "faces", &node.Faces, len(m.Faces))
}

func (m *Map) checkChild(record string, at int, child int32) error {
	if child < 0 && int(^child) >= len(m.Leaves) {
		return badIndex(record, at, "leaf", ^child, len(m.Leaves))
	}
	if int(child) >= len(m.Nodes) {
		return badIndex(record, at, "node", child, len(m.Nodes))
	}
	return nil
}

// countShallow adds a tree's nodes to count, and reports whether it has at most so
// many levels.
func (m *Map) countShallow(child int32, levels int, count *int) bool {
	if child < 0 {
		return true
	}
	*count++
	children := m.Nodes[child].Children
	return levels > 0 && m.countShallow(children[0], levels-1, count) && m.countShallow(children[1], levels-1, count)
}

func (m *Map) checkAreas() error {
	m.Areas = max(m.Areas, 1)
	if m.Areas > MaxAreas {
		return fmt.Errorf("%d areas pass the limit of %d", m.Areas, MaxAreas)
	}
	for i, leaf := range m.Leaves {
		if !isIndex(leaf.Area, m.Areas) {
			return badIndex("leaf", i, "area", leaf.Area, m.Areas)
		}
	}
	for i, portal := range m.Portals {
		if !isIndex(portal.To, m.Areas) {
			return badIndex("area portal", i, "area", portal.To, m.Areas)
		}
		if !isIndex(portal.Number, MaxPortals) {
			return fmt.Errorf("area portal %d has the number %d, and the limit is %d", i, portal.Number, MaxPortals)
		}
	}
	return nil
}

// settleClusters drops visibility that cannot be used. Without any, all the open
// leaves are cluster 0.
func (m *Map) settleClusters() {
	if n := m.Visibility.Clusters; n > MaxClusters {
		m.Warnf("ignoring the visibility lump: %d clusters pass the limit of %d", n, MaxClusters)
		m.Visibility = Visibility{}
	}
	for i := 0; i < len(m.Leaves) && m.Visibility.Clusters > 0; i++ {
		if cluster := m.Leaves[i].Cluster; cluster != -1 && !isIndex(cluster, m.Visibility.Clusters) {
			m.Warnf("ignoring the visibility lump: %v", badIndex("leaf", i, "cluster", cluster, m.Visibility.Clusters))
			m.Visibility = Visibility{}
		}
	}
	if m.Visibility.Clusters > 0 {
		return
	}
	for i := range m.Leaves {
		leaf := &m.Leaves[i]
		leaf.Cluster = 0
		if leaf.Contents&Solid != 0 && leaf.Faces.Count == 0 {
			leaf.Cluster = -1
		}
	}
}
