package link_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// player is the least of clients around a link, and the server that it talks to.
type player struct {
	*link.Link
	t       testing.TB
	rig     *servertest.Rig
	game    *servertest.Game
	console *console.Console
	output  strings.Builder
	home    string
	files   fs.FS

	level     *world.Level
	predictor sim.Predictor
	dropped   string
	loads     int

	onSnapshot func(*protocol.Snapshot)
}

func newPlayer(t testing.TB, serverFiles, ownFiles fs.FS) *player {
	return newPlayerAt(t, filepath.Join(t.TempDir(), "baseq2"), serverFiles, ownFiles)
}

func newPlayerAt(t testing.TB, home string, serverFiles, ownFiles fs.FS) *player {
	p := &player{t: t, game: new(servertest.Game), home: home}
	p.rig = servertest.New(t, server.Config{Files: serverFiles}, p.game.NewGame)
	p.rig.Exec("deathmatch 1; map one")
	files, err := asset.Open(asset.SearchPath{Dirs: []string{p.home}, Fallback: ownFiles})
	if err != nil {
		t.Fatal(err)
	}
	p.files, p.console = files, console.New(&p.output)
	p.console.Var("name", "Ranger", console.Userinfo, "")
	p.console.Var("version", "1.2", 0, "")
	sender := p.rig.Attach(p.rig.NewAddress(), func(e event.Event) { p.Handle(e) })
	p.Link = link.New(link.Config{Console: p.console, Files: files, Sender: sender, Listener: p, Home: p.home})
	return p
}

func joined(t testing.TB, settings string) *player {
	files := servertest.Hall().Files("one", "two")
	p := newPlayer(t, files, files)
	p.exec(settings)
	p.join()
	return p
}

func (p *player) exec(lines string) {
	p.t.Helper()
	if err := p.console.Execute(lines); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) join() {
	p.Connect(servertest.Address)
	p.rig.Until("the link is active or dropped", func() bool { return p.State() == link.Active || p.dropped != "" })
}

func (p *player) Message(message protocol.Message) {
	if snapshot, ok := message.(*protocol.Snapshot); ok {
		p.predictor.Acknowledge(p.Acknowledged(), snapshot.PlayerState.Motion)
		if p.onSnapshot != nil {
			p.onSnapshot(snapshot)
		}
	}
}

func (p *player) LoadLevel() (checksum uint32, err error) {
	p.loads++
	p.level, err = world.Load(p.files, p.Gamestate().Config(protocol.ConfigMap))
	if err != nil {
		return 0, err
	}
	return p.level.Checksum, nil
}

func (p *player) Dropped(reason string) { p.dropped = reason }

func (p *player) Redirected(address, notice string) { p.dropped = notice + " -> " + address }

// Download returns the first file that is coming, if any, and how much of it has come.
func (p *player) Download() (name string, percent int) {
	progress, active := p.Downloads()
	if !active {
		return "", 0
	}
	return progress.Transfers[0].Name, int(100 * progress.Transfers[0].Share())
}

func (p *player) wantDropped(reason string) {
	p.t.Helper()
	p.rig.Until("the link is dropped", func() bool { return p.dropped != "" })
	if !strings.Contains(p.dropped, reason) || p.State() != link.Idle {
		p.t.Errorf("dropped with %q in state %d, want %q", p.dropped, p.State(), reason)
	}
	p.dropped = ""
}

func forEachEncoding(t *testing.T, test func(t *testing.T, settings string)) {
	for _, settings := range []string{"cl_wide 0", "cl_wide 1", "cl_protocol 35", "cl_protocol 36"} {
		t.Run(settings, func(t *testing.T) { test(t, settings) })
	}
}

func TestTheEncodingIsAgreedOn(t *testing.T) {
	for settings, want := range map[string]string{
		"": "7101 25ms", "cl_wide 0": "34 100ms", "cl_protocol 34": "34 100ms", "cl_protocol 35": "35 100ms",
		"cl_protocol 36": "36 25ms", "cl_protocol 36; cl_updaterate 10": "36 100ms",
	} {
		if opening := joined(t, settings).Gamestate().ServerData; fmt.Sprint(opening.Version, opening.Tick) != want {
			t.Errorf("%s: got %+v, want %s", settings, opening, want)
		}
	}
}

