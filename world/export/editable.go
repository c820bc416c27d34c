package export

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/merge"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/internal/source"
	"github.com/q2vk/q2vk/world/mesh"
)

// mergeFaces replaces the mesh and its faces with merged ones.
func (e *levelExport) mergeFaces() {
	sourceAreas := source.Embedded(e.level.Embedded).LeafAreas()
	type kind struct {
		area int32
		glow float32
	}
	var chosen []int32
	kinds, byIndex := map[kind]int{}, map[int32]*face{}
	for _, f := range slices.Concat(e.faces...) {
		f.area = e.areaOf(f, sourceAreas)
		chosen, byIndex[f.index] = append(chosen, f.index), f
	}
	var lights *bake.Lightmaps
	if e.keepsLightmaps() {
		lights = bake.NewLightmaps(e.mesh, &e.styles)
	}
	merged, made := merge.Mesh(e.mesh, lights, chosen, func(index int32) int {
		key := kind{byIndex[index].area, byIndex[index].glow.Strength}
		kinds[key] = cmp.Or(kinds[key], len(kinds)+1)
		return kinds[key]
	})
	e.mesh = merged
	clear(e.faces)
	for i := range made {
		f := *byIndex[made[i].Origin]
		f.Face, f.polygons = &merged.Faces[i], made[i].Polygons
		e.faces[f.Model] = append(e.faces[f.Model], &f)
	}
}

// areaOf returns the part of the world, between area portals, that a face looks into.
func (e *levelExport) areaOf(f *face, sourceAreas []int32) int32 {
	if f.Model != 0 || len(e.level.Leaves) == 0 {
		return 0
	}
	for corners := range slices.Chunk(e.mesh.Indices[f.Indices.First:][:f.Indices.Count], 3) {
		var above mgl32.Vec3
		for _, index := range corners {
			above = above.Add(e.mesh.Vertices[index].Position.Add(e.mesh.Vertices[index].Normal.Mul(0.5)).Mul(1.0 / 3))
		}
		leaf := e.level.LeafAt(above)
		area := e.level.Leaves[leaf].Area
		if e.level.Family == world.Source && int(leaf) < len(sourceAreas) {
			area = sourceAreas[leaf]
		}
		if area > 0 {
			return area
		}
	}
	return 1
}

// part returns a node for the world's faces of one role, or nil if there are none. An editable
// one has an object for each material, and the map's own faces are grouped by area.
func (e *levelExport) part(name string, role mesh.Role) *scene.Node {
	faces := slices.DeleteFunc(slices.Clone(e.faces[0]), func(f *face) bool { return f.Role != role })
	if len(faces) == 0 && role != mesh.OfMap {
		return nil
	}
	node := &scene.Node{Name: e.names.Unique(name)}
	switch {
	case !e.Editable:
		node.Mesh = e.surfaces(node.Name, faces, mgl32.Vec3{})
	case role != mesh.OfMap:
		node.Children = e.objectsByMaterial(node.Name, faces)
	default:
		for area, faces := range groupsOf(faces, func(f *face) int32 { return f.area }) {
			name := e.names.Unique(fmt.Sprintf("area%d", area))
			node.Children = append(node.Children, &scene.Node{Name: name, Children: e.objectsByMaterial(name, faces)})
		}
	}
	return node
}

// objectsByMaterial gives each object its origin in its middle.
func (e *levelExport) objectsByMaterial(prefix string, faces []*face) (nodes []*scene.Node) {
	for material, faces := range groupsOf(faces, func(f *face) string { return e.mesh.Materials[f.Material].Name }) {
		bounds := faces[0].Bounds
		for _, f := range faces {
			bounds = bounds.Union(f.Bounds)
		}
		name, pivot := e.names.Unique(nodeName(prefix+"_"+files.Plain(material))), sane(bounds.Center())
		if surfaces := e.surfaces(name, faces, pivot); surfaces != nil {
			nodes = append(nodes, &scene.Node{Name: name, Translation: e.position(pivot), Mesh: surfaces})
		}
	}
	return nodes
}

// groupsOf yields the faces that have each key, in the keys' order.
func groupsOf[K cmp.Ordered](faces []*face, keyOf func(*face) K) iter.Seq2[K, []*face] {
	groups := map[K][]*face{}
	for _, f := range faces {
		groups[keyOf(f)] = append(groups[keyOf(f)], f)
	}
	return func(yield func(K, []*face) bool) {
		for _, key := range slices.Sorted(maps.Keys(groups)) {
			if !yield(key, groups[key]) {
				return
			}
		}
	}
}
