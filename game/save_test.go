package game_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/protocol/savefile"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// busy is a level in which something of every sort is always under way.
var busy = Setup{
	Entities: `
		info_player_start origin=0,0,24
		func_timer target=beat wait=1.3 random=0.6 spawnflags=1
		func_door model=*1 targetname=beat angle=-1 wait=0.4 speed=120 target=portal
		func_areaportal targetname=portal style=1
		func_door_rotating model=*2 targetname=beat origin=-300,0,0 wait=0.3 distance=70
		func_plat model=*3
		func_train model=*4 target=a speed=130
		path_corner targetname=a target=b origin=400,400,0
		path_corner targetname=b target=a origin=400,-400,50 wait=0.3
		func_rotating model=*5 origin=0,-500,60 spawnflags=1
		light targetname=beat style=33
		trigger_relay targetname=beat target=later delay=0.7
		target_blaster targetname=later origin=200,200,30 angle=225 dmg=1 speed=300
		target_spawner targetname=later target=misc_gib_leg origin=0,200,200 speed=100 angle=30
		target_laser targetname=beat origin=-200,300,40 angle=0
		misc_explobox origin=150,0,0
		misc_explobox origin=-150,90,0
		item_health_mega origin=40,40,16
		item_quad origin=-40,-40,16
		monster_gunner origin=600,300,24 angle=200 target=a
		monster_flyer origin=-500,-200,200 angle=20
		monster_soldier_ss origin=-100,600,24 angle=270 item=ammo_bullets`,
	Models: Brushes(
		Box(300, -64, 0, 316, 64, 128), Box(0, -8, 0, 100, 8, 100), Box(-64, 60, 0, 64, 188, 128),
		Box(0, 0, 0, 64, 64, 16), Box(-80, -8, -8, 80, 8, 8)),
	Borders: []float32{308},
}

// script plays a puppet at random, but alike each time.
type script struct {
	random  *rand.PCG
	command sim.Command
	turned  [3]int16 // what the client had turned by when it was told of a new level
}

// play runs some ticks, and reports whether a door moved while a rocket flew in the last.
func (sc *script) play(s *Stage, p *Puppet, ticks int) (lively bool) {
	random := rand.New(sc.random)
	for range ticks {
		if random.IntN(8) == 0 {
			sc.command.Forward, sc.command.Side = int16(random.IntN(3)-1)*400, int16(random.IntN(3)-1)*400
			sc.command.Up, sc.command.Buttons = int16(random.IntN(4)/3)*200, sim.Buttons(min(random.IntN(6), 1))
		}
		if random.IntN(90) == 0 {
			p.Do("use " + []string{"Rocket Launcher", "Rocket Launcher", "Grenade Launcher", "Chaingun", "Grenades", "BFG10K"}[random.IntN(6)])
		}
		sc.command.Angles[1] += int16(random.IntN(900))
		p.Command = sc.command
		p.Command.LightLevel = 128
		p.Command.Angles[1] -= sc.turned[1]
		s.Step()
	}
	return s.Count("rocket") > 0 && s.Find("func_door").Behaviour.(*mover.Door).Drive.Moving
}

func TestALoadedGameGoesOnAsIfItHadNeverStopped(t *testing.T) {
	lively := 0
	for seed := range uint64(24) {
		setup := busy
		setup.Seed, setup.Home, setup.Settings = seed, t.TempDir(), "sv_tick "+strconv.Itoa(10<<(seed%3))
		first := New(t, setup)
		p := first.Join("Ranger")
		p.Do("give all")
		p.Do("god")
		p.Do("use Rocket Launcher")
		sc := script{random: rand.NewPCG(seed, 1)}
		if sc.play(first, p, 30+rand.New(rand.NewPCG(seed, 2)).IntN(int(8*time.Second/first.Tick))) {
			lively++
		}
		first.Rig.Exec("save here")
		atSave, seen := first.Hash(), *p.Sees()
		random := *sc.random
		again := script{&random, sc.command, sc.command.Angles}
		sc.play(first, p, 200)

		second := New(t, Setup{Files: Maps(map[string]Setup{"test": busy}), Map: "test", Home: setup.Home, Seed: seed + 99})
		second.Rig.Exec("load here")
		q := second.Join("Ranger")
		seen.Motion.DeltaAngles[1] += again.turned[1]
		if second.Hash() != atSave || *q.Sees() != seen {
			t.Fatalf("seed %d: the loaded game differs at once:\n%+v\n%+v", seed, *q.Sees(), seen)
		}
		again.play(second, q, 200)
		if first.Hash() == atSave || second.Hash() != first.Hash() {
			t.Errorf("seed %d: saved at %s, the game went on to %s and the loaded one to %s", seed, atSave, first.Hash(), second.Hash())
		}
		if len(second.Warnings) > 0 {
			t.Errorf("seed %d: %q", seed, second.Warnings)
		}
	}
	if lively < 3 {
		t.Errorf("only %d saves were made with a door moving and a rocket in flight", lively)
	}
}

