package export_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/mesh"
)

func Example() {
	files := builtin.FS() // or a game's, from asset.Open
	library := asset.NewLibrary(files, asset.Options{})
	level, err := world.Load(files, "maps/arena.bsp")
	if err != nil {
		log.Fatal(err)
	}
	m, err := mesh.Build(level, library)
	if err != nil {
		log.Fatal(err)
	}
	scene, err := export.Level(context.Background(), m, library, export.Options{Lighting: export.UV2, Lights: true})
	if err != nil {
		log.Fatal(err)
	}

	var out bytes.Buffer // or scene.Save("arena.glb")
	if err := scene.WriteGLB(&out); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, with %d textures missing\n", out.Next(4), len(scene.Summary.MissingTextures))
	// Output: glTF, with 0 textures missing
}
