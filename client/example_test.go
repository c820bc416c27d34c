package client_test

import (
	"fmt"
	"log"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
)

// A second of free flight, with the W key held.
func Example() {
	commands := console.New(nil)
	player := client.New(client.Config{Console: commands, Files: builtin.FS()})
	player.Handle(event.Event{Kind: event.Resize, X: 1920, Y: 1080})
	if err := player.Explore("maps/arena.bsp"); err != nil {
		log.Fatal(err)
	}
	start := player.Status().Origin

	player.Handle(event.Event{Kind: event.Button, Key: 'w', Down: true})
	for now := time.Duration(0); now <= time.Second; now += 10 * time.Millisecond {
		commands.Run()
		player.Handle(event.Event{Kind: event.Clock, Time: now})
	}
	scene := player.Scene() // for a renderer.Renderer to draw
	fmt.Printf("flew %.0f units, with a field of view of %.0f degrees\n", scene.View.Origin.Sub(start).Len(), scene.View.FOV)
	// Output: flew 550 units, with a field of view of 106 degrees
}
