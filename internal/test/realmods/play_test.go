package realmods

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/test/modtest"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// codeOf lists the libraries and modules of the mods whose folders match a pattern.
func codeOf(tb testing.TB, mods string) (paths []string) {
	dir := os.Getenv("Q2VK_MODS")
	if dir == "" {
		tb.Skip("needs mods: set Q2VK_MODS to their folder")
	}
	all, _ := filepath.Glob(filepath.Join(dir, mods, "game*")) // the pattern is sound
	for _, path := range all {
		if folders.IsGameCode(filepath.Base(path)) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		tb.Skipf("needs the mod %s in %s", mods, dir)
	}
	return paths
}

func folderOf(path string) string { return filepath.Base(filepath.Dir(path)) }

func nameOf(path string) string { return folderOf(path) + "-" + filepath.Base(path) }

func serve(tb testing.TB, path string, files fs.FS) *modtest.Rig {
	layout := folders.Layout{Home: folders.HomeIn(tb.TempDir()), Install: folders.Install{Dir: filepath.Dir(filepath.Dir(path))}}
	layout, err := layout.WithGame(folderOf(path))
	if err != nil {
		tb.Fatal(err)
	}
	return modtest.New(tb, layout, path, files)
}

func demoFiles(tb testing.TB) fs.FS { return os.DirFS(testenv.Data(tb, "demo", "baseq2")) }

// joinCommands take a player from watching to playing.
var joinCommands = map[string][]string{"ctf": {"team red"}, "opentdm": {"team a"}}

func enterPlay(r *modtest.Rig, mod string, players ...*servertest.Client) {
	for _, c := range players {
		c.SetUserinfo("spectator", "0") // Action Quake takes a player without it for a spectator
		for _, command := range joinCommands[mod] {
			c.Do(command)
		}
		c.Command.Buttons = sim.ButtonAttack // which is how other mods are joined
	}
	r.Run(time.Second)
}

func follow(r *modtest.Rig, c *servertest.Client, command string) {
	serial := c.Gamestate().ServerData.Serial
	r.Exec(command)
	r.Until("the player has followed "+command, func() bool { return c.Gamestate().ServerData.Serial != serial && c.InLevel })
}

// runAndFire turns a player through a circle, and returns the farthest that it walks in its first life.
// Some mods pick starts by the clock, and from some of those the run leads into a corner or lava.
func runAndFire(r *modtest.Rig, c *servertest.Client) (farthest float32) {
	from, alive := c.Snapshot.PlayerState.Motion.Position(), true
	for turn := range int16(20) {
		c.Command = sim.Command{Forward: 400, Angles: [3]int16{1: turn * 3277}, Buttons: sim.Buttons(turn % 2)}
		r.Run(300 * time.Millisecond)
		motion := &c.Snapshot.PlayerState.Motion
		alive = alive && motion.Type == sim.MoveNormal
		if alive {
			farthest = max(farthest, motion.Position().Sub(from).Len())
		}
	}
	return farthest
}

func TestAPlayerJoinsPlaysAndFollowsAChangeOfMap(t *testing.T) {
	for _, path := range codeOf(t, "*") {
		t.Run(nameOf(path), func(t *testing.T) {
			r := serve(t, path, demoFiles(t))
			r.Exec("deathmatch 1; map demo1")
			ann, bob := r.Join("Ann", protocol.Wide), r.Join("Bob", protocol.Classic)
			for _, next := range []string{"gamemap demo2", "map demo3", ""} {
				enterPlay(r, folderOf(path), ann, bob)
				shots := 0
				ann.OnMessage = func(message protocol.Message) {
					if m, ok := message.(*protocol.MuzzleFlash); ok && m.Entity == ann.Entity() && m.Kind != protocol.FlashLogin {
						shots++
					}
				}
				bob.Printed.Reset()
				ann.Do("say hello there")
				if walked := runAndFire(r, ann); walked < 32 || shots == 0 {
					t.Errorf("before %q, Ann has walked %.0f units from her start, and fired %d shots", next, walked, shots)
				}
				wantIn(t, protocol.PlainText(bob.Printed.String()), "hello there")
				if next != "" {
					follow(r, ann, next)
					r.Until("Bob is back", func() bool { return bob.InLevel })
				}
			}
			wantNotIn(t, r.Output.String(), "level=WARN")
		})
	}
}

func TestCampaignsAreSavedAndLoaded(t *testing.T) {
	for _, path := range codeOf(t, "*") {
		if mod := folderOf(path); mod != "baseq2" && mod != "xatrix" && mod != "rogue" {
			continue
		}
		for _, mode := range []string{"coop 0", "coop 1"} {
			t.Run(nameOf(path)+"-"+mode, func(t *testing.T) { saveAndLoad(t, serve(t, path, demoFiles(t)), mode) })
		}
	}
}

