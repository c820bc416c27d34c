package builtin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/renderer"
)

// match is a whole engine with only the built-in data, where any warning fails the test.
type match struct {
	*host.Host
	t     *testing.T
	drawn map[string]bool // the models and pictures that have been in a frame
}

func startMatch(t *testing.T) match {
	files, err := asset.Open(asset.SearchPath{Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}
	c := console.New(nil)
	engine := host.New(host.Config{
		Console: c, Files: files, Game: game.New(c), Client: true,
		Warn: func(message string) { t.Error(message) },
	})
	t.Cleanup(func() { _ = engine.Close() })
	engine.Resize(host.DefaultSize)
	m := match{engine, t, map[string]bool{}}
	// The classic HUD, which other engines' players see, is the one that needs the pictures.
	m.play("matchhud 0; deathmatch 1; cheats 1; map arena", 2*time.Second)
	if status := m.Client.Status(); status.State != client.Playing {
		t.Fatalf("the client did not get in: %+v", status)
	}
	return m
}

func (m match) play(commands string, length time.Duration) {
	m.t.Helper()
	if err := m.Console.Execute(commands); err != nil {
		m.t.Fatal(err)
	}
	const frame = 50 * time.Millisecond
	for range length / frame {
		m.Step(frame)
		m.note(m.Client.Scene())
	}
}

func (m match) note(scene *renderer.Scene) {
	for _, e := range scene.Entities {
		m.drawn[e.Model.Name] = true
		if e.Flags&renderer.ViewWeapon != 0 && int(e.Frame) >= len(e.Model.Frames) {
			m.t.Fatalf("the game plays frame %d of %s, which has %d", e.Frame, e.Model.Name, len(e.Model.Frames))
		}
	}
	for _, quad := range scene.Overlay {
		if quad.Texture != nil {
			m.drawn[quad.Texture.Name] = true
		}
	}
}

func TestMatchAsksForNoMissingFile(t *testing.T) {
	m := startMatch(t)
	m.play("god; addbot; addbot; addbot", time.Second)
	for weapon := range strings.SplitSeq("blaster,shotgun,super shotgun,machinegun,chaingun,grenades,grenade launcher,rocket launcher,hyperblaster,railgun,bfg10k", ",") {
		m.play(fmt.Sprintf("give all; use %s; +attack", weapon), 4*time.Second)
		m.play("-attack", 2*time.Second)
	}
	for item := range strings.SplitSeq("quad damage,invulnerability,silencer,rebreather,environment suit,power shield", ",") {
		m.play("use "+item+"; +forward; +moveup; +attack", time.Second)
	}
	for _, commands := range []string{"-forward; -moveup; -attack; inven", "inven; score", "score; toggleconsole", "toggleconsole; kill"} {
		m.play(commands, 2*time.Second)
	}
	m.play("timelimit 1", 2*time.Second)

	// Silence means little unless all this was really shown.
	for _, name := range append(filesEnding(t, ".md2"), "pics/inventory.pcx", "pics/tag1.pcx", "pics/p_quad.pcx", "pics/conback.pcx") {
		expected := strings.Contains(name, "/v_") || strings.HasPrefix(name, "pics/") ||
			name == "players/male/tris.md2" || name == "models/objects/r_explode/tris.md2"
		if expected && !m.drawn[name] {
			t.Errorf("%s was never drawn", name)
		}
	}
}
