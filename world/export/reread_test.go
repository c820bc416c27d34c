package export_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

const inch = export.DefaultScale

// game holds a texture for each name that bsptest uses, in which every texel differs.
func game() fstest.MapFS {
	img := image.NewNRGBA(image.Rect(0, 0, bsptest.TextureSide, bsptest.TextureSide))
	for i := range len(img.Pix) / 4 {
		x, y := i%bsptest.TextureSide, i/bsptest.TextureSide
		img.SetNRGBA(x, y, color.NRGBA{uint8(2 * x), uint8(2 * y), uint8(200 * ((x + y) % 2)), 255})
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		panic(err)
	}
	files := fstest.MapFS{}
	for _, name := range strings.Fields("textures/floor textures/wall textures/door env/dayrt env/daybk env/daylf env/dayft env/dayup env/daydn") {
		files[name+".png"] = &fstest.MapFile{Data: encoded.Bytes()}
	}
	return files
}

// built is a level ready to export.
type built struct {
	*mesh.Mesh
	library *asset.Library
}

func build(t testing.TB, name string, data []byte, files fs.FS) built {
	t.Helper()
	level, err := world.Parse(name, data)
	if err != nil {
		t.Fatal(err)
	}
	library := asset.NewLibrary(files, asset.Options{})
	m, err := mesh.Build(level, library)
	if err != nil {
		t.Fatal(err)
	}
	return built{m, library}
}

// room returns bsptest's room as a Quake 2 map, with more entities.
func room(t testing.TB, entities string) built {
	scene := bsptest.Room(128)
	scene.Entities += entities
	return build(t, "room.bsp", scene.Samples()[0].Data, asset.Stack(game(), builtin.FS()))
}

func (b built) export(t testing.TB, options export.Options) *export.Scene {
	t.Helper()
	scene, err := export.Level(t.Context(), b.Mesh, b.library, options)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

func glb(t testing.TB, scene *export.Scene) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := scene.WriteGLB(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// document is an export as an importer sees it.
type document struct {
	gltf.Document
	t         testing.TB
	placed    map[string]mgl32.Mat4 // by node name
	triangles []triangle
}

// triangle is in the world's coordinates.
type triangle struct {
	node           string
	material       *gltf.Material
	corner, normal [3]mgl32.Vec3
	uv, lightUV    [3]mgl32.Vec2
}

func (t *triangle) facing() mgl32.Vec3 {
	return t.corner[1].Sub(t.corner[0]).Cross(t.corner[2].Sub(t.corner[0]))
}

func reread(t testing.TB, scene *export.Scene) *document {
	t.Helper()
	d := &document{t: t, placed: map[string]mgl32.Mat4{}}
	d.check(gltf.NewDecoder(bytes.NewReader(glb(t, scene))).Decode(&d.Document))
	d.visit(d.Scenes[0].Nodes, mgl32.Ident4())
	return d
}

func (d *document) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func narrow(v []float64) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func (d *document) visit(nodes []int, parent mgl32.Mat4) {
	for _, index := range nodes {
		node := d.Nodes[index]
		turn, scale := node.RotationOrDefault(), node.ScaleOrDefault()
		transform := parent.Mul4(mgl32.Translate3D(narrow(node.Translation[:]).Elem())).
			Mul4(mgl32.Quat{W: float32(turn[3]), V: narrow(turn[:])}.Mat4()).Mul4(mgl32.Scale3D(narrow(scale[:]).Elem()))
		if _, taken := d.placed[node.Name]; taken {
			d.t.Errorf("two nodes are named %s", node.Name)
		}
		d.placed[node.Name] = transform
		if node.Mesh != nil {
			for _, p := range d.Meshes[*node.Mesh].Primitives {
				d.addTriangles(node.Name, p, transform)
			}
		}
		d.visit(node.Children, transform)
	}
}

func (d *document) vec3s(accessor int) [][3]float32 {
	values, err := modeler.ReadPosition(&d.Document, d.Accessors[accessor], nil)
	d.check(err)
	return values
}

func (d *document) addTriangles(node string, p *gltf.Primitive, transform mgl32.Mat4) {
	indices, err := modeler.ReadIndices(&d.Document, d.Accessors[*p.Indices], nil)
	d.check(err)
	positions, normals := d.vec3s(p.Attributes[gltf.POSITION]), d.vec3s(p.Attributes[gltf.NORMAL])
	uvs := [2][][2]float32{make([][2]float32, len(positions)), make([][2]float32, len(positions))}
	for set, name := range []string{gltf.TEXCOORD_0, gltf.TEXCOORD_1} {
		if accessor, ok := p.Attributes[name]; ok {
			uvs[set], err = modeler.ReadTextureCoord(&d.Document, d.Accessors[accessor], nil)
			d.check(err)
		}
	}
	for corners := range slices.Chunk(indices, 3) {
		t := triangle{node: node, material: d.Materials[*p.Material]}
		for i, index := range corners {
			t.corner[i], t.normal[i] = mgl32.TransformCoordinate(positions[index], transform), mgl32.TransformNormal(normals[index], transform)
			t.uv[i], t.lightUV[i] = uvs[0][index], uvs[1][index]
		}
		d.triangles = append(d.triangles, t)
	}
}

// quake undoes the export's axes and scale.
func quake(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], -v[2], v[1]}.Mul(1 / inch) }