// runInCircles plays for a while, and returns the view's longest step in 10 ms.
func (p *player) runInCircles(duration time.Duration) (longest float32) {
	var last sim.View
	for step := range int(duration / (10 * time.Millisecond)) {
		command := sim.Command{Msec: 10, Forward: 400, Angles: [3]int16{0, int16(step * 200)}}
		p.predictor.Add(p.SendCommand(command), command)
		p.rig.Run(10 * time.Millisecond)
		view := p.predictor.Predict(sim.LevelCollider{Level: p.level}, sim.Rules{}, sim.Command{}, p.rig.Now)
		if step > 0 {
			longest = max(longest, view.Position.Sub(last.Position).Len())
		}
		last = view
	}
	return longest
}

func TestAcknowledgementsMakePredictionExact(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		p := joined(t, settings)
		p.rig.Network.Lag = 50 * time.Millisecond
		p.runInCircles(2 * time.Second)
		p.rig.Run(time.Second) // the link sends packets without commands meanwhile
		p.runInCircles(2 * time.Second)
		if misses, traffic := p.predictor.Misses(), p.Traffic(); misses > 0 || traffic.Lost > 0 || traffic.RoundTrip < 100*time.Millisecond || traffic.RoundTrip > 115*time.Millisecond {
			t.Errorf("%d misses, with %+v", misses, traffic)
		}
	})
}

func TestTheViewNeverJumpsOverAnAwfulLink(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		for seed := range uint64(4) {
			p := joined(t, settings)
			p.rig.Seed(seed)
			p.rig.Network = netsim.Conditions{Lag: 75 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Duplicates: 0.1}
			// Running covers 3 units a step.
			if longest := p.runInCircles(20 * time.Second); longest > 6 || p.Traffic().Lost == 0 {
				t.Errorf("seed %d: the view moved %v units in 10 ms, with %+v", seed, longest, p.Traffic())
			}
			p.rig.Run(3 * time.Second)
			view := p.predictor.Predict(sim.LevelCollider{Level: p.level}, sim.Rules{}, sim.Command{}, p.rig.Now)
			if view.Motion.Origin != p.game.Walkers[1].State.Motion.Origin {
				t.Errorf("seed %d: the client ends at %v, the server at %v", seed, view.Motion.Origin, p.game.Walkers[1].State.Motion.Origin)
			}
		}
	})
}

func TestALevelIsLoadedOnce(t *testing.T) {
	p := joined(t, "")
	p.game.Send(1, &protocol.StuffText{Text: strings.Repeat("changing;precache;", 50)}, server.Reliable)
	p.rig.Run(time.Second)
	if p.loads != 1 {
		t.Errorf("the level was loaded %d times", p.loads)
	}
}

func TestEveryEndHasAReasonAndAWayBack(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		p := joined(t, settings)
		p.rig.Exec("kick Ranger camping")
		p.wantDropped("camping")

		p.exec("name Intruder")
		p.join()
		p.wantDropped("no intruders")

		p.exec("name Ranger; cl_timeout 3")
		p.join()
		p.rig.Network.Loss = 1
		p.wantDropped("silent for 3s")
		p.join()
		p.wantDropped("does not answer")

		p.rig.Network.Loss = 0
		p.join()
		if p.State() != link.Active || len(p.rig.Standings()) != 1 {
			t.Errorf("dropped with %q; the server has %+v", p.dropped, p.rig.Standings())
		}
		p.Disconnect()
		p.rig.Run(time.Second)
		if len(p.rig.Standings()) != 0 || p.dropped != "" {
			t.Errorf("after leaving: %q, %+v", p.dropped, p.rig.Standings())
		}
	})
}

func TestTheServersModIsMentioned(t *testing.T) {
	p := joined(t, "")
	p.rig.Exec("set game ctf; gamemap two")
	p.rig.Run(time.Second)
	if !strings.Contains(p.output.String(), `the mod "ctf"`) || p.State() != link.Active {
		t.Errorf("in state %d, the console shows %q", p.State(), p.output.String())
	}
}

func TestAnotherVersionOfTheMapIsRefused(t *testing.T) {
	other := servertest.Hall()
	other.Borders = []float32{0}
	p := newPlayer(t, servertest.Hall().Files("one"), other.Files("one"))
	p.join()
	p.wantDropped("maps/one.bsp differs")
}