func TestClientsAreToldTheSameAfterALoad(t *testing.T) {
	s := New(t, busy)
	s.HasClients = true
	client := s.Rig.Join("Ranger", protocol.Classic)
	s.Until("the door is open and the light off", func() bool {
		return client.Gamestate().Config(protocol.LightConfig(33)) == "a" && len(s.Announced.Portals) == 1
	})
	s.Rig.Exec("save; paused 1")
	var before []string
	for index := range protocol.ConfigIndex(protocol.MaxConfigs) {
		before = append(before, client.Gamestate().Config(index))
	}
	s.Rig.Exec("map test; load")
	if !s.Space().MaySee([3]float32{200, 0, 30}, [3]float32{400, 0, 30}) {
		t.Error("the portal has shut")
	}
	s.Rig.Run(50 * time.Millisecond)
	s.Rig.Until("the client is back", func() bool { return s.At(1) != nil && s.At(1).Linked })
	for index, want := range before {
		if got := client.Gamestate().Config(protocol.ConfigIndex(index)); got != want && want != "" {
			t.Errorf("config string %d is %q, and was %q", index, got, want)
		}
	}
}

func savePath(t *testing.T, home, slot string) string {
	t.Helper()
	path, err := savefile.Path(home, slot)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func rewrite(t *testing.T, from *savefile.File, change func(*savefile.File)) []byte {
	t.Helper()
	file, written := *from, new(bytes.Buffer)
	change(&file)
	if err := file.Write(written); err != nil {
		t.Fatal(err)
	}
	return written.Bytes()
}

func TestABadSaveIsRefusedAndTheGameGoesOn(t *testing.T) {
	setup := busy
	setup.Home = t.TempDir()
	s := New(t, setup)
	p := s.Join("Ranger")
	s.Run(3 * time.Second)
	s.Rig.Exec("save good")
	good, err := savefile.Read(savePath(t, setup.Home, "good"))
	if err != nil {
		t.Fatal(err)
	}
	whole := rewrite(t, good, func(*savefile.File) {})
	edited := func(old, replacement string) []byte {
		if !bytes.Contains(good.State, []byte(old)) {
			t.Fatalf("the save has no %s", old)
		}
		return rewrite(t, good, func(f *savefile.File) { f.State = bytes.Replace(f.State, []byte(old), []byte(replacement), 1) })
	}
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 4

	for name, bad := range map[string]struct {
		content []byte
		reason  string
	}{
		"empty":    {nil, "damaged"},
		"short":    {whole[:len(whole)/2], "damaged"},
		"flipped":  {flipped, "damaged"},
		"newer":    {edited(`{"Version":1`, `{"Version":2`), "newer q2vk"},
		"kind":     {edited(`{"door":`, `{"portcullis":`), `"portcullis" is no known kind`},
		"item":     {edited(`"Held":7`, `"Held":200`), "no item.ID has such a value"},
		"brush":    {edited(`"Brush":1,`, `"Brush":77,`), "brush model 77"},
		"mapless":  {rewrite(t, good, func(f *savefile.File) { f.Map = "nowhere" }), "maps/nowhere.bsp"},
		"tickless": {rewrite(t, good, func(f *savefile.File) { f.TickRate = 0 }), "tick rate"},
		"othermap": {edited(`"Brushes":6`, `"Brushes":7`), "another version of the map"},
	} {
		path := savePath(t, setup.Home, name)
		if err := os.WriteFile(path, bad.content, 0o666); err != nil {
			t.Fatal(err)
		}
		before := s.Hash()
		err := s.Rig.Console.Execute("load " + name)
		if err == nil || !strings.Contains(err.Error(), bad.reason) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want the file's name and %q", name, err, bad.reason)
		}
		if s.Hash() != before {
			t.Errorf("%s: the running game changed", name)
		}
	}
	p.Command.Forward = 200
	s.Run(time.Second)
	if p.State.Origin[0] < 50 {
		t.Errorf("the player got only to %v", p.State.Origin)
	}
}

