package downloader_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/client/internal/downloader"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// client notes what its downloads ask for. Its level lacks a map and three sounds.
type client struct {
	*downloader.Downloader
	requests []fetch.Request
	commands []string
	output   strings.Builder
}

func (c *client) Fetch(request fetch.Request) { c.requests = append(c.requests, request) }
func (c *client) Cancel(fetch.Owner)          {}

func newClient(t *testing.T, url string) *client {
	var packet []byte
	for _, message := range []protocol.Message{
		&protocol.ServerData{Version: protocol.Classic, GameDir: "Mod"}, &protocol.ConfigString{Index: protocol.ConfigMap, Value: "maps/One.bsp"},
		&protocol.ConfigString{Index: protocol.SoundConfig(1), Value: "a+b#.wav"}, &protocol.ConfigString{Index: protocol.SoundConfig(2), Value: "b.wav"},
	} {
		packet = protocol.Classic.Append(packet, message)
	}
	decoder := protocol.NewDecoder(protocol.Classic)
	decoder.Feed(packet)
	for err := error(nil); err == nil; {
		_, err = decoder.Next()
	}
	c := new(client)
	config := downloader.Config{
		Folder: download.Folder{Files: fstest.MapFS{}, Home: t.TempDir()}, Level: decoder.Gamestate(),
		Send:   func(command string) { c.commands = append(c.commands, command) },
		Printf: func(format string, args ...any) { fmt.Fprintf(&c.output, format, args...) },
	}
	if url != "" {
		config.Web = &downloader.Web{
			Fetcher: c, URL: url, Connections: 2, FileLists: true,
			NextID: func() fetch.ID { return fetch.ID{Number: len(c.requests)} }, Recall: func(list func() []string) []string { return list() },
		}
	}
	c.Downloader = downloader.Start(config, 0)
	return c
}

func TestListsComeFirstThenArchivesAloneThenFilesTogether(t *testing.T) {
	c := newClient(t, "http://a.test/")
	var rounds []string
	for answered := 0; answered < len(c.requests); {
		var round []string
		for _, request := range c.requests[answered:] {
			round, answered = append(round, strings.TrimPrefix(request.URL, "http://a.test/")), answered+1
			c.ReceiveReply(fetch.Reply{ID: request.ID, Outcome: fetch.Done, Body: []byte("x.pak\ny.pkz")})
		}
		rounds = append(rounds, strings.Join(round, " "))
	}
	want := []string{"Mod.filelist Mod/maps/one.filelist", "Mod/x.pak", "Mod/y.pkz", "Mod/maps/one.bsp Mod/sound/a%2Bb%23.wav", "Mod/sound/b.wav"}
	if finished, err := c.Finished(); !slices.Equal(rounds, want) || !finished || err != nil || c.commands != nil {
		t.Errorf("it asked for %q and %q, and ended with %v", rounds, c.commands, err)
	}
}

func TestAListedFileThatTheWebDoesNotBringComesByUDPOnceTheMapNeedsIt(t *testing.T) {
	const texture = "textures/listed.wal"
	for _, outcome := range []fetch.Outcome{fetch.Absent, fetch.Failed} {
		c := newClient(t, "http://a.test/")
		c.AlsoNeed(texture)
		for len(c.requests) > 0 {
			request := c.requests[0]
			c.requests = c.requests[1:]
			reply := fetch.Reply{ID: request.ID, Outcome: fetch.Done, Body: []byte(texture)}
			if strings.HasSuffix(request.URL, texture) {
				reply.Outcome = outcome
			}
			c.ReceiveReply(reply)
		}
		if !slices.Equal(c.commands, []string{"download " + texture}) {
			t.Errorf("after outcome %d, the server is asked for %q", outcome, c.commands)
		}
	}
}

func TestProgressGivesSizeSpeedAndWhatRemains(t *testing.T) {
	c := newClient(t, "")
	c.ReceivePiece(&protocol.Download{Percent: 25, Data: make([]byte, 1000)})
	c.Advance(2 * time.Second)
	if p := c.Progress(); p.Transfers[0].Size != 4000 || p.Speed != 500 || p.Remaining() != 3000 || p.Waiting != 2 {
		t.Errorf("%+v", p)
	}
}

func TestAServerThatIgnoresARequestIsAskedNoMore(t *testing.T) {
	c := newClient(t, "")
	c.Advance(time.Minute)
	if finished, _ := c.Finished(); !finished || len(c.commands) != 1 || !strings.Contains(c.output.String(), "does not answer") {
		t.Errorf("it sent %q, and said %q", c.commands, &c.output)
	}
}

func FuzzAnnouncedURL(f *testing.F) {
	for _, text := range []string{"http://a.test/q2", "https://:8/?x#y", "file:///etc", "http:x"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		server := netip.MustParseAddr("::1")
		url, err := downloader.ParseURL(text, server)
		if err != nil {
			return
		}
		if !strings.HasPrefix(url, "http") || !strings.HasSuffix(url, "/") || strings.ContainsAny(url, "?#") {
			t.Errorf("%q gives %q", text, url)
		}
		newClient(t, url).Progress()
	})
}
