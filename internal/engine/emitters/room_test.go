package emitters

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	roomSide   = 384
	roomHeight = 192
	wallWidth  = 16
	roomLuxels = 25
)

// The faces of each room, in order.
const (
	floorFace = iota
	ceilingFace
	facesInRoom = 6
)

// rooms returns two shut rooms side by side along X, whose lightmaps a function paints.
// The first has the sky for a ceiling if it is outdoors.
func rooms(tb testing.TB, entities string, outdoors bool, bake func(p, normal vec) vec) *mesh.Mesh {
	tb.Helper()
	parsed, err := world.ParseEntities(entities)
	if err != nil {
		tb.Fatal(err)
	}
	const tile = roomLuxels + 2
	page := image.NewRGBA(image.Rect(0, 0, 2*facesInRoom*tile, tile))
	m := &mesh.Mesh{
		Level: &world.Level{
			Entities: parsed, Surfaces: []world.Surface{{Texture: "wall"}},
			Models: []world.Model{{Bounds: world.Box{Maxs: mgl32.Vec3{2*roomSide + wallWidth, roomSide, roomHeight}}}},
		},
		Materials: []mesh.Material{{Texture: &asset.Texture{Missing: true}, Flags: mesh.Brightened}, {Blend: mesh.Sky}},
		Pages:     []mesh.Page{{Layers: [4]*image.RGBA{page}}},
	}
	add := func(corner, u, v vec) {
		first, left, normal := uint32(len(m.Vertices)), len(m.Faces)*tile, u.cross(v).unit()
		for _, c := range [4][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			m.Vertices = append(m.Vertices, mesh.Vertex{
				Position: corner.along(u, c[0]).along(v, c[1]).array(), Normal: normal.array(),
				LightUV: mgl32.Vec2{(float32(left) + 1.5 + c[0]*(roomLuxels-1)) / float32(page.Rect.Dx()), (1.5 + c[1]*(roomLuxels-1)) / tile},
			})
		}
		for i := range tile * tile {
			share := func(luxel int) float32 { return clamp(float32(luxel-1)/(roomLuxels-1), 0.001, 0.999) }
			store(page, image.Pt(left+i%tile, i/tile), bake(corner.along(u, share(i%tile)).along(v, share(i/tile)), normal), 1)
		}
		m.Faces = append(m.Faces, mesh.Face{
			Indices: world.Span{First: int32(len(m.Indices)), Count: 6}, Vertices: world.Span{First: int32(first), Count: 4},
			Bounds: world.Box{Mins: corner.array(), Maxs: corner.add(u).add(v).array()},
			Light:  image.Rect(left, 0, left+tile, tile), Styles: [4]uint8{0, mesh.NoStyle, mesh.NoStyle, mesh.NoStyle},
		})
		m.Indices, m.Level.Faces = append(m.Indices, first, first+1, first+2, first, first+2, first+3), append(m.Level.Faces, world.Face{})
	}
	x, y, z := vec{x: roomSide}, vec{y: roomSide}, vec{z: roomHeight}
	for _, corner := range []vec{{}, {x: roomSide + wallWidth}} {
		for _, sides := range [3][3]vec{{x, y, z}, {y, z, x}, {z, x, y}} {
			add(corner, sides[0], sides[1])
			add(corner.add(sides[2]), sides[1], sides[0])
		}
	}
	if outdoors {
		m.Faces[ceilingFace].Material, m.Faces[ceilingFace].Page = 1, mesh.NoPage
	}
	return m
}

// bulb bakes the first room as qrad3 would, with no bounce.
func bulb(position vec, strength float32, color vec) func(p, normal vec) vec {
	return func(p, normal vec) vec {
		if p.x > roomSide {
			return vec{}
		}
		toward := position.sub(p)
		return color.scale(max(strength-toward.length(), 0) * toward.unit().dot(normal) / 255)
	}
}

const (
	worldspawn = `{"classname" "worldspawn"}`
	oneLight   = worldspawn + `{"classname" "light" "origin" "300 192 120" "light" "320"}`
)

func litRooms(tb testing.TB) *mesh.Mesh {
	return rooms(tb, oneLight, false, bulb(vec{300, 192, 120}, 320, vec{0.5, 0.4, 0.2}))
}

func near(got, want, tolerance float32) bool { return abs(got-want) <= tolerance }
