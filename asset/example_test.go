package asset_test

import (
	"fmt"
	"log"

	"github.com/q2vk/q2vk/asset"
)

func Example() {
	files, err := asset.Open(asset.SearchPath{Dirs: []string{"quake2/mymod", "quake2/baseq2"}})
	if err != nil {
		log.Fatal(err)
	}
	library := asset.NewLibrary(files, asset.Options{Warn: func(message string) { fmt.Println("warning:", message) }})

	// These folders are empty, so the texture is a stand-in.
	floor := library.Texture(`Textures\e1u1\floor1_3`)
	fmt.Println(floor.Name, floor.Width, floor.Height, floor.Missing)

	if err := files.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// warning: missing texture textures/e1u1/floor1_3
	// textures/e1u1/floor1_3 64 64 true
}
