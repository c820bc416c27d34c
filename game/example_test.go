package game_test

import (
	"fmt"
	"io"
	"net/netip"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

type nowhere struct{}

func (nowhere) Send(netip.AddrPort, []byte) {}

// Two bots play for a second, with no clock or network but the events that they are given.
func ExampleNew() {
	c := console.New(io.Discard)
	s := server.New(server.Config{Console: c, Files: builtin.FS(), Game: game.New(c), Sender: nowhere{}})
	if err := c.Execute("deathmatch 1; map arena; addbot Ann; addbot Bob"); err != nil {
		fmt.Println(err)
	}
	for s.Ticks() < 40 {
		s.Handle(event.Event{Kind: event.Clock, Time: s.NextClock()})
	}
	for _, standing := range s.Standings() {
		fmt.Println(standing.Name)
	}
	// Output:
	// Ann
	// Bob
}

func ExampleUnknownClassnames() {
	entities, _ := world.ParseEntities(`{"classname" "func_door"} {"classname" "weapon_phalanx"}`)
	fmt.Println(game.UnknownClassnames(&world.Level{Entities: entities}))
	// Output: [weapon_phalanx]
}