func TestMissingFilesAreDownloaded(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		files := servertest.Hall().Files("one")
		wanted := []string{"maps/one.bsp", "sound/long.wav", "sound/empty.wav", "textures/test.wal", "pics/icon.pcx", "players/cat/tabby.pcx"}
		for i, name := range append(wanted[1:], "models/evil.cfg", "autoexec.cfg", "sound/unused.wav") {
			files[name] = &fstest.MapFile{Data: bytes.Repeat([]byte(name), []int{3000, 0, 1}[min(i, 2)])}
		}
		p := newPlayer(t, files, nil)
		p.exec(settings)
		p.rig.Network = netsim.Conditions{Lag: servertest.Step, Loss: 0.1}
		for _, name := range []string{"long.wav", "empty.wav", "absent.wav", "../autoexec.cfg", "#autoexec.cfg"} {
			p.game.Sound(name)
		}
		p.game.Model("models/evil.cfg")
		p.game.Image("icon")
		p.game.SetConfig(protocol.PlayerConfig(3), `Tom\cat/tabby`)

		progress := map[int]bool{}
		p.Connect(servertest.Address)
		p.rig.Until("the link is active", func() bool {
			if name, percent := p.Download(); name == "sound/long.wav" {
				progress[percent] = true
			}
			return p.State() == link.Active
		})
		var got []string
		_ = fs.WalkDir(os.DirFS(p.home), ".", func(name string, entry fs.DirEntry, _ error) error {
			if data, _ := os.ReadFile(filepath.Join(p.home, name)); !entry.IsDir() {
				got = append(got, fmt.Sprint(name, files[name] != nil && bytes.Equal(data, files[name].Data)))
			}
			return nil
		})
		slices.Sort(wanted)
		if !slices.EqualFunc(got, wanted, func(got, want string) bool { return got == want+"true" }) || len(progress) < 3 {
			t.Errorf("downloaded %q, with %d steps of progress", got, len(progress))
		}
	})
}

func TestAMissingMapIsNamedWhenDownloadsAreOff(t *testing.T) {
	p := newPlayer(t, servertest.Hall().Files("one"), nil)
	p.exec("allow_download 0")
	p.join()
	p.wantDropped("maps/one.bsp")
}

func TestARecordingRunsFromMidLevelAcrossAChange(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		p := joined(t, settings)
		p.runInCircles(time.Second)
		p.exec("record run")
		p.runInCircles(time.Second)
		p.rig.Exec("gamemap two")
		p.rig.Run(time.Second)
		p.exec("stop")

		data, _ := os.ReadFile(filepath.Join(p.home, "demos", "run.dm2"))
		reader, frames := protocol.NewDemoReader(data), map[string]int{}
		message, err := reader.Next()
		for ; err == nil; message, err = reader.Next() {
			if snapshot, ok := message.(*protocol.Snapshot); ok && snapshot.Entity(1) != nil {
				frames[reader.Gamestate().Config(protocol.ConfigMap)]++
			}
		}
		if !errors.Is(err, io.EOF) || frames["maps/one.bsp"] < 10 || frames["maps/one.bsp"] > 11 || frames["maps/two.bsp"] != 10 {
			t.Errorf("frames %v, then %v", frames, err)
		}
	})
}

func TestRconShowsOnlyItsAnswer(t *testing.T) {
	p := joined(t, `rcon_password "open sesame"`)
	p.rig.Exec(`rcon_password "open sesame"`)
	p.Handle(event.Event{Kind: event.ClientPacket, Address: servertest.Address, Data: protocol.OutOfBand("print\nunasked")})
	p.exec("rcon status")
	p.Handle(event.Event{Kind: event.ClientPacket, Address: netip.MustParseAddrPort("127.0.0.9:1"), Data: protocol.OutOfBand("print\nunasked")})
	p.rig.Run(time.Second)
	if !strings.Contains(p.output.String(), "map: one") || strings.Contains(p.output.String(), "unasked") {
		t.Errorf("the console shows %q", p.output.String())
	}
}

// FuzzPacket plays a server that says anything to a client which is in its level.
func FuzzPacket(f *testing.F) {
	for _, message := range []protocol.Message{
		&protocol.StuffText{Text: "changing;precache;cmd a\nreconnect"}, &protocol.Download{Data: []byte("x"), Percent: 100},
		&protocol.ServerData{}, &protocol.Reconnect{}, &protocol.Disconnect{}, &protocol.ConfigString{Index: protocol.ConfigMap, Value: "#"},
	} {
		f.Add(protocol.Classic.Append(protocol.Classic.Append(nil, message), &protocol.StuffText{Text: "changing;precache"}))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		p := joined(t, "cl_wide 0")
		header := fmt.Appendf(nil, "\x70\x00\x00\x00%c\x00\x00\x00", p.Acknowledged())
		p.Handle(event.Event{Kind: event.ClientPacket, Address: servertest.Address, Data: append(header, payload...)})
		p.rig.Run(time.Second)
		p.dropped = ""
		p.Disconnect()
		p.rig.Run(2 * time.Second)
		p.join()
		if p.State() != link.Active {
			t.Errorf("cannot join again: %s", p.dropped)
		}
	})
}
