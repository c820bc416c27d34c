package realmods

import (
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// A scene is played by scripted clients, who know only what a server tells them. So the
// same script runs under the built-in rules and under a library.
type scene struct {
	name     string
	settings string
	level    servertest.Map
	// runs is how often it is played. Its figures are the means.
	runs int
	play func(*stage)
}

// stage is one playing of a scene.
type stage struct {
	*servertest.Rig
	run     int
	ann     *servertest.Client
	figures *[]figure
	next    int
}

// figure is something measured. Two agree if they are within a margin of each other.
type figure struct {
	name          string
	value, margin float64
}

func (s *stage) note(name string, value, margin float64) {
	if s.run == 0 {
		*s.figures = append(*s.figures, figure{name: name, margin: margin})
	}
	(*s.figures)[s.next].value += value
	s.next++
}

// entities turns lines such as "func_door model=*1 origin=0,0,8" into a map's entity text.
func entities(lines string) string {
	var text strings.Builder
	for line := range strings.Lines("worldspawn\n" + lines) {
		if words := strings.Fields(line); len(words) > 0 {
			fmt.Fprintf(&text, "{ \"classname\" %q", words[0])
			for _, pair := range words[1:] {
				key, value, _ := strings.Cut(pair, "=")
				fmt.Fprintf(&text, " %q %q", key, strings.ReplaceAll(value, ",", " "))
			}
			text.WriteString(" }\n")
		}
	}
	return text.String()
}

func stat(c *servertest.Client, index int) float64 {
	return float64(c.Snapshot.PlayerState.Stats[index])
}

func health(c *servertest.Client) float64 { return stat(c, protocol.StatHealth) }

// timeUntil returns the seconds until something is so, or the limit.
func (s *stage) timeUntil(limit time.Duration, done func() bool) float64 {
	began := s.Now
	for !done() && s.Now < began+limit {
		s.Run(protocol.ClassicTick)
	}
	return (s.Now - began).Seconds()
}

// seen returns the state of the entity with a model, which is zero if there is none in sight.
func (s *stage) seen(model string) sim.EntityState {
	for _, e := range s.ann.Snapshot.Entities {
		if name := s.ann.Gamestate().Config(protocol.ModelConfig(e.Models[0])); strings.Contains(name, model) {
			return e
		}
	}
	return sim.EntityState{}
}

// wounds adds up a player's damage from now on, and keeps the player alive with a cheat.
func (s *stage) wounds(c *servertest.Client) *float64 {
	const full = 999
	c.Do("give health 999")
	s.timeUntil(time.Second, func() bool { return health(c) > 100 })
	sum, last, healing := new(float64), float64(full), false
	c.OnMessage = func(protocol.Message) {
		if health(c) > last {
			last, healing = full, false
		}
		*sum, last = *sum+last-health(c), health(c)
		if last < 700 && !healing {
			healing = true
			c.Do("give health 999")
		}
	}
	return sum
}

// equip runs cheats, and waits for a weapon to be raised.
func (s *stage) equip(c *servertest.Client, commands string) {
	for command := range strings.SplitSeq(commands, "; ") {
		c.Do(command)
	}
	s.Run(2500 * time.Millisecond)
}

func (c scene) measure(t *testing.T, newRig func(fs.FS) *servertest.Rig) (figures []figure) {
	r := newRig(fstest.MapFS{"maps/scene.bsp": {Data: c.level.BSP()}})
	r.Exec("sv_tick 10; cheats 1; maxclients 2;" + c.settings + "; map scene")
	ann := r.Join("Ann", protocol.Wide)
	ann.Command.LightLevel = 128
	runs := max(c.runs, 1)
	for run := range runs {
		c.play(&stage{Rig: r, run: run, ann: ann, figures: &figures})
		// The library's random numbers go on from level to level, and begin again with each game.
		ann.Command, ann.OnMessage = sim.Command{LightLevel: 128}, nil
		serial := ann.Gamestate().ServerData.Serial
		r.Exec("gamemap *scene")
		r.Until("the next run has begun", func() bool { return ann.Gamestate().ServerData.Serial != serial && ann.InLevel })
	}
	r.Shutdown("The scene is over.")
	for i := range figures {
		figures[i].value /= float64(runs)
	}
	if len(figures) == 0 {
		t.Fatal("nothing was measured")
	}
	return figures
}

// TestTheBuiltInRulesPlayAsYamagisDo logs every figure. Those that differ on purpose are in
// [documented], and in docs/mods.md.
func TestTheBuiltInRulesPlayAsYamagisDo(t *testing.T) {
	paths := codeOf(t, "baseq2")
	library := paths[max(slices.IndexFunc(paths, func(path string) bool { return filepath.Ext(path) != ".wasm" }), 0)]
	for _, c := range slices.Concat(weaponScenes(), armourScenes(), hazardScenes(), mapScenes(), monsterScenes()) {
		t.Run(c.name, func(t *testing.T) {
			ours := c.measure(t, func(files fs.FS) *servertest.Rig { return servertest.New(t, server.Config{Files: files}, game.New) })
			theirs := c.measure(t, func(files fs.FS) *servertest.Rig { return serve(t, library, files).Rig })
			for i, f := range ours {
				line := fmt.Sprintf("%s, %s: %.2f here, %.2f in the library", c.name, f.name, f.value, theirs[i].value)
				margin := f.margin
				if margin < 0 {
					margin *= -theirs[i].value
				}
				if math.Abs(f.value-theirs[i].value) > margin+1e-6 && !slices.Contains(documented, c.name+", "+f.name) {
					t.Error("DIFFERENT " + line)
				} else {
					t.Log(line)
				}
			}
		})
	}
}

// documented are the figures that are known to differ.
var documented = []string{
	"Super Shotgun, damage", "drowning, damage", "trigger_hurt, damage", "accelerating door, units and degrees", "train, units and degrees",
}
