package renderer_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// One Scene serves every frame: Reset keeps its memory, so filling it allocates nothing.
func ExampleScene_Reset() {
	var scene renderer.Scene
	for range 3 {
		scene.Reset()
		scene.View = renderer.View{Origin: mgl32.Vec3{0, 0, 46}, FOV: 90}
		scene.Lights = append(scene.Lights, renderer.Light{Radius: 200, Color: mgl32.Vec3{1, 1, 0}})
	}
	fmt.Println(len(scene.Lights), scene.Styles[0])
	// Output: 1 1
}