// A save with good checksums and nonsense in it is refused, or runs.
func TestNoEditOfASaveCausesAPanic(t *testing.T) {
	setup := busy
	setup.Home, setup.Settings = t.TempDir(), "sv_tick 10"
	s := New(t, setup)
	p := s.Join("Ranger")
	p.Do("give all")
	p.Do("use Rocket Launcher")
	sc := script{random: rand.NewPCG(1, 1)}
	sc.play(s, p, 40)
	s.Rig.Exec("save good")
	good, err := savefile.Read(savePath(t, setup.Home, "good"))
	if err != nil {
		t.Fatal(err)
	}
	numbers := regexp.MustCompile(`-?[0-9][0-9.e+-]*`).FindAllIndex(good.State, -1)
	random, loaded := rand.New(rand.NewPCG(7, 7)), 0
	for range edits {
		at := numbers[random.IntN(len(numbers))]
		value := []string{"0", "1", "2", "-1", "7", "200", "40000", "-2000000000", "9000000000000000000", `"NaN"`}[random.IntN(10)]
		content := rewrite(t, good, func(f *savefile.File) { f.State = slices.Concat(f.State[:at[0]], []byte(value), f.State[at[1]:]) })
		if err := os.WriteFile(savePath(t, setup.Home, "edited"), content, 0o666); err != nil {
			t.Fatal(err)
		}
		if s.Rig.Console.Execute("load edited") == nil {
			loaded++
			s.Join("Ranger").Command = sc.command
			s.Run(time.Second)
		}
	}
	if loaded < edits/10 || loaded == edits {
		t.Errorf("%d of %d edited saves loaded", loaded, edits)
	}
}

const edits = 150

func TestSavingIsRefusedWhenItWouldBeOfNoUse(t *testing.T) {
	refused := func(s *Stage, line, reason string) {
		t.Helper()
		if err := s.Rig.Console.Execute(line); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", line, err, reason)
		}
	}
	refused(New(t, Setup{Settings: "deathmatch 1"}), "save", "only single play and co-op")
	s := New(t, Setup{Home: t.TempDir()})
	for _, name := range []string{"../escape", `a\b`, "nul", ".hidden", strings.Repeat("x", 49)} {
		refused(s, "save "+name, "cannot name a save")
	}
	refused(s, "load never", "does not exist")
	s.Join("Ranger").Do("kill")
	refused(s, "save", "dead")
	s.Rig.Exec("killserver")
	refused(s, "save", "no level")
}

func TestASaveHasAThumbnail(t *testing.T) {
	home, red := t.TempDir(), color.RGBA{R: 255, A: 255}
	view := image.NewPaletted(image.Rect(0, 0, 1600, 900), color.Palette{red})
	config := server.Config{Files: Maps(map[string]Setup{"test": {}}), Home: home, Picture: func() image.Image { return view }}
	servertest.New(t, config, game.New).Exec("map test; save")
	file, err := savefile.Read(savePath(t, home, "quick"))
	if err != nil {
		t.Fatal(err)
	}
	if small, err := png.Decode(bytes.NewReader(file.Thumbnail)); err != nil || small.Bounds().Size() != image.Pt(320, 180) || small.At(9, 9) != red {
		t.Errorf("the thumbnail is wrong: %v", err)
	}
}

func TestDyingAloneGoesBackToTheLatestSave(t *testing.T) {
	s := New(t, Setup{})
	s.HasClients = true
	client := s.Rig.Join("Ranger", protocol.Wide)
	die := func() {
		level := s.World
		client.Do("kill")
		s.Run(1500 * time.Millisecond)
		client.Command.Buttons = sim.ButtonAny
		s.Until("the player is back", func() bool { return s.World != level && s.At(1).Linked })
		client.Command.Buttons = 0
	}
	client.Do("give shells 33")
	die()
	if item.KitOf(s.At(1)).Counts[item.Shells] != 0 || s.At(1).Health != 100 {
		t.Error("with no save, the level did not start afresh")
	}
	client.Do("give shells 44")
	s.Run(entity.Frame)
	s.Rig.Exec("save")
	die()
	if item.KitOf(s.At(1)).Counts[item.Shells] != 44 || s.At(1).Health != 100 {
		t.Error("the quick save was not loaded")
	}
}

// The stored save was made by the first release. Never make it anew: a change that breaks
// this test breaks players' saves.
func TestTheFirstVersionsSaveStillLoads(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(filepath.Join(home, "saves"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	s := New(t, Setup{Files: builtin.FS(), Map: "arena", Home: home})
	s.Rig.Exec("load version1")
	p := s.Join("Ranger")
	for _, warning := range s.Warnings {
		if !strings.Contains(warning, "the map has changed") {
			t.Error(warning)
		}
	}
	door := s.Find("func_door").Behaviour.(*mover.Door)
	if p.Health != 73 || p.Has(item.Rockets) != 49 || p.Player.Gear.Held != item.RocketLauncher || p.Player.Gear.Quad <= s.Now ||
		s.Skill != entity.Hard || s.Count("rocket") != 1 || door.Phase != mover.Leaving {
		t.Fatalf("health %d, kit %+v, skill %d, %d rockets in flight, door in phase %d", p.Health, p.Player.Gear, s.Skill, s.Count("rocket"), door.Phase)
	}
	s.Until("the door is open and the rocket has burst", func() bool {
		return door.Phase == mover.AtAway && s.Shown(protocol.TempRocketExplosion) == 1
	})
	from := p.State.Origin
	p.Command.Forward = 300
	s.Run(time.Second)
	if p.State.Origin == from {
		t.Error("the player cannot move")
	}
}
