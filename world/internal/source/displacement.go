package source

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// displacement replaces a four-sided face with a grid of vertices, each moved its own way.
type displacement struct {
	start       mgl32.Vec3 // the corner where the grid begins
	firstOffset int32
	power       int32 // the grid has 2^power cells a side
}

type offset struct {
	move  mgl32.Vec3
	blend float32 // toward the second texture, up to 255
}

func (d *decoder) displace() error {
	const maxPower = 4
	displacements := bsp.Records(d.file, d.lump(displacementLump), 176, func(r *bsp.Reader) (info displacement) {
		info.start, info.firstOffset = r.Vec3(), r.Int32()
		r.Skip(4)
		info.power = r.Int32()
		return info
	})
	offsets := bsp.Records(d.file, d.lump(offsetLump), 20, func(r *bsp.Reader) offset {
		return offset{r.Vec3().Mul(r.Float()), r.Float()}
	})
	if d.file.Err != nil {
		return d.file.Err
	}
	d.Vertices, d.Triangles = make([]bsp.Vertex, 0, len(offsets)), make([]int32, 0, 6*len(offsets))
	for i, number := range d.displacements {
		if number == -1 {
			continue
		}
		if int(number) >= len(displacements) {
			return fmt.Errorf("face %d names displacement %d of %d", i, number, len(displacements))
		}
		info, face := displacements[number], &d.Faces[i]
		if info.power < 0 || info.power > maxPower || face.Corners.Count != 4 {
			return fmt.Errorf("displacement %d has power %d on a face of %d corners", number, info.power, face.Corners.Count)
		}
		side := int32(1)<<info.power + 1
		own := bsp.Span{First: info.firstOffset, Count: side * side}
		if !own.Within(len(offsets)) {
			return fmt.Errorf("displacement %d names %d vertices from number %d, and there are %d", number, own.Count, own.First, len(offsets))
		}
		if len(d.Vertices)+int(own.Count) > bsp.MaxVertices {
			return bsp.ErrTooManyVertices
		}
		d.addGrid(face, d.quadFrom(face, info.start), bsp.Slice(offsets, own), side)
	}
	return d.listInLeaves()
}

// quadFrom returns a face's corners, beginning with the one nearest to start.
func (d *decoder) quadFrom(face *bsp.Face, start mgl32.Vec3) (quad [4]mgl32.Vec3) {
	corners, nearest := bsp.Slice(d.Corners, face.Corners), 0
	for i, corner := range corners {
		if d.Points[corner].Sub(start).Len() < d.Points[corners[nearest]].Sub(start).Len() {
			nearest = i
		}
	}
	for i := range quad {
		quad[i] = d.Points[corners[(nearest+i)%4]]
	}
	return quad
}

func lerp(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }

// addGrid turns a face into triangles. The texture lies as on the flat face, and the
// lightmap is stretched from corner to corner.
func (d *decoder) addGrid(face *bsp.Face, quad [4]mgl32.Vec3, offsets []offset, side int32) {
	face.Vertices = bsp.Span{First: int32(len(d.Vertices)), Count: side * side}
	for i, o := range offsets {
		across, down := float32(int32(i)%side)/float32(side-1), float32(int32(i)/side)/float32(side-1)
		flat := lerp(lerp(quad[0], quad[1], down), lerp(quad[3], quad[2], down), across)
		uv := d.Projections[face.Surface].At(flat)
		d.Vertices = append(d.Vertices, bsp.Vertex{
			Position: flat.Add(o.move),
			UV:       mgl32.Vec2{float32(uv[0]), float32(uv[1])},
			Luxel:    mgl32.Vec2{across * float32(face.Light.Width-1), down * float32(face.Light.Height-1)},
			Color:    [4]uint8{255, 255, 255, uint8(mgl32.Clamp(o.blend+0.5, 0, 255))},
		})
	}

	face.Triangles = bsp.Span{First: int32(len(d.Triangles)), Count: 6 * (side - 1) * (side - 1)}
	for y := range side - 1 {
		for x := range side - 1 {
			// The diagonals alternate like the squares of a chessboard.
			if at := y*side + x; at%2 == 0 {
				d.Triangles = append(d.Triangles, at, at+side+1, at+side, at, at+1, at+side+1)
			} else {
				d.Triangles = append(d.Triangles, at, at+1, at+side, at+1, at+side+1, at+side)
			}
		}
	}
	smoothNormals(bsp.Slice(d.Vertices, face.Vertices), bsp.Slice(d.Triangles, face.Triangles))
	face.Contents = bsp.Solid
	face.Corners, face.Plane, face.Light.Projection = bsp.Span{}, bsp.Plane{}, bsp.Projection{}
}

func smoothNormals(vertices []bsp.Vertex, triangles []int32) {
	for ; len(triangles) > 0; triangles = triangles[3:] {
		a, b, c := &vertices[triangles[0]], &vertices[triangles[1]], &vertices[triangles[2]]
		normal := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
		a.Normal, b.Normal, c.Normal = a.Normal.Add(normal), b.Normal.Add(normal), c.Normal.Add(normal)
	}
	for i := range vertices {
		if normal := &vertices[i].Normal; normal.Len() > 0 {
			*normal = normal.Normalize()
		}
	}
}

// listInLeaves names each displacement from the open leaves that its bounds touch.
// The file leaves that to the engine.
func (d *decoder) listInLeaves() error {
	if len(d.Vertices) == 0 {
		return nil
	}
	added, steps := make([][]int32, len(d.Leaves)), 0
	for i := range d.Faces {
		vertices := bsp.Slice(d.Vertices, d.Faces[i].Vertices)
		if len(vertices) == 0 {
			continue
		}
		middle, reach := enclose(vertices)
		for pending := []int32{d.Models[0].Root}; len(pending) > 0; steps++ {
			child := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if child >= 0 {
				pending = d.appendTouched(pending, &d.Nodes[child], middle, reach)
			} else if d.Leaves[^child].Contents&bsp.Solid == 0 {
				added[^child] = append(added[^child], int32(i))
			}
		}
		if steps > bsp.MaxReferences {
			return fmt.Errorf("the displacements pass the limit of %d references from the tree", bsp.MaxReferences)
		}
	}
	for i, faces := range added {
		if leaf, first := &d.Leaves[i], len(d.LeafFaces); len(faces) > 0 {
			d.LeafFaces = append(append(d.LeafFaces, bsp.Slice(d.LeafFaces, leaf.Faces)...), faces...)
			leaf.Faces = bsp.Span{First: int32(first), Count: int32(len(d.LeafFaces) - first)}
		}
	}
	return nil
}

// enclose returns a box around some vertices, a unit larger than it need be.
func enclose(vertices []bsp.Vertex) (middle, reach mgl32.Vec3) {
	low, high := vertices[0].Position, vertices[0].Position
	for i := range vertices {
		for axis, x := range vertices[i].Position {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5).Add(mgl32.Vec3{1, 1, 1})
}

func (d *decoder) appendTouched(children []int32, node *bsp.Node, middle, reach mgl32.Vec3) []int32 {
	plane := d.Planes[node.Plane]
	height, radius := plane.Normal.Dot(middle)-plane.Dist, float32(0)
	for axis, component := range plane.Normal {
		radius += mgl32.Abs(component) * reach[axis]
	}
	if height > -radius {
		children = append(children, node.Children[0])
	}
	if height < radius {
		children = append(children, node.Children[1])
	}
	return children
}
