package studio

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

const (
	vertexSize    = 48
	vtxVertexSize = 9
	maxGroups     = 1024
	maxFixups     = 1 << 14
)

// readVertices puts them in the meshes' order. A file with several levels of detail
// stores them by level, and lists the runs to take.
func (d *decoder) readVertices() error {
	const fixupSize = 12
	stored, storedErr := field.Table(d.vvd, "vertices", field.Int32(d.vvd, 56), field.Int32(d.vvd, 16), vertexSize)
	fixups, fixupsErr := d.vvd.records("runs of vertices", 48, 52, fixupSize, maxFixups)
	if err := cmp.Or(storedErr, fixupsErr); err != nil || len(fixups) == 0 {
		d.vertices = stored
		return err
	}
	for _, fixup := range fixups {
		run, err := field.Table(stored, "vertices", field.Int32(fixup, 4)*vertexSize, field.Int32(fixup, 8), vertexSize)
		if err := cmp.Or(err, shape.CheckCount("vertices", (len(d.vertices)+len(run))/vertexSize, 0, len(stored)/vertexSize)); err != nil {
			return err
		}
		d.vertices = append(d.vertices, run...)
	}
	return nil
}

// readMesh tries both sizes of a group of strips: some games of version 49 have two more
// fields in each, and no file says so.
func (d *decoder) readMesh(vtxMesh part, firstVertex int) (shape.Mesh, error) {
	const usual, extended = 25, 33
	if field.Int32(d.mdl, 4) == newestVersion {
		if mesh, err := d.readGroups(vtxMesh, firstVertex, extended); err == nil {
			return mesh, nil
		}
	}
	return d.readGroups(vtxMesh, firstVertex, usual)
}

func (d *decoder) readGroups(vtxMesh part, firstVertex, size int) (mesh shape.Mesh, err error) {
	groups, err := vtxMesh.records("groups of strips", 0, 4, size, maxGroups)
	if err != nil {
		return mesh, err
	}
	for _, group := range groups {
		if err := d.addGroup(&mesh, group, firstVertex); err != nil {
			return mesh, err
		}
	}
	return mesh, nil
}

// addGroup takes the indices as one list of triangles, which is all that compilers write.
func (d *decoder) addGroup(mesh *shape.Mesh, group part, firstVertex int) error {
	vertexCount, indexCount := field.Int32(group, 0), field.Int32(group, 8)
	vertices, verticesErr := field.Table(group, "vertices", field.Int32(group, 4), vertexCount, vtxVertexSize)
	indices, indicesErr := field.Table(group, "indices", field.Int32(group, 12), indexCount, 2)
	d.corners += len(vertices)/vtxVertexSize + len(indices)/2
	if err := cmp.Or(verticesErr, indicesErr, shape.CheckCount("triangles", d.corners/4, 0, shape.MaxTriangles)); err != nil {
		return err
	}
	if indexCount%3 != 0 || indexCount < vertexCount {
		return fmt.Errorf("%d indices are not the triangles of %d vertices", indexCount, vertexCount)
	}
	base := len(mesh.UVs)
	for vertex := range slices.Chunk(vertices, vtxVertexSize) {
		record, err := field.Table(d.vertices, "vertices", (firstVertex+field.Uint16(vertex, 4))*vertexSize, 1, vertexSize)
		if err != nil {
			return err
		}
		d.addVertex(mesh, record)
	}
	for triangle := range slices.Chunk(indices, 6) {
		for _, corner := range [3]int{0, 2, 1} { // stored clockwise
			index := field.Uint16(triangle, 2*corner)
			if index >= vertexCount {
				return fmt.Errorf("triangle %d names vertex %d of %d", len(mesh.Indices)/3, index, vertexCount)
			}
			mesh.Indices = append(mesh.Indices, uint32(base+index))
		}
	}
	return nil
}

func (d *decoder) addVertex(mesh *shape.Mesh, record []byte) {
	const mostBones = 3
	position, normal := field.Vec3(record, 16), field.Vec3(record, 28)
	if d.pose != nil {
		var blend mgl32.Mat4
		for i := range min(int(record[15]), mostBones) {
			blend = blend.Add(d.pose[min(int(record[12+i]), len(d.pose)-1)].Mul(field.Float(record, 4*i)))
		}
		position, normal = blend.Mul4x1(position.Vec4(1)).Vec3(), blend.Mul4x1(normal.Vec4(0)).Vec3()
	}
	uv := mgl32.Vec2{field.Float(record, 40), field.Float(record, 44)}
	if !shape.InRange(uv[:]...) {
		uv = mgl32.Vec2{}
	}
	mesh.Positions, mesh.Normals, mesh.UVs = append(mesh.Positions, position), append(mesh.Normals, shape.Unit(normal)), append(mesh.UVs, uv)
}
