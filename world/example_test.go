package world_test

import (
	"fmt"
	"log"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
)

func ExampleLoad() {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		log.Fatal(err)
	}
	eye, _ := level.Start()
	here := level.Leaves[level.LeafAt(eye)].Cluster
	fmt.Println(level.Name, "is", level.Format)
	fmt.Println("sees itself:", level.PVS(here).Has(here))
	fmt.Println("over a floor:", level.LightAt(eye, nil).OK)
	// Output:
	// arena is Quake 2 (IBSP 38)
	// sees itself: true
	// over a floor: true
}

func ExampleParseEntities() {
	entities, err := world.ParseEntities(`{ "classname" "light" "Origin" "64 0 96" "light" "300.0" }`)
	if err != nil {
		log.Fatal(err)
	}
	lamp := entities[0]
	fmt.Println(lamp.Get("classname"), lamp.Vec3("origin"), lamp.Int("light"))
	// Output: light [64 0 96] 300
}
