package client_test

import (
	"io/fs"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
)

const ms = time.Millisecond

// moment is what must not depend on how a time was reached. Explosions are entities too.
type moment struct {
	View     renderer.View
	Time     time.Duration
	Entities []renderer.Entity
	Brushes  []renderer.Brush
	Styles   []float32
}

func momentOf(s *renderer.Scene) moment {
	// The links of a cable flicker at random from frame to frame.
	entities := slices.DeleteFunc(slices.Clone(s.Entities), func(e renderer.Entity) bool { return strings.Contains(e.Model.Name, "segment") })
	// A model may have been loaded again, so it is told by its name.
	for i, e := range entities {
		entities[i].Model = &asset.Model{Name: e.Model.Name}
	}
	return moment{s.View, s.Time, append([]renderer.Entity{}, entities...), append([]renderer.Brush{}, s.Brushes...), slices.Clone(s.Styles[:16])}
}

func checkSeeking(t *testing.T, s *testClient) {
	s.exec("r_look classic")
	s.frame(0)
	var times []time.Duration
	var played []moment
	random := rand.New(rand.NewPCG(1, 2))
	_, length := s.DemoTime()
	for s.Status().State == client.Watching {
		s.frame(time.Duration(5+random.IntN(30)) * ms)
		position, _ := s.DemoTime()
		if scene := s.Scene(); position > length*time.Duration(len(times))/24 {
			times, played = append(times, position), append(played, momentOf(scene))
		}
	}
	if len(times) < 24 {
		t.Fatalf("only %d moments were played", len(times))
	}
	for _, i := range random.Perm(len(times)) {
		if sought := momentOf(s.sceneAt(times[i])); !reflect.DeepEqual(sought, played[i]) {
			t.Fatalf("at %v, seeking gives\n%+v\nbut playing gives\n%+v", times[i], sought, played[i])
		}
	}
}

func TestSeekingGivesWhatPlayingGives(t *testing.T) {
	t.Run("generated", func(t *testing.T) { checkSeeking(t, busyFilm(150).play(t)) })
	t.Run("q2demo1", func(t *testing.T) {
		s := newTestClient(t, dataFiles(t, "demo"))
		s.exec("r_look classic; demomap q2demo1")
		checkSeeking(t, s)
	})
}

func TestRecordedDemosPlayToTheEnd(t *testing.T) {
	for _, folders := range [][]string{{"demo"}, {"gym"}, {"gym", "demo"}, {"librequake"}} {
		files := dataFiles(t, folders...)
		s := newTestClient(t, files)
		names := console.FileNames(dataFiles(t, folders[0]), "demos", ".dm2")
		s.exec("demomap " + names[0])
		s.playOut(50 * ms)
		if position, length := s.DemoTime(); s.Status().State != client.Finished || position != length || length < time.Second {
			t.Errorf("%s stopped at %v of %v: %+v", names[0], position, length, s.Status())
		}
		slices.Sort(s.warnings)
		if len(slices.Compact(slices.Clone(s.warnings))) != len(s.warnings) {
			t.Errorf("%s repeats a warning: %q", names[0], s.warnings)
		}
	}
}

func TestDemoWithoutItsMapNamesBoth(t *testing.T) {
	s := newTestClient(t, filmFiles())
	f := newFilm(protocol.ClassicTick).level("nowhere", protocol.ClassicTick)
	f.shoot()
	err := s.PlayDemo("lost.dm2", f.bytes())
	if err == nil || !strings.Contains(err.Error(), "lost.dm2") || !strings.Contains(err.Error(), "maps/nowhere.bsp") {
		t.Errorf("the error is %v", err)
	}
	s.frame(ms)
	if s.Status().State != client.Idle || s.Scene().World != nil || len(s.Scene().Overlay) == 0 {
		t.Errorf("the client is not back at its menu: %+v", s.Status())
	}
}

