// Package gametest plays the real rules on a real server in tests, in a map that the
// test describes and with players that it steers.
package gametest

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// Setup describes a level: by default an empty hall of 4,096 by 4,096 by 1,024 units
// whose floor is centred on the origin, in single play at 40 Hz.
type Setup struct {
	// Entities has one on each line, as a classname and then key=value pairs. A comma in a
	// value stands for a space: "func_door model=*1 angle=-1 origin=0,0,64".
	Entities string
	Brushes  []servertest.Brush // more of the level
	Models   []servertest.Brush // "*1", "*2" and so on
	Borders  []float32          // see [servertest.Map]
	Settings string             // console lines, such as "deathmatch 1; sv_tick 10"
	Seed     uint64

	Files fs.FS  // instead of a hall
	Map   string // in Files
	Home  string // for saves
}

// Box returns a solid brush between two corners.
func Box(x1, y1, z1, x2, y2, z2 float32) servertest.Brush {
	return servertest.Block(mgl32.Vec3{x1, y1, z1}, mgl32.Vec3{x2, y2, z2})
}

// Filled returns a brush with other contents.
func Filled(brush servertest.Brush, contents world.Contents) servertest.Brush {
	brush.Contents = contents
	return brush
}

// Brushes saves a test from naming the type.
func Brushes(brushes ...servertest.Brush) []servertest.Brush { return brushes }

// BSP compiles the setup's hall.
func (s Setup) BSP() []byte {
	m := servertest.Map{Entities: entityText(s.Entities), Borders: s.Borders}
	m.World = append(servertest.Room(mgl32.Vec3{-2048, -2048, 0}, mgl32.Vec3{2048, 2048, 1024}), s.Brushes...)
	for _, brush := range s.Models {
		m.Models = append(m.Models, Brushes(brush))
	}
	return m.BSP()
}

func entityText(lines string) string {
	if !strings.Contains(lines, "worldspawn") {
		lines = "worldspawn\n" + lines
	}
	if !strings.Contains(lines, "info_player_") {
		lines += "\ninfo_player_start origin=-1900,-1900,24"
	}
	var text strings.Builder
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		fmt.Fprintf(&text, "{\n\"classname\" \"%s\"\n", words[0])
		for _, pair := range words[1:] {
			key, value, _ := strings.Cut(pair, "=")
			fmt.Fprintf(&text, "\"%s\" \"%s\"\n", key, strings.ReplaceAll(value, ",", " "))
		}
		text.WriteString("}\n")
	}
	return text.String()
}

// Stage is a game under test. Its World is that of the level now running.
type Stage struct {
	*entity.World
	Record
	Rig  *servertest.Rig
	Game server.Game
	// HasClients has time pass in the small steps that the Rig's scripted clients need.
	HasClients bool

	t       testing.TB
	engine  server.Engine
	puppets []*Puppet
}

// New starts a level.
func New(t testing.TB, setup Setup) *Stage {
	t.Helper()
	if setup.Files == nil {
		setup.Files, setup.Map = Maps(map[string]Setup{"test": setup}), "test"
	}
	s := &Stage{t: t}
	s.Rig = servertest.New(t, server.Config{Files: setup.Files, Home: setup.Home}, func(c *console.Console) server.Game {
		s.Game = game.New(c)
		return &watchedGame{s.Game.(wholeGame), s}
	})
	s.Rig.Seed(setup.Seed)
	s.Rig.Exec("deathmatch 0; coop 0; sv_tick 40; maxclients 8; " + setup.Settings)
	s.Rig.Exec("map " + setup.Map)
	return s
}

// Maps returns a file system with a hall for each name.
func Maps(setups map[string]Setup) fstest.MapFS {
	files := fstest.MapFS{}
	for name, setup := range setups {
		files["maps/"+name+".bsp"] = &fstest.MapFile{Data: setup.BSP()}
	}
	return files
}

// Deathmatch reports whether the level is a deathmatch.
func (s *Stage) Deathmatch() bool { return s.Ruleset == ruleset.Deathmatch{} }

// Coop reports whether the level is played in co-op.
func (s *Stage) Coop() bool { return s.Ruleset == ruleset.Coop{} }

// Step runs one tick.
func (s *Stage) Step() {
	if s.Rig.Now%s.Tick == 0 && !s.HasClients {
		s.Rig.Now += s.Tick
		s.Rig.Handle(event.Event{Kind: event.Clock, Time: s.Rig.Now})
	} else {
		s.Rig.Run(s.Tick)
	}
}

// Run lets time pass.
func (s *Stage) Run(duration time.Duration) {
	for ; duration > 0; duration -= s.Tick {
		s.Step()
	}
}

// Until runs until something is so, and returns how long that took. It fails the
// test after six minutes of play.
func (s *Stage) Until(what string, done func() bool) (took time.Duration) {
	s.t.Helper()
	for ; !done(); took += s.Tick {
		if took > 6*time.Minute {
			s.t.Fatalf("waited in vain until %s", what)
		}
		s.Step()
	}
	return took
}

// Find returns the first entity with a targetname or classname, and fails the test if there is none.
func (s *Stage) Find(name string) *entity.Entity {
	s.t.Helper()
	for e := range s.All() {
		if e.Name == name || e.Class == name {
			return e
		}
	}
	s.t.Fatalf("there is no %s", name)
	return nil
}

// Count returns how many entities have a classname.
func (s *Stage) Count(class string) int { return len(slices.Collect(s.OfClass(class))) }

// Fire uses the entities with a name, on behalf of the first player if there is one.
func (s *Stage) Fire(name string) { entity.Targets{Target: name}.Fire(s.World, s.Terrain(), s.At(1)) }

// Hash is the game's state hash.
func (s *Stage) Hash() string { return s.Game.(wholeGame).StateHash() }
