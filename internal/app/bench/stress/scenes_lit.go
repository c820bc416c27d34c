package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// shadows is a few dense models that every light reaches, so each is drawn into every shadow map.
func shadows(triangles int) *Scene { return carousel(city("shadows", 12, 1, 0.2), triangles) }

// rays has them move among towers, which hide the lights from one another's streets.
func rays(triangles int) *Scene { return carousel(city("rays", 12, 2, 0.7), triangles) }

// carousel is rings of at least so many triangles in all, circling under coloured lights.
// Their number does not change with the size, so neither does the CPU's work.
func carousel(level *mesh.Mesh, triangles int) *Scene {
	const rings, lamps, scale = 32, 8, 2
	sides := max(3, int(math.Sqrt(float64(triangles)/rings/4)))
	model := ring(max(3, (triangles-1)/(rings*2*sides)+1), sides)
	animate := func(frame *renderer.Scene, phase float32) {
		frame.View, frame.Styles[0] = orbit(phase, 520, 480), 0.3 // dusk, so that the shadows show
		for i := range rings {
			x, y := circle(float32(i)/rings + 2*phase)
			reach, pose := 130+130*float32(i%3), (10*phase+spread(i, 8))*ringFrames
			frame.Entities = append(frame.Entities, renderer.Entity{
				Model: model, SkinIndex: int32(i % len(model.Meshes[0].Skins)), Scale: scale,
				Origin: mgl32.Vec3{x * reach, y * reach, 100 + 30*spread(i, 7)}, Angles: mgl32.Vec3{spread(i, 9) * 90, (2*phase + spread(i, 10)) * 360, 0},
				OldFrame: int32(pose) % ringFrames, Frame: (int32(pose) + 1) % ringFrames, Back: 1 - fraction(pose),
				Light: mgl32.Vec3{0.3, 0.3, 0.3}, Alpha: 1, Flags: renderer.Shadow,
			})
		}
		for i := range lamps {
			x, y := circle(float32(i)/lamps - phase)
			frame.Lights = append(frame.Lights, renderer.Light{Origin: mgl32.Vec3{x * 200, y * 200, 320}, Radius: 900, Color: hue(float32(i) / lamps).Mul(0.025)})
		}
		frame.Lights[0].Color = mgl32.Vec3{0.5, 0.48, 0.42} // or each would fill in the others' shadows
	}
	return &Scene{level: level, assets: renderer.Assets{Models: []*asset.Model{model}}, animate: animate}
}