func near(a, b mgl32.Vec3, tolerance float32) bool { return a.Sub(b).Len() <= tolerance }

// bounds is in Quake's coordinates, around the triangles of one node.
func (d *document) bounds(node string) world.Box {
	box := world.Box{Mins: mgl32.Vec3{1e9, 1e9, 1e9}, Maxs: mgl32.Vec3{-1e9, -1e9, -1e9}}
	for _, t := range d.triangles {
		for _, corner := range t.corner {
			for axis, v := range quake(corner) {
				if t.node == node {
					box.Mins[axis], box.Maxs[axis] = min(box.Mins[axis], v), max(box.Maxs[axis], v)
				}
			}
		}
	}
	return box
}

func (d *document) wantBounds(node string, mins, maxs mgl32.Vec3) {
	d.t.Helper()
	if got := d.bounds(node); !near(got.Mins, mins, 0.01) || !near(got.Maxs, maxs, 0.01) {
		d.t.Errorf("%s spans %v, want %v to %v", node, got, mins, maxs)
	}
}

func (d *document) node(name string) *gltf.Node {
	d.t.Helper()
	i := slices.IndexFunc(d.Nodes, func(n *gltf.Node) bool { return n.Name == name })
	if i < 0 {
		d.t.Fatalf("no node is named %s among %q", name, slices.Sorted(maps.Keys(d.placed)))
	}
	return d.Nodes[i]
}

// ahead returns where a camera or a light points, in Quake's axes.
func (d *document) ahead(node string) mgl32.Vec3 {
	return quake(d.placed[node].Col(2).Vec3()).Normalize().Mul(-1)
}

func (d *document) origin(node string) mgl32.Vec3 { return quake(d.placed[node].Col(3).Vec3()) }

func (d *document) pictures() (pictures []image.Image) {
	for _, texture := range d.Textures {
		data, err := modeler.ReadBufferView(&d.Document, d.BufferViews[*d.Images[*texture.Source].BufferView])
		d.check(err)
		img, err := png.Decode(bytes.NewReader(data))
		d.check(err)
		pictures = append(pictures, img)
	}
	return pictures
}

// sample filters a tiling picture as a GPU does, and gives values from 0 to 1.
func sample(img image.Image, uv mgl32.Vec2) (sum mgl32.Vec4) {
	size := img.Bounds().Size()
	x, y := float64(uv[0])*float64(size.X)-0.5, float64(uv[1])*float64(size.Y)-0.5
	for i := range 4 {
		column, row := math.Floor(x)+float64(i%2), math.Floor(y)+float64(i/2)
		at := image.Pt(int(column), int(row)).Mod(img.Bounds())
		c, _ := color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA)
		weight := (1 - math.Abs(x-column)) * (1 - math.Abs(y-row)) / 255
		sum = sum.Add(mgl32.Vec4{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.Mul(float32(weight)))
	}
	return sum
}
