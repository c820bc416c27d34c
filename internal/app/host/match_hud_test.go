package host

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/renderer"
)

// lettering counts the letters on screen in the typeface of the menus and the match HUD.
func lettering(h *Host) int {
	return len(slices.DeleteFunc(slices.Clone(h.Client.Scene().Overlay), func(q renderer.Quad) bool {
		return q.Texture == nil || q.Texture.Name != "menu font" || q.Color.A == 0
	}))
}

func TestTheMatchHUDIsForMatchesAndCanBeTurnedOff(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "deathmatch 1; map arena")
	for _, step := range []struct {
		commands string
		shown    bool
	}{{"wait", true}, {"matchhud 0", false}, {"matchhud 1", true}, {"map arena", true}, {"deathmatch 0; map arena", false}} {
		execute(t, h, step.commands)
		pass(h, time.Second)
		if letters := lettering(h); letters > 0 != step.shown {
			t.Errorf("after %q the HUD has %d letters", step.commands, letters)
		}
	}
}

func TestTheScoreboardShowsWhileItsKeyIsHeld(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "deathmatch 1; map arena")
	plain := lettering(h)
	press(h, event.KeyTab, true)
	h.Step(frame)
	held := lettering(h)
	press(h, event.KeyTab, false)
	pass(h, time.Second/2)
	if after := lettering(h); held < plain+20 || after != plain {
		t.Errorf("%d letters before the key, %d under it and %d after", plain, held, after)
	}
}

func TestTheMatchHUDAllocatesNothing(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "deathmatch 1; timelimit 12; map arena")
	press(h, event.KeyTab, true)
	press(h, 'f', true)
	second := func() {
		for range time.Second / frame {
			h.Step(frame)
			h.Client.Scene()
		}
	}
	for range 3 { // until the ping has settled
		second()
	}
	if allocations := allocs.Count(5, second); allocations != 0 {
		t.Errorf("%v allocations in five seconds", allocations)
	}
}

func TestTheWheelTakesUpAWeaponAndHoldsTheViewStill(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "cheats 1; map arena; give all")
	gun := func() string {
		entities := h.Client.Scene().Entities
		return entities[slices.IndexFunc(entities, func(e renderer.Entity) bool { return e.Flags&renderer.ViewWeapon != 0 })].Model.Name
	}
	execute(t, h, "use railgun")
	pass(h, 2*time.Second)
	railgun := gun()
	execute(t, h, "use blaster")
	pass(h, 2*time.Second)
	blaster, yaw := gun(), h.Client.Status().View.Angles[1]

	press(h, 'f', true)
	h.Step(frame)
	h.Queue().Push(event.Event{Kind: event.MouseMotion, X: -300}) // nine o'clock
	h.Step(frame)
	press(h, 'f', false)
	pass(h, 2*time.Second)
	if now := h.Client.Status().View.Angles[1]; gun() != railgun || railgun == blaster || now != yaw {
		t.Errorf("the gun is %q and not %q, and the yaw went from %v to %v", gun(), railgun, yaw, now)
	}
}

func TestContinueLoadsTheLatestSave(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	execute(t, h, "save mine; disconnect")
	pass(h, time.Second)
	tapKeys(h, "home enter")
	pass(h, time.Second)
	if status := h.Client.Status(); status.State != client.Playing {
		t.Errorf("the client is %v: %v", status.State, status.Err)
	}
}

func TestEnterPlaysAMapInASubfolderAgain(t *testing.T) {
	arena, err := fs.ReadFile(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	h, _ := startGame(t, asset.Stack(fstest.MapFS{"maps/pack/arena.bsp": {Data: arena}}, builtin.FS()), "deathmatch 1; timelimit 0.05; map pack/arena")
	pass(h, 9*time.Second)
	ended := lettering(h)
	tapKeys(h, "enter")
	pass(h, time.Second)
	if name, letters := h.Console.Lookup("mapname").String(), lettering(h); name != "pack/arena" || letters >= ended {
		t.Errorf("the map is %q, with %d letters on screen; the end screen had %d", name, letters, ended)
	}
}
