package host_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/protocol"
)

// answering is a loopback port that gives every packet the same answer.
func answering(t testing.TB, answer []byte) netip.AddrPort {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for {
			_, from, err := conn.ReadFromUDPAddrPort(make([]byte, 64))
			if err != nil {
				return
			}
			_, _ = conn.WriteToUDPAddrPort(answer, from)
		}
	}()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort()
}

// mockServers are named mock0. and so on. A UDP master lists the first, and one on the web the others.
func mockServers(t testing.TB, count int) (masters string, addresses []netip.AddrPort) {
	var list []byte
	for i := range count {
		players := strings.Repeat("7 30 \"someone\"\n", i%9)
		address := answering(t, protocol.OutOfBand("print\n\\hostname\\mock%d.\\mapname\\q2dm1\\maxclients\\16\n%s", i, players))
		addresses, list = append(addresses, address), binary.BigEndian.AppendUint16(append(list, 127, 0, 0, 1), address.Port())
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(list[6:]) }))
	t.Cleanup(web.Close)
	return fmt.Sprintf("+%s %s", web.URL, answering(t, append(protocol.OutOfBand("servers "), list[:6]...))), addresses
}

func newBrowsing(t testing.TB, masters string) *host.Host {
	config := host.Config{Console: console.New(nil), Files: builtin.FS(), Client: true}
	network := host.NewNetwork(&config, func(message string) { t.Error(message) })
	t.Cleanup(func() { _ = network.Close() })
	h := host.New(config)
	h.Resize(image.Pt(1920, 1080))
	if err := h.Console.Execute(`cl_masters "` + masters + `"; browser_source internet; menu_servers`); err != nil {
		t.Fatal(err)
	}
	return h
}

// finds reports whether the browser lists a server, by filtering for it and joining it.
func finds(h *host.Host, number int, address netip.AddrPort) bool {
	_ = h.Console.Execute("disconnect; menu_servers")
	for range 10 {
		h.Handle(event.Event{Kind: event.Button, Key: event.KeyBackspace, Down: true})
	}
	h.Handle(event.Event{Kind: event.Paste, Text: fmt.Sprintf("mock%d.", number)})
	h.Handle(event.Event{Kind: event.Button, Key: event.KeyEnter, Down: true})
	return h.Console.Lookup("join_address").String() == address.String()
}

func TestTheBrowserListsWhatMastersOnLoopbackName(t *testing.T) {
	masters, addresses := mockServers(t, 4)
	h, deadline := newBrowsing(t, masters), time.Now().Add(time.Minute)
	for i, address := range addresses {
		for !finds(h, i, address) {
			if time.Now().After(deadline) {
				t.Fatalf("server %d is never listed", i)
			}
			_ = h.Call("menu_servers", "internet")
			for h.Step(0); !h.Client.Status().Still; time.Sleep(time.Millisecond) {
				h.Step(5 * time.Millisecond)
			}
		}
	}
}

// BenchmarkServerBrowser times a search that finds 500 servers, at 60 frames a second. Its
// frame times are those of handling the answers and making the scene.
func BenchmarkServerBrowser(b *testing.B) {
	masters, addresses := mockServers(b, 500)
	h := newBrowsing(b, masters)
	h.Client.Scene() // which makes the fonts
	var frames []time.Duration
	for b.Loop() {
		_ = h.Call("menu_servers", "internet")
		last := time.Now()
		for ticks := time.Tick(time.Second / 60); !h.Client.Status().Still; {
			<-ticks
			start := time.Now()
			h.Step(start.Sub(last))
			h.Client.Scene()
			frames, last = append(frames, time.Since(start)), start
		}
	}
	for i, address := range addresses {
		if !finds(h, i, address) {
			b.Errorf("server %d is not listed", i)
		}
	}
	slices.Sort(frames)
	b.ReportMetric(frames[len(frames)/2].Seconds()*1000, "median-frame-ms")
	b.ReportMetric(frames[len(frames)-1].Seconds()*1000, "longest-frame-ms")
}

func TestAnAnswerKeepsTheTimeAtWhichItCame(t *testing.T) {
	h := host.New(host.Config{Console: console.New(nil), Files: builtin.FS()})
	var record bytes.Buffer
	h.Record(&record, nil)
	h.Queue().Push(event.Event{Kind: event.Pointer})
	h.Queue().Push(event.Event{Kind: event.ClientPacket, Time: 3 * time.Millisecond, Data: protocol.OutOfBand("print\n")})
	h.Step(time.Second)
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	reader, err := journal.NewReader(&record)
	var entry journal.Record
	for err == nil && entry.Event.Kind != event.ClientPacket {
		entry, err = reader.Next()
	}
	if entry.Event.Time != 3*time.Millisecond {
		t.Errorf("%v: it was handled at %v", err, entry.Event.Time)
	}
}
