package game

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/bot"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// botRig is a deathmatch server.
type botRig struct {
	*servertest.Rig
	game *game
}

func newBotRig(tb testing.TB, files fs.FS, seed uint64, commands string) *botRig {
	tb.Helper()
	r := new(botRig)
	r.Rig = servertest.New(tb, server.Config{Files: files}, func(c *console.Console) server.Game {
		r.game = New(c).(*game)
		return r.game
	})
	r.Seed(seed)
	r.Exec("deathmatch 1; sv_tick 40; " + commands)
	return r
}

func (r *botRig) scores() (scores []server.Player) {
	for e := range r.game.w.Players() {
		scores = append(scores, *r.game.Player(e.ID()))
	}
	return scores
}

// botCourse is a hall 128 wide, with a start at its west end and a railgun at its east.
type botCourse struct {
	west, east float32 // the heights of the floor
	world      []servertest.Brush
	models     []servertest.Brush
	entities   string
}

func hallBlock(x0, x1, z0, z1 float32) servertest.Brush {
	return servertest.Block(mgl32.Vec3{x0, 0, z0}, mgl32.Vec3{x1, 128, z1})
}

func (c botCourse) files() fs.FS {
	m := servertest.Map{World: append(servertest.Room(mgl32.Vec3{0, 0, -64}, mgl32.Vec3{1024, 128, 512}), c.world...)}
	m.World = append(m.World, hallBlock(0, 400, -64, c.west), hallBlock(600, 1024, -64, c.east))
	for _, model := range c.models {
		m.Models = append(m.Models, []servertest.Brush{model})
	}
	m.Entities = fmt.Sprintf(`{ "classname" "worldspawn" }
		{ "classname" "info_player_deathmatch" "origin" "48 64 %v" }
		{ "classname" "weapon_railgun" "origin" "960 64 %v" } %s`, c.west+24, c.east+16, c.entities)
	return m.Files("course", "other")
}

// shuttle is a train that crosses a course's gap, and waits some seconds at each end.
func shuttle(wait string) string {
	return strings.ReplaceAll(`{ "classname" "func_train" "model" "*1" "target" "east" "speed" "80" }
		{ "classname" "path_corner" "targetname" "east" "target" "west" "origin" "520 0 84" "wait" "WAIT" }
		{ "classname" "path_corner" "targetname" "west" "target" "east" "origin" "400 0 84" "wait" "WAIT" }`, "WAIT", wait)
}

func TestBotsRocketJumpIfTheyHaveTheSkill(t *testing.T) {
	course := botCourse{east: 150, world: []servertest.Brush{hallBlock(400, 600, -64, 0)},
		entities: `{ "classname" "weapon_rocketlauncher" "origin" "200 64 16" }`}
	for settings, wantRailgun := range map[string]bool{"sv_tick 10": true, "sv_tick 20": true, "sv_tick 40": true, "bot_skill 0": false} {
		r := newBotRig(t, course.files(), 1, settings+"; bots 1; map course")
		r.Run(10 * time.Second)
		if score := r.scores()[0]; (score.Pickups == 2) != wantRailgun || score.Deaths > 0 {
			t.Errorf("with %s the bot is at %v after %d pickups and %d deaths", settings, score.State.Motion.Position(), score.Pickups, score.Deaths)
		}
	}
}

