package link_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/client/internal/demo"
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func TestCommandsSharePacketsAndNoneIsLost(t *testing.T) {
	p := joined(t, "cl_protocol 36; cl_maxpackets 25")
	p.rig.Network.Loss = 0.05
	packets := 0
	p.rig.Tap = func(e event.Event) {
		if e.Kind == event.ServerPacket {
			packets++
		}
	}
	p.runInCircles(4 * time.Second)
	sent := packets
	p.rig.Run(time.Second)
	if played := p.game.Walkers[1].Played; sent > 101 || played != 4*time.Second {
		t.Errorf("%v were played from %d packets", played, sent)
	}
}

func TestWhatProtocol36LeavesOutIsFilledIn(t *testing.T) {
	p := joined(t, "cl_protocol 36")
	p.exec("record mine")
	footsteps, ticks := 0, 0
	p.game.OnTick = func() {
		// As Q2PRO does, the event stays for the rest of its tenth of a second, and perhaps into the next.
		ticks++
		if ticks%40 < 3 {
			p.game.Walkers[1].Body.State.Event = sim.EventFootstep
		}
	}
	var last protocol.Snapshot
	p.onSnapshot = func(s *protocol.Snapshot) {
		last.CopyFrom(s)
		if s.Entity(1).Event == sim.EventFootstep {
			footsteps++
		}
	}
	p.runInCircles(2500 * time.Millisecond)
	p.rig.Run(time.Second / 4)
	truth, own := &p.game.Walkers[1], last.Entity(1)
	if last.PlayerState.ViewAngles != truth.State.ViewAngles || own.Origin != truth.Body.State.Origin || own.Angles[1] != truth.State.ViewAngles[1] {
		t.Errorf("the view is %v and the entity %+v, want %v at %v", last.PlayerState.ViewAngles, own, truth.State.ViewAngles, truth.Body.State.Origin)
	}
	if footsteps < 3 || footsteps > 6 {
		t.Errorf("3 footsteps, sent 8 times, were heard %d times", footsteps)
	}
	p.exec("stop")
	if summary, err := demo.Summarize(os.DirFS(p.home), "demos/mine.dm2"); err != nil || (summary.Length-2700*time.Millisecond).Abs() > 100*time.Millisecond {
		t.Errorf("the demo lasts %v: %v", summary.Length, err)
	}
}

func TestEachMatchIsRecordedOnRequest(t *testing.T) {
	p := joined(t, "cl_autorecord 1")
	p.rig.Run(time.Second)
	p.rig.Exec("gamemap two")
	p.rig.Run(2 * time.Second)
	p.exec("record mine") // takes the place of the automatic one
	p.rig.Run(time.Second)
	p.Disconnect()
	names, _ := filepath.Glob(filepath.Join(p.home, "demos", "*"))
	if len(names) != 3 {
		t.Fatalf("recorded %q", names)
	}
	for _, name := range names[:2] {
		summary, err := demo.Summarize(os.DirFS(p.home), "demos/"+filepath.Base(name))
		parts := regexp.MustCompile(`^\d{4}-\d\d-\d\d_\d\d-\d\d_(\w+)\.dm2$`).FindStringSubmatch(filepath.Base(name))
		if err != nil || parts == nil || len(summary.Maps) != 1 || summary.Maps[0] != parts[1] || summary.Length < 800*time.Millisecond {
			t.Errorf("%s holds %+v, %v", name, summary, err)
		}
	}
}

func TestAServerThatKeepsChangingLevelFillsNoFolder(t *testing.T) {
	p := joined(t, "cl_autorecord 1")
	for range 30 {
		p.rig.Exec("gamemap two")
		p.rig.Run(time.Second / 2)
	}
	if names, _ := filepath.Glob(filepath.Join(p.home, "demos", "*")); len(names) > 11 || p.State() != link.Active {
		t.Errorf("%d demos, in state %d", len(names), p.State())
	}
	p.Disconnect()
}

func TestASnapshotBeforeAnyLevelIsIgnored(t *testing.T) {
	p := joined(t, "cl_protocol 36")
	p.rig.Network.Loss = 1
	p.Connect(servertest.Address)
	for _, packet := range [][]byte{
		protocol.OutOfBand("challenge 1 p=36"), protocol.OutOfBand("client_connect"),
		protocol.NewSnapshotEncoder(36, new(protocol.Gamestate)).Append([]byte{1, 7: 0}, &protocol.Snapshot{Frame: 1}, 1000),
	} {
		p.Handle(event.Event{Kind: event.ClientPacket, Address: servertest.Address, Data: packet})
	}
	if p.State() != link.Loading || p.Traffic().Packets != 1 {
		t.Errorf("in state %d after %+v", p.State(), p.Traffic())
	}
}

// BenchmarkDownloadByUDP reports the simulated time that 3 MB take from our server, with
// 100 ms of lag.
func BenchmarkDownloadByUDP(b *testing.B) {
	noise := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, number := range []string{"34", "35", "36", "0"} {
		b.Run("cl_protocol="+number, func(b *testing.B) {
			for b.Loop() {
				files := servertest.Hall().Files("one")
				files["sound/noise.wav"] = &fstest.MapFile{Data: noise}
				p := newPlayer(b, files, nil)
				p.game.Sound("noise.wav")
				p.rig.Network.Lag = 50 * time.Millisecond
				p.exec("cl_protocol " + number)
				p.Connect(servertest.Address)
				for p.State() != link.Active && p.dropped == "" {
					p.rig.Run(protocol.ClassicTick)
				}
				if info, err := os.Stat(filepath.Join(p.home, "sound", "noise.wav")); err != nil || info.Size() != int64(len(noise)) {
					b.Fatal(p.dropped, err)
				}
				b.ReportMetric(p.rig.Now.Seconds(), "simulated-s")
			}
		})
	}
}

func TestRecordOnEachLevelGivesADemoOfEach(t *testing.T) {
	p := joined(t, "")
	p.exec("record one")
	p.rig.Run(time.Second)
	p.rig.Exec("gamemap two")
	p.rig.Run(time.Second)
	p.exec("record -z two") // as in a Q2PRO player's cl_beginmapcmd
	p.rig.Run(time.Second)
	if err := p.console.Execute("record third"); err == nil {
		t.Error("a recording of this level was ended")
	}
	p.Disconnect()
	for _, name := range []string{"one", "two"} {
		if summary, err := demo.Summarize(os.DirFS(p.home), "demos/"+name+".dm2"); err != nil || summary.Maps[0] != name {
			t.Errorf("%s holds %+v, %v", name, summary, err)
		}
	}
}
