package stress

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/swarm"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// cityWidth does not change with a scene's size, so neither does the share of the
// screen that the scene covers.
const cityWidth = 2048

// city is a square of blocks, each with a tower. Every face is divided into squares.
func city(name string, blocks, divisions int, tallest float32) *mesh.Mesh {
	const textures = 16
	g := grid{cells: image.Pt(blocks, blocks), cellSize: cityWidth / float32(blocks), materials: materials(textures, mesh.Opaque, 1)}
	g.materials[0].Texture = tiled(g.materials[0].Name, mgl32.Vec3{0.5, 0.5, 0.5}) // grey streets show coloured light
	for block := range blocks * blocks {
		cell := image.Pt(block%blocks, block/blocks)
		add := func(material int32, corner, across, up mgl32.Vec3) {
			g.panels = append(g.panels, panel{corner, across, up, divisions, material, cell})
		}
		east, north := mgl32.Vec3{g.cellSize, 0, 0}, mgl32.Vec3{0, g.cellSize, 0}
		add(0, g.corner(cell), east, north)

		material := 1 + int32(spread(block, 3)*(textures-1))
		up := mgl32.Vec3{0, 0, tallest * g.cellSize * (0.2 + 0.8*spread(block, 4))}
		foot := g.corner(cell).Add(east.Add(north).Mul(0.25))
		east, north = east.Mul(0.5), north.Mul(0.5)
		add(material, foot.Add(up), east, north)
		for _, wall := range []mgl32.Vec3{east, north, east.Mul(-1), north.Mul(-1)} {
			add(material, foot, wall, up)
			foot = foot.Add(wall)
		}
	}
	return g.build(name)
}

// backdrop is a low city, too light to matter beside what a scene puts in it.
func backdrop(name string) *mesh.Mesh { return city(name, 12, 1, 0.3) }

func overview(phase float32) renderer.View { return orbit(phase, 0.45*cityWidth, 0.35*cityWidth) }

// circleCity is the motion of a scene in which the CPU moves nothing but the camera.
func circleCity(frame *renderer.Scene, phase float32) { frame.View = overview(phase) }

// geometry is a city of at least so many triangles, most of it in view.
func geometry(triangles int) *Scene {
	const divisions, facesPerBlock = 4, 6
	blocks := math.Ceil(math.Sqrt(float64(triangles) / (facesPerBlock * 2 * divisions * divisions)))
	return &Scene{level: city("geometry", max(2, int(blocks)), divisions, 2), animate: circleCity}
}

// scatter places the index-th of many things above the middle of the city.
func scatter(index int, low, high float32) mgl32.Vec3 {
	const width = 0.6 * cityWidth
	return mgl32.Vec3{(spread(index, 5) - 0.5) * width, (spread(index, 6) - 0.5) * width, low + spread(index, 7)*(high-low)}
}

func models(count int) *Scene {
	model := ring(ringSegments, ringSides)
	crowd := swarm.Crowd{Model: model, Light: mgl32.Vec3{0.8, 0.8, 0.8}, Turns: 2, Loops: 10, Members: make([]swarm.Member, count)}
	for i := range crowd.Members {
		crowd.Members[i] = swarm.Member{
			Origin: scatter(i, 80, 320), Pitch: spread(i, 9) * 360, Yaw: spread(i, 10) * 360,
			Start: spread(i, 8), SkinIndex: int32(i % len(model.Meshes[0].Skins)),
		}
	}
	return &Scene{
		level: backdrop("models"), assets: renderer.Assets{Models: []*asset.Model{model}},
		swarm: &swarm.Swarm{Cycle: cycle, Crowds: []swarm.Crowd{crowd}}, animate: circleCity,
	}
}

// lights each go round a circle of their own.
func lights(count int) *Scene {
	const radius, wander = 250, 120
	brightness := min(1, 24/float32(count)) // or a crowd of them would burn the picture out
	centered, arms := make([]renderer.Light, count), make([]mgl32.Vec2, count)
	for i := range count {
		x, y := circle(spread(i, 8))
		centered[i] = renderer.Light{Origin: scatter(i, 60, 90), Radius: radius, Color: hue(spread(i, 9)).Mul(brightness)}
		arms[i] = mgl32.Vec2{x * wander, y * wander}
	}
	animate := func(frame *renderer.Scene, phase float32) {
		frame.View, frame.Lights = overview(phase), append(frame.Lights, centered...)
		cos, sin := circle(3 * phase)
		for i, arm := range arms {
			frame.Lights[i].Origin[0] += arm[0]*cos - arm[1]*sin
			frame.Lights[i].Origin[1] += arm[0]*sin + arm[1]*cos
		}
	}
	return &Scene{level: backdrop("lights"), animate: animate}
}

// particles is a fountain.
func particles(count int) *Scene {
	spray := swarm.Spray{Origin: mgl32.Vec3{0, 0, 60}, Size: 1, Flights: 4, Drops: make([]swarm.Drop, count)}
	for i := range spray.Drops {
		x, y := circle(spread(i, 5))
		landing := mgl32.Vec2{x, y}.Mul(0.3 * cityWidth * (0.3 + 0.7*spread(i, 6)))
		spray.Drops[i] = swarm.Drop{Landing: landing, Rise: 200 + 250*spread(i, 7), Start: spread(i, 8), Color: opaque(hue(spread(i, 5)))}
		spray.Drops[i].Color.A = 160
	}
	return &Scene{level: backdrop("particles"), swarm: &swarm.Swarm{Cycle: cycle, Sprays: []swarm.Spray{spray}}, animate: circleCity}
}

// overdraw is a row of translucent panes that each fill the view.
func overdraw(layers int) *Scene {
	const depth, reach = 256, 2048
	g := grid{cells: image.Pt(layers+1, 1), cellSize: depth / float32(layers+1), materials: materials(8, mesh.Translucent, 0.33)}
	for layer := range layers {
		cell := image.Pt(layer+1, 0)
		corner := mgl32.Vec3{g.corner(cell)[0] + g.cellSize/2, reach, -reach}
		g.panels = append(g.panels, panel{corner, mgl32.Vec3{0, -2 * reach, 0}, mgl32.Vec3{0, 0, 2 * reach}, 1, int32(layer % len(g.materials)), cell})
	}
	animate := func(frame *renderer.Scene, phase float32) {
		y, z := circle(phase)
		frame.View = renderer.View{Origin: mgl32.Vec3{-depth, y * 64, z * 64}, FOV: 90}
	}
	return &Scene{level: g.build("overdraw"), animate: animate}
}

func fraction(x float32) float32 { return x - float32(int32(x)) }
