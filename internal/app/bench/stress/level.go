package stress

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// panel is a rectangle that becomes one face. It faces toward across × up.
type panel struct {
	corner, across, up mgl32.Vec3
	divisions          int // along each side
	material           int32
	cell               image.Point
}

// grid is a level of equal cells, centred on the origin. Each cell is a leaf.
type grid struct {
	cells     image.Point
	cellSize  float32
	materials []mesh.Material
	panels    []panel
}

// corner is where a cell begins, on the ground.
func (g *grid) corner(cell image.Point) mgl32.Vec3 {
	return mgl32.Vec3{float32(2*cell.X-g.cells.X) * g.cellSize / 2, float32(2*cell.Y-g.cells.Y) * g.cellSize / 2, 0}
}

// build makes the level with its tree, and the mesh.
func (g *grid) build(name string) *mesh.Mesh {
	level := &world.Level{Name: name, Areas: 2, Leaves: []world.Leaf{{Contents: world.Solid, Cluster: -1}}}
	m := &mesh.Mesh{Level: level, Materials: g.materials, Pages: []mesh.Page{lightPage()}}
	for _, material := range g.materials {
		level.Surfaces = append(level.Surfaces, world.Surface{Texture: material.Name, Next: -1})
	}
	vertices, indices := 0, 0
	for _, p := range g.panels {
		vertices, indices = vertices+(p.divisions+1)*(p.divisions+1), indices+6*p.divisions*p.divisions
	}
	m.Vertices, m.Indices = make([]mesh.Vertex, 0, vertices), make([]uint32, 0, indices)

	slices.SortStableFunc(g.panels, func(a, b panel) int { return cmp.Compare(a.material, b.material) })
	facesOf := map[image.Point][]int32{}
	for i, p := range g.panels {
		addFace(m, p)
		facesOf[p.cell] = append(facesOf[p.cell], int32(i))
	}
	root, bounds := g.split(m, image.Rectangle{Max: g.cells}, facesOf)
	level.Models = []world.Model{{Bounds: bounds, Root: root, Faces: world.Span{Count: int32(len(level.Faces))}}}
	return m
}

// split makes the tree over some cells by halving them.
func (g *grid) split(m *mesh.Mesh, cells image.Rectangle, facesOf map[image.Point][]int32) (world.Child, world.Box) {
	level := m.Level
	if cells.Dx() == 1 && cells.Dy() == 1 {
		faces := facesOf[cells.Min]
		bounds := world.Box{Mins: g.corner(cells.Min), Maxs: g.corner(cells.Max)}
		for _, face := range faces {
			bounds = bounds.Union(m.Faces[face].Bounds)
		}
		span := world.Span{First: int32(len(level.LeafFaces)), Count: int32(len(faces))}
		level.LeafFaces = append(level.LeafFaces, faces...)
		level.Leaves = append(level.Leaves, world.Leaf{Area: 1, Bounds: bounds, Faces: span})
		return ^world.Child(len(level.Leaves) - 1), bounds
	}
	front, back, normal := cells, cells, mgl32.Vec3{1, 0, 0}
	if middle := cells.Min.Add(cells.Max).Div(2); cells.Dx() >= cells.Dy() {
		front.Min.X, back.Max.X = middle.X, middle.X
	} else {
		front.Min.Y, back.Max.Y, normal = middle.Y, middle.Y, mgl32.Vec3{0, 1, 0}
	}
	index := len(level.Nodes)
	level.Nodes = append(level.Nodes, world.Node{})
	level.Planes = append(level.Planes, world.Plane{Normal: normal, Dist: normal.Dot(g.corner(front.Min))})
	frontChild, frontBounds := g.split(m, front, facesOf)
	backChild, backBounds := g.split(m, back, facesOf)
	bounds := frontBounds.Union(backBounds)
	level.Nodes[index] = world.Node{Plane: int32(index), Children: [2]world.Child{frontChild, backChild}, Bounds: bounds}
	return world.Child(index), bounds
}

func addFace(m *mesh.Mesh, p panel) {
	const unitsPerRepeat = 64
	normal := p.across.Cross(p.up).Normalize()
	far := p.corner.Add(p.across).Add(p.up)
	side := p.divisions + 1
	face := mesh.Face{
		Indices:  world.Span{First: int32(len(m.Indices)), Count: int32(6 * p.divisions * p.divisions)},
		Vertices: world.Span{First: int32(len(m.Vertices)), Count: int32(side * side)},
		Material: p.material, Bounds: world.Box{Mins: p.corner, Maxs: p.corner}.Union(world.Box{Mins: far, Maxs: far}),
		Light: lightTile(normal), Styles: [4]uint8{0, mesh.NoStyle, mesh.NoStyle, mesh.NoStyle},
	}
	if m.Materials[p.material].Blend == mesh.Translucent {
		face.Page, face.Light, face.Styles[0] = mesh.NoPage, image.Rectangle{}, mesh.NoStyle
	}
	for i := range side * side {
		s, t := float32(i%side)/float32(p.divisions), float32(i/side)/float32(p.divisions)
		luxel := mgl32.Vec2{float32(face.Light.Min.X) + 0.5 + s*(tileSize-1), float32(face.Light.Min.Y) + 0.5 + t*(tileSize-1)}
		m.Vertices = append(m.Vertices, mesh.Vertex{
			Position: p.corner.Add(p.across.Mul(s)).Add(p.up.Mul(t)), Normal: normal, Color: [4]uint8{255, 255, 255, 0},
			UV: mgl32.Vec2{s * p.across.Len(), -t * p.up.Len()}.Mul(1.0 / unitsPerRepeat), LightUV: luxel.Mul(1.0 / pageSize),
		})
	}
	m.Indices = appendLattice(m.Indices, uint32(face.Vertices.First), p.divisions, p.divisions)
	m.Faces = append(m.Faces, face)
	m.Level.Faces = append(m.Level.Faces, world.Face{Surface: p.material, Plane: world.Plane{Normal: normal, Dist: normal.Dot(p.corner)}})
}

// appendLattice adds the triangles of columns by rows squares, whose corners are
// numbered row by row from first.
func appendLattice(indices []uint32, first uint32, columns, rows int) []uint32 {
	stride := uint32(columns + 1)
	for row := range uint32(rows) {
		for column := range uint32(columns) {
			corner := first + row*stride + column
			indices = append(indices, corner, corner+1, corner+stride+1, corner, corner+stride+1, corner+stride)
		}
	}
	return indices
}

// The one lightmap page has a tile for each of several levels of sunlight.
const (
	tileSize = 8
	pageSize = 128
	tiles    = pageSize / tileSize
)

func lightTile(normal mgl32.Vec3) image.Rectangle {
	sun := mgl32.Vec3{0.48, 0.36, 0.8}
	tile := int(math.Round(float64((normal.Dot(sun) + 1) / 2 * (tiles - 1))))
	return image.Rect(0, 0, tileSize, tileSize).Add(image.Pt(tile*tileSize, 0))
}

func lightPage() mesh.Page {
	page := image.NewRGBA(image.Rect(0, 0, pageSize, pageSize))
	for x := range pageSize {
		for y := range tileSize {
			light := uint8(10 + x/tileSize*7 + y*6)
			page.SetRGBA(x, y, color.RGBA{light, light, light + 8, 255})
		}
	}
	return mesh.Page{Layers: [4]*image.RGBA{page}}
}