func TestBotsWorkTheMachinery(t *testing.T) {
	type brushes = []servertest.Brush
	floor, door := hallBlock(400, 600, -64, 0), hallBlock(500, 516, 0, 128)
	lintel := hallBlock(500, 516, 128, 512)
	button := servertest.Block(mgl32.Vec3{200, 120, 16}, mgl32.Vec3{232, 128, 48})
	high := servertest.Block(mgl32.Vec3{200, 120, 200}, mgl32.Vec3{232, 128, 232})
	for name, course := range map[string]botCourse{
		"door": {world: brushes{floor, lintel}, models: brushes{door}, entities: `{ "classname" "func_door" "model" "*1" "angle" "-1" }`},
		"door with a button": {world: brushes{floor, lintel}, models: brushes{door, button}, entities: `
			{ "classname" "func_door" "model" "*1" "angle" "-1" "targetname" "door" }
			{ "classname" "trigger_relay" "targetname" "relay" "target" "door" }
			{ "classname" "func_button" "model" "*2" "angle" "90" "target" "relay" }`},
		"button to shoot": {world: brushes{floor, lintel}, models: brushes{door, high}, entities: `
			{ "classname" "func_door" "model" "*1" "angle" "-1" "targetname" "door" }
			{ "classname" "func_button" "model" "*2" "angle" "90" "target" "door" "health" "1" }`},
		"bridge": {west: 100, east: 100, world: brushes{hallBlock(140, 600, 164, 512)}, models: brushes{
			hallBlock(200, 400, 80, 100), servertest.Block(mgl32.Vec3{100, 120, 116}, mgl32.Vec3{132, 128, 148}),
		}, entities: `
			{ "classname" "func_door" "model" "*1" "angle" "0" "lip" "1" "wait" "-1" "targetname" "bridge" }
			{ "classname" "func_button" "model" "*2" "angle" "90" "target" "bridge" }`},
		"lift": {east: 200, world: brushes{hallBlock(400, 600, -64, -8)}, models: brushes{hallBlock(480, 600, 192, 200)},
			entities: `{ "classname" "func_plat" "model" "*1" "height" "200" }`},
		"jump pad": {east: 200, world: brushes{floor}, models: brushes{servertest.Block(mgl32.Vec3{400, 0, 0}, mgl32.Vec3{464, 48, 8})},
			entities: `{ "classname" "trigger_push" "model" "*1" "angles" "-72 0 0" "speed" "70" }`},
		"train": {west: 100, east: 100, world: brushes{{Box: hallBlock(400, 600, -64, 0).Box, Contents: world.Lava}, hallBlock(300, 700, 176, 512)},
			models: brushes{hallBlock(400, 480, 84, 100)}, entities: shuttle("1")},
		"train that never stops": {west: 100, east: 100, world: brushes{{Box: hallBlock(400, 600, -64, 0).Box, Contents: world.Lava}, hallBlock(300, 700, 176, 512)},
			models: brushes{hallBlock(400, 480, 84, 100)}, entities: shuttle("0")},
		"teleporter": {world: brushes{hallBlock(400, 600, -64, 512)}, entities: `
			{ "classname" "misc_teleporter" "origin" "800 32 24" "target" "back" }
			{ "classname" "misc_teleporter_dest" "origin" "130 64 24" "targetname" "back" }
			{ "classname" "misc_teleporter" "origin" "330 90 24" "target" "on" }
			{ "classname" "misc_teleporter_dest" "origin" "660 64 24" "targetname" "on" }`},
	} {
		t.Run(name, func(t *testing.T) {
			for _, tick := range []int{10, 40} {
				r := newBotRig(t, course.files(), 1, fmt.Sprintf("sv_tick %d; bots 1; map course", tick))
				r.Run(12 * time.Second)
				if score := r.scores()[0]; score.Pickups == 0 || score.Deaths > 0 {
					t.Errorf("at %d Hz the bot is at %v after %d pickups and %d deaths", tick, score.State.Motion.Position(), score.Pickups, score.Deaths)
				}
			}
		})
	}
}

func TestBotBehindALockedDoorKeepsMoving(t *testing.T) {
	r := newBotRig(t, botCourse{
		world: []servertest.Brush{hallBlock(400, 600, -64, 0)}, models: []servertest.Brush{hallBlock(500, 516, 0, 512)},
		entities: `{ "classname" "func_door" "model" "*1" "angle" "-1" "targetname" "locked" }`,
	}.files(), 1, "bots 1; map course")
	r.Run(time.Minute)
	if score := r.scores()[0]; score.LongestStuck > 5*time.Second || score.Deaths > 0 {
		t.Errorf("it was stuck for %v, and died %d times", score.LongestStuck, score.Deaths)
	}
}

func TestBotThatCannotMoveIsReportedStuck(t *testing.T) {
	r := newBotRig(t, botCourse{world: []servertest.Brush{hallBlock(100, 400, 0, 512)}}.files(), 1, "bots 1; map course")
	r.Run(12 * time.Second)
	if stuck := r.scores()[0].LongestStuck; stuck < 11*time.Second {
		t.Errorf("in a cupboard for 12 s, it counts as stuck for %v", stuck)
	}
}

func TestBotCommands(t *testing.T) {
	r := newBotRig(t, botCourse{}.files(), 1, "maxclients 5")
	for _, step := range []struct{ command, refusal, names string }{
		{"addbot", "only in a deathmatch", ""},
		{"bots 2; map course", "", "Anvil Brisk"},
		{"addbot Max 3", "", "Anvil Brisk Max"},
		{"addbot max", "already", "Anvil Brisk Max"},
		{"addbot Min 4", "from 0 to 3", "Anvil Brisk Max"},
		{`addbot a\b`, "cannot be called", "Anvil Brisk Max"},
		{"gamemap other", "", "Anvil Brisk Max"},
		{"bots 1", "", "Anvil"},
		{"bots 99", "", "Anvil Brisk Cinder Dynamo"},
		{"sv addbot", "", "Anvil Brisk Cinder Dynamo Ember"},
		{"addbot", "no free slot", "Anvil Brisk Cinder Dynamo Ember"},
		{"removebot", "", "Anvil Brisk Cinder Dynamo"},
		{"removebot anvil", "", "Brisk Cinder Dynamo"},
		{"removebot Nobody", "no bot called", "Brisk Cinder Dynamo"},
		{"kick Brisk", "", "Cinder Dynamo Anvil"},
		{"removebot all", "", ""},
		{"removebot", "no bots", ""},
		{"bots 2; deathmatch 0; coop 1; map course", "", ""},
	} {
		if err := r.Console.Execute(step.command); (err != nil) != (step.refusal != "") || !strings.Contains(fmt.Sprint(err), step.refusal) {
			t.Errorf("%s: the answer is %v, want %q", step.command, err, step.refusal)
		}
		r.Run(time.Second)
		if names := strings.Join(r.game.bots.Names(), " "); names != step.names || len(r.Standings()) != len(r.game.bots.Names()) {
			t.Fatalf("%s: the bots are %q in %d slots, want %q", step.command, names, len(r.Standings()), step.names)
		}
	}
}