func TestPauseSpeedAndKeys(t *testing.T) {
	s := busyFilm(301).play(t)
	s.frame(5 * time.Second) // loading
	for _, step := range []struct {
		keys     []event.Key
		commands string
		want     time.Duration // after a second more
	}{
		{want: 1000 * ms},
		{commands: "timescale 2.5", want: 3500 * ms},
		{commands: "timescale 1; pause", want: 3500 * ms},
		{commands: "seek 0:12.5", want: 12500 * ms},
		{commands: "seek -2", want: 10500 * ms},
		{commands: "seek 50%", want: 15000 * ms},
		{keys: []event.Key{event.KeyLeft}, want: 10000 * ms},
		{keys: []event.Key{event.KeySpace, event.KeyDown}, want: 10500 * ms},
		{commands: "seek 1000", want: 30000 * ms},
		{keys: []event.Key{event.KeyHome, event.KeyUp}, want: 1000 * ms},
	} {
		s.exec(step.commands)
		s.tap(step.keys...)
		s.frame(time.Second)
		if got, _ := s.DemoTime(); got != step.want {
			t.Fatalf("after %q and %v the demo is at %v, want %v", step.commands, step.keys, got, step.want)
		}
	}
	for _, bad := range []string{`seek ""`, "seek soon", "seek NaN", "seek 1:", "seek"} {
		if s.console.Execute(bad) == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
}

func TestStepShowsEachSnapshotOnce(t *testing.T) {
	s := busyFilm(30).play(t)
	var seen []string
	for more := true; more; more = s.StepDemo() {
		scene := s.Scene()
		if want := 100 + float32(len(seen)%20)*30; scene.Entities[0].Origin[0] != want {
			t.Fatalf("step %d has the rocket at %v, want x = %v", len(seen), scene.Entities[0].Origin, want)
		}
		seen = append(seen, scene.Time.String())
	}
	if len(seen) != 30 {
		t.Errorf("the steps are %v", seen)
	}
	s.exec(`seek 0; timedemo 1; set nextserver "echo over"`)
	s.playOut(10 * ms)
	s.frame(ms)
	if !strings.Contains(s.printed.String(), "29 frames, 0.29 seconds: 100.0 fps\nover") {
		t.Errorf("timedemo printed %q", s.printed.String())
	}
}

func TestTwoMapsInOneDemo(t *testing.T) {
	f := busyFilm(11).level("other", protocol.ClassicTick)
	for range 10 {
		f.shoot()
	}
	s := f.play(t)
	for _, step := range []struct {
		at    time.Duration
		level string
	}{{1000 * ms, "test"}, {1050 * ms, "other"}, {0, "test"}, {2000 * ms, "other"}} {
		if scene := s.sceneAt(step.at); scene.World.Level.Name != step.level || (len(scene.Brushes) == 1) != (step.level == "test") {
			t.Errorf("at %v the level is %s with %d brush models", step.at, scene.World.Level.Name, len(scene.Brushes))
		}
	}
}

func TestDemoThatIsCutShortPlaysUpToTheCut(t *testing.T) {
	whole := busyFilm(100).bytes()
	s := newTestClient(t, filmFiles())
	if err := s.PlayDemo("cut.dm2", whole[:len(whole)/2]); err != nil {
		t.Fatal(err)
	}
	s.playOut(50 * ms)
	if position, _ := s.DemoTime(); position < 4*time.Second || position > 5*time.Second {
		t.Errorf("half of ten seconds ends at %v", position)
	}
	if said := s.printed.String(); !strings.Contains(said, "cut.dm2 ends early: the demo is cut short") {
		t.Errorf("the console has %q", said)
	}
}

func TestDemoNeverRunsCommands(t *testing.T) {
	var everyByte []byte
	for b := range 255 {
		everyByte = append(everyByte, byte(b+1))
	}
	hostile := "\n;trap;$trap\"\ntrap\n\x1b[2J" + string(everyByte)
	f := busyFilm(2)
	f.say(&protocol.StuffText{Text: "trap\ncmd trap\n"}, &protocol.Print{Text: hostile}, &protocol.CenterPrint{Text: hostile},
		&protocol.Layout{Text: hostile}, &protocol.Reconnect{}, &protocol.Disconnect{})
	for _, index := range []protocol.ConfigIndex{
		protocol.ConfigMusic, protocol.ConfigSky, protocol.ConfigStatusBar, protocol.LightConfig(0), protocol.PlayerConfig(3),
		protocol.ModelConfig(9), protocol.SoundConfig(9),
	} {
		f.config(index, hostile)
	}
	f.PlayerState.Stats[protocol.StatLayouts] = protocol.ShowLayout | protocol.ShowInventory
	f.shoot()
	f.shoot()
	s := f.play(t)
	s.console.Command("trap", "", func([]string) error {
		t.Error("the demo ran a command")
		return nil
	})
	s.playOut(20 * ms)
	if s.Status().State != client.Finished {
		t.Errorf("the demo did not play: %+v", s.Status())
	}
	said := s.printed.String() + strings.Join(s.warnings, "\n")
	if !strings.Contains(said, ";trap;$trap") || strings.ContainsFunc(said, func(r rune) bool { return r < ' ' && r != '\n' }) {
		t.Errorf("the terminal got %q", said)
	}
}

func FuzzPlayDemo(f *testing.F) {
	wide := newFilm(25 * ms)
	for i := range 12 {
		wide.shoot(thing(5, rocketIndex, float32(i)), thing(2000, doorIndex, 9000))
		wide.say(&protocol.TempEntity{Kind: protocol.TempRailTrail, End: mgl32.Vec3{50, 0, 0}})
	}
	films, files := [][]byte{busyFilm(12).bytes(), wide.bytes()}, filmFiles()
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 150 {
		damaged := slices.Clone(films[i%2])
		for range 1 + random.IntN(4) {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		f.Add(damaged)
	}
	s := newTestClient(f, files)
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := s.PlayDemo("damaged.dm2", content); err != nil && !strings.HasPrefix(err.Error(), "damaged.dm2: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
		for s.StepDemo() {
			s.Scene()
		}
	})
}

func TestSteadyDemoFrameAllocatesNothing(t *testing.T) {
	s := busyFilm(200).play(t)
	s.exec("cl_showfps 1; r_speeds 1; cl_showinterpolation 1")
	samples := make([]float32, 1024)
	frames := func() {
		for range 300 {
			s.frame(16 * ms)
			s.Scene()
			s.Settings()
			s.Status()
			s.Mix(samples)
		}
	}
	frames()
	if allocations := allocs.Count(1, frames); allocations != 0 {
		t.Errorf("300 frames allocate %v times", allocations)
	}
	if s.Status().State != client.Watching {
		t.Errorf("the demo was over: %+v", s.Status())
	}
}

func checkMemoryIsFlat(t *testing.T, files fs.FS, content []byte) {
	s := newTestClient(t, files)
	var heap [20]int64
	for loop := range heap {
		if err := s.PlayDemo("loop.dm2", content); err != nil {
			t.Fatal(err)
		}
		for s.StepDemo() {
			s.Scene()
		}
		if loop == 1 || loop == len(heap)-1 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap[loop] = int64(stats.HeapAlloc)
		}
	}
	t.Logf("the heap holds %d bytes after 2 loops and %d after 20", heap[1], heap[19])
	if growth := heap[19] - heap[1]; growth > 64<<10 {
		t.Errorf("it grew by %d bytes", growth)
	}
	runtime.KeepAlive(s)
}

func TestMemoryIsFlatOverTwentyLoops(t *testing.T) {
	t.Run("generated", func(t *testing.T) { checkMemoryIsFlat(t, filmFiles(), busyFilm(100).bytes()) })
	t.Run("q2demo1", func(t *testing.T) {
		files := dataFiles(t, "demo")
		content, err := fs.ReadFile(files, "demos/q2demo1.dm2")
		if err != nil {
			t.Fatal(err)
		}
		checkMemoryIsFlat(t, files, content)
	})
}

// BenchmarkDemoFrame is the client's share of a timedemo: one snapshot and its scene.
func BenchmarkDemoFrame(b *testing.B) {
	s := newTestClient(b, dataFiles(b, "demo"))
	s.exec("r_look classic; demomap q2demo1")
	b.ReportAllocs()
	for b.Loop() {
		if !s.StepDemo() {
			b.StopTimer()
			s.sceneAt(0)
			b.StartTimer()
		}
		s.Scene()
	}
}