func saveAndLoad(t *testing.T, r *modtest.Rig, mode string) {
	r.Exec(mode + "; cheats 1; skill 2; map demo1")
	ann := r.Join("Ann", protocol.Wide)
	health := func() int16 { return ann.Snapshot.PlayerState.Stats[protocol.StatHealth] }
	ann.Do("give health 177")
	ann.Command.Forward = 400
	r.Run(time.Second)
	ann.Command.Forward = 0
	r.Run(2 * time.Second)
	place, gun := ann.Snapshot.PlayerState.Motion.Origin, ann.Gamestate().Config(protocol.ModelConfig(ann.Snapshot.PlayerState.GunModel))
	r.Exec("save here")

	follow(r, ann, "gamemap demo2$base1")
	if health() != 177 {
		t.Errorf("Ann arrives in the next level with %d health", health())
	}
	ann.Do("give health 55")
	r.Run(time.Second)
	follow(r, ann, "gamemap demo1$base2")
	follow(r, ann, "load autosave")
	if health() != 55 {
		t.Errorf("the autosave has %d health", health())
	}

	follow(r, ann, "skill 0; load here")
	r.Run(time.Second)
	state := &ann.Snapshot.PlayerState
	if held := ann.Gamestate().Config(protocol.ModelConfig(state.GunModel)); health() != 177 || state.Motion.Origin != place || held != gun {
		t.Errorf("Ann is at %v, not %v, with %d health and %s", state.Motion.Origin, place, health(), held)
	}
	if skill := r.Console.Lookup("skill").Int(); skill != 2 {
		t.Errorf("the skill is %d", skill)
	}
	if mode == "coop 0" {
		r.Run(6 * time.Second) // a player may not die sooner
		ann.Do("kill")
		r.Until("Ann is dead", func() bool { return health() <= 0 })
		r.Run(3 * time.Second)
		ann.Command.Buttons = sim.ButtonAttack
		r.Until("Ann is back at her save", func() bool { return health() == 177 })
	}
	wantNotIn(t, r.Output.String(), "level=WARN")
}

// A message that our decoder cannot read is a warning, and one that a client cannot is an error.
func TestEveryWeaponAndMonsterOfTheMissionPacksIsUnderstood(t *testing.T) {
	for mod, content := range map[string]struct{ weapons, monsters string }{
		"xatrix": {"Ionripper,Phalanx,Trap", "gekk fixbot gladb boss5 chick_heat soldier_ripper soldier_hypergun soldier_lasergun brain"},
		"rogue":  {"ETF Rifle,Prox Launcher,Plasma Beam,Chainfist,Tesla,Disruptor", "stalker turret daedalus carrier widow widow2 medic_commander"},
	} {
		for _, path := range codeOf(t, mod) {
			t.Run(nameOf(path), func(t *testing.T) {
				lines := "info_player_start origin=0,0,24"
				for i, monster := range strings.Fields(content.monsters) {
					lines += fmt.Sprintf("\nmonster_%s origin=600,%d,128 angle=180", monster, i*300-1000)
				}
				r := serve(t, path, hall(lines).Files("hall"))
				r.Exec("skill 2; map hall")
				ann, seen := r.Join("Ann", protocol.Classic), map[protocol.TempKind]bool{}
				ann.OnMessage = func(message protocol.Message) {
					if m, ok := message.(*protocol.TempEntity); ok {
						seen[m.Kind] = true
					}
				}
				ann.Do("god")
				ann.Command = sim.Command{Buttons: sim.ButtonAttack, LightLevel: 128}
				for weapon := range strings.SplitSeq(content.weapons, ",") {
					ann.Do("give all")
					ann.Do("use " + weapon)
					r.Run(10 * time.Second)
				}
				own := slices.DeleteFunc(slices.Sorted(maps.Keys(seen)), func(kind protocol.TempKind) bool { return kind <= protocol.TempBFGLaser })
				if len(own) < 2 || !r.Running() {
					t.Errorf("the pack's own effects were %v; its error is %v", own, r.Mod.Err())
				}
				t.Log("the pack's own effects:", own)
				wantNotIn(t, r.Output.String(), "level=WARN")
			})
		}
	}
}

func wantIn(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%s", want, text)
	}
}

func wantNotIn(t *testing.T, text, unwanted string) {
	t.Helper()
	if _, rest, found := strings.Cut(text, unwanted); found {
		t.Errorf("%s%.300s", unwanted, rest)
	}
}