func TestBotsPlayOnAfterAnIntermission(t *testing.T) {
	r := newBotRig(t, botCourse{world: []servertest.Brush{hallBlock(400, 600, -64, 0)}}.files(), 1, "bots 2; fraglimit 1; sv_maplist other; map course")
	r.Until("the next level", func() bool { return r.game.w.Map.Name == "other" })
	r.Until("it ends too", func() bool { return r.game.w.Exit.Intermission })
}

// playMatch has eight bots play for ten minutes, holds them to what a good match looks
// like, and sums it up.
func playMatch(tb testing.TB, level string, seed uint64) (total server.Player) {
	tb.Helper()
	r := newBotRig(tb, botMapFiles(tb, level), seed, "bots 8; map "+level)
	r.Run(10 * time.Minute)
	for _, score := range r.scores() {
		if score.Frags <= 0 || score.Pickups == 0 || score.LongestStuck > 10*time.Second {
			tb.Errorf("a bot has %d frags and %d pickups, and was stuck for %v", score.Frags, score.Pickups, score.LongestStuck)
		}
		total.Frags, total.Deaths, total.Suicides = total.Frags+score.Frags, total.Deaths+score.Deaths, total.Suicides+score.Suicides
		total.LongestStuck = max(total.LongestStuck, score.LongestStuck)
	}
	if total.Frags < 40 || 4*total.Suicides >= total.Deaths {
		tb.Errorf("%d frags, and %d of %d deaths were suicides", total.Frags, total.Suicides, total.Deaths)
	}
	return total
}

var botMaps = []string{"arena", "demo1", "demo2", "demo3"}

func botMapFiles(tb testing.TB, name string) fs.FS {
	if name == "arena" {
		return builtin.FS()
	}
	return os.DirFS(testenv.Data(tb, "demo/baseq2"))
}

func TestBotMatches(t *testing.T) {
	if testing.Short() {
		t.Skip("plays forty minutes")
	}
	for _, name := range botMaps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playMatch(t, name, 1)
		})
	}
}

func TestBotMatchFollowsFromItsSeed(t *testing.T) {
	play := func(seed uint64) []server.Player {
		r := newBotRig(t, botCourse{}.files(), seed, "bots 4; map course")
		r.Run(30 * time.Second)
		return r.scores()
	}
	if first := play(1); !slices.Equal(first, play(1)) || slices.Equal(first, play(2)) {
		t.Error("one seed must give one match, and another seed another")
	}
}

// One operation is ten minutes of eight bots, each with another seed.
func BenchmarkBotMatch(b *testing.B) {
	for _, name := range botMaps {
		b.Run(name, func(b *testing.B) {
			var frags, deaths, suicides int
			var stuck time.Duration
			for seed := uint64(1); b.Loop(); seed++ {
				total := playMatch(b, name, seed)
				frags, deaths, suicides, stuck = frags+total.Frags, deaths+total.Deaths, suicides+total.Suicides, max(stuck, total.LongestStuck)
			}
			b.ReportMetric(float64(frags)/float64(b.N), "frags")
			b.ReportMetric(100*float64(suicides)/float64(deaths), "%suicides")
			b.ReportMetric(stuck.Seconds(), "s-stuck")
		})
	}
}

// One operation is a 40 Hz tick of 64 bots on demo1.
func BenchmarkBotCrowd(b *testing.B) {
	const tick = 25 * time.Millisecond
	r := newBotRig(b, botMapFiles(b, "demo1"), 1, "maxclients 65; bots 64; map demo1")
	r.Run(20 * time.Second)
	b.ReportAllocs()
	for b.Loop() {
		r.Run(tick)
	}
	b.ReportMetric(float64(b.N)*tick.Seconds()/b.Elapsed().Seconds(), "x-real-time")
}

// One operation finds all of a level's routes.
func BenchmarkBotSurvey(b *testing.B) {
	for _, name := range botMaps {
		b.Run(name, func(b *testing.B) {
			r := newBotRig(b, botMapFiles(b, name), 1, "map "+name)
			var nodes int
			for b.Loop() {
				terrain, _ := bot.TerrainOf(r.game.w)
				nodes = nav.Survey(terrain).Len()
			}
			b.ReportMetric(float64(nodes), "nodes")
		})
	}
}
