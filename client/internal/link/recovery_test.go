package link_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

const mapOne = "maps/one.bsp"

// longMaps take many pieces to download.
func longMaps() fstest.MapFS {
	files := servertest.Hall().Files("one", "two")
	files[mapOne] = &fstest.MapFile{Data: slices.Concat(files[mapOne].Data, bytes.Repeat([]byte("padding"), 20000))}
	return files
}

func (p *player) downloadUpTo(wanted int) {
	p.rig.Network.Lag = 50 * time.Millisecond
	p.Connect(servertest.Address)
	p.rig.Until("the map is coming", func() bool {
		_, percent := p.Download()
		return percent >= wanted
	})
}

func (p *player) plant(content []byte) {
	if err := errors.Join(os.MkdirAll(filepath.Join(p.home, "maps"), 0o777), os.WriteFile(filepath.Join(p.home, mapOne), content, 0o666)); err != nil {
		p.t.Fatal(err)
	}
}

// wantMaps compares the files in the home's maps folder, in the order of their names.
func (p *player) wantMaps(want ...[]byte) {
	p.t.Helper()
	names, _ := filepath.Glob(filepath.Join(p.home, "maps", "*"))
	if !slices.EqualFunc(names, want, func(name string, want []byte) bool {
		content, _ := os.ReadFile(name)
		return bytes.Equal(content, want)
	}) {
		p.t.Errorf("the home has %q, which are not the %d files wanted; dropped with %q", names, len(want), p.dropped)
	}
}

func TestTwoClientsOnOneHomeDownloadAWholeMap(t *testing.T) {
	files := longMaps()
	first := newPlayer(t, files, nil)
	second := newPlayerAt(t, first.home, files, nil)
	first.downloadUpTo(50)
	second.downloadUpTo(10)
	for _, p := range []*player{first, second} {
		p.rig.Until("the link is active or dropped", func() bool { return p.State() == link.Active || p.dropped != "" })
		p.wantMaps(files[mapOne].Data)
		if p.dropped != "" {
			t.Error(p.dropped)
		}
	}
}

func TestACorruptDownloadIsSetAsideAndFetchedAgain(t *testing.T) {
	files, random := longMaps(), rand.New(rand.NewPCG(1, 2))
	whole := files[mapOne].Data
	damaged := [][]byte{{}, whole[:200], []byte("<html>not found</html>")}
	for range 8 {
		changed := slices.Clone(whole)
		changed[random.IntN(len(changed))]++
		damaged = append(damaged, changed)
	}
	for _, content := range damaged {
		p := newPlayer(t, files, nil)
		p.plant(content)
		p.join()
		p.wantMaps(whole, content)
		if p.State() != link.Active || !strings.Contains(p.output.String(), "set aside") {
			t.Errorf("dropped with %q; the console shows %q", p.dropped, p.output.String())
		}
	}
}

func TestOtherMapsAreLeftAlone(t *testing.T) {
	files, broken := longMaps(), []byte("IBSP")

	installed := newPlayer(t, files, fstest.MapFS{mapOne: {Data: broken}})
	installed.join()
	installed.wantDropped(mapOne)
	installed.wantMaps()

	version, _ := fs.ReadFile(servertest.Hall().Files("one"), mapOne)
	own := newPlayer(t, files, nil)
	own.plant(version)
	own.join()
	own.wantDropped("differs")
	own.wantMaps(version)

	refused := newPlayer(t, files, nil)
	refused.rig.Exec("allow_download 0")
	refused.plant(broken)
	refused.join()
	refused.wantDropped(mapOne)
	refused.wantMaps(broken)

	served := newPlayer(t, files, nil)
	files[mapOne].Data = broken
	for range 2 {
		served.join()
		served.wantDropped(mapOne)
		served.wantMaps(broken)
	}
}

func TestAChangeOfMapInMidDownloadIsFollowed(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		p := newPlayer(t, longMaps(), nil)
		p.exec(settings)
		p.downloadUpTo(20)
		p.rig.Exec("gamemap two")
		changed := p.rig.Now
		p.rig.Until("the link is active", func() bool { return p.State() == link.Active })
		// The rest of the old map would take nine seconds in protocol 34.
		if got := p.Gamestate().Config(protocol.ConfigMap); got != "maps/two.bsp" || p.rig.Now-changed > 6*time.Second {
			t.Errorf("after %v the level is %s", p.rig.Now-changed, got)
		}
	})
}

func TestReconnectInPlayStartsAgain(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, settings string) {
		p := joined(t, settings)
		p.game.Send(1, &protocol.StuffText{Text: "reconnect\n"}, server.Reliable)
		p.rig.Run(3 * time.Second)
		if p.State() != link.Active || p.loads != 2 || len(p.rig.Standings()) != 1 {
			t.Errorf("state %d after %d loads; the server has %+v", p.State(), p.loads, p.rig.Standings())
		}
	})
}

func TestALowRateIsMentionedOnce(t *testing.T) {
	for _, c := range []struct {
		rate, limit string
		hints       int
	}{{"8000", "250000", 1}, {"25000", "250000", 0}, {"100000", "8000", 0}} {
		files := servertest.Hall().Files("one")
		p := newPlayer(t, files, files)
		p.console.Var("rate", c.rate, console.Userinfo, "")
		p.rig.Exec("sv_maxrate " + c.limit)
		for range 2 {
			p.join()
			for range 100 {
				p.game.Send(1, &protocol.Print{Text: strings.Repeat("busy", 100)}, server.Reliable)
				p.rig.Run(25 * time.Millisecond)
			}
		}
		if strings.Count(p.output.String(), "your rate of "+c.rate) != c.hints {
			t.Errorf("%+v: the console shows %q", c, p.output.String())
		}
	}
}
