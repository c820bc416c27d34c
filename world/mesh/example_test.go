package mesh_test

import (
	"fmt"
	"log"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func ExampleBuild() {
	files := builtin.FS()
	level, err := world.Load(files, "maps/arena.bsp")
	if err != nil {
		log.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("lightmap pages:", len(m.Pages))
	fmt.Println("missing textures:", m.MissingTextures())
	// Output:
	// lightmap pages: 1
	// missing textures: []
}
