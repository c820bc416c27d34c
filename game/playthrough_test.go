package game_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func brush(s *Stage, model int32) *entity.Entity {
	for e := range s.All() {
		if e.Brush == model {
			return e
		}
	}
	return nil
}

// census describes everything in a level but its players.
func census(w *entity.World) string {
	text := fmt.Sprintln(w.Now, w.Monsters, w.Goals, w.Secrets)
	for e := range w.All() {
		if !e.Is(entity.Player) {
			text += fmt.Sprintln(e.Class, e.State.Origin, e.State.Angles, e.Health, e.Hidden)
		}
	}
	return text
}

// The player is a god, but otherwise gets through by its commands alone.
func TestTheDemoIsPlayedToItsEnd(t *testing.T) {
	s := New(t, Setup{Files: dataFiles(t, "demo"), Map: "demo1"})
	u := &tourist{Puppet: s.Join("Bitterman"), s: s, t: t}
	u.Do("god")
	in := func(level string) func() bool { return func() bool { return s.Map.Name == level } }
	pressed := func(model int32) func() bool {
		return func() bool { return brush(s, model).Behaviour.(*mover.Button).Phase != mover.AtHome }
	}
	opened := func(model int32) func() bool {
		return func() bool { return brush(s, model).Behaviour.(*mover.Door).Phase == mover.AtAway }
	}

	u.goTo("the lift's button", mgl32.Vec3{-1836, 1536, 130}, pressed(34))
	u.goTo("down the lift", mgl32.Vec3{-1780, 1536, 120}, in("demo2"))

	u.goTo("the hatch's button", mgl32.Vec3{-888, 264, -120}, pressed(48))
	u.goTo("the hatch opens", mgl32.Vec3{-888, 264, -120}, opened(49))
	var second *entity.World
	u.goTo("down the hatch", mgl32.Vec3{-888, 96, -230}, func() bool {
		if s.Map.Name == "demo2" {
			second = s.World
		}
		return s.Map.Name == "demo3"
	})
	left := census(second)

	u.goTo("the reactor's button", mgl32.Vec3{-544, -330, -262}, pressed(44))
	u.goTo("the key", mgl32.Vec3{-416, -320, -270}, func() bool { return u.Has(item.BlueKey) == 1 })
	u.goTo("the locked door", mgl32.Vec3{1600, 370, -464}, func() bool { return u.Has(item.BlueKey) == 0 })
	u.goTo("the way back", mgl32.Vec3{2510, 896, -300}, in("demo2"))
	Equal(t, "demo2 is a new visit", s.World != second, true)
	Equal(t, "demo2 is as it was left", census(s.World), left)
	Equal(t, "it was left with its hatch open and monsters dead", opened(49)() && s.Monsters.Done > 0, true)

	u.goTo("the bridge's lever", mgl32.Vec3{236, -800, 8}, func() bool { return brush(s, 22) == nil })
	u.goTo("the gunner who guards the way out", mgl32.Vec3{336, -1740, 24}, func() bool { return brush(s, 58) == nil || brush(s, 58).Shape == server.ShapeTrigger })
	u.goTo("the last room", mgl32.Vec3{640, -1776, 24}, func() bool { return brush(s, 58) == nil })
	u.goTo("the last button", mgl32.Vec3{912, -1760, 30}, func() bool { return s.Exit.Target != "" })

	// The puppet has no screen, so a client asks what the server shows now.
	u.Leave()
	viewer := s.Rig.Dial(s.Rig.NewAddress(), protocol.Wide, `\name\Viewer`)
	s.Rig.Until("the ending shows", func() bool { return viewer.Gamestate().ServerData.Title == "victory.pcx" })
}
