package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
)

var gameServer = netip.MustParseAddrPort("127.0.0.1:27910")

type errand struct {
	*Fetcher
	queue  event.Queue
	folder download.Folder
}

func newErrand(t *testing.T) *errand {
	e := &errand{folder: download.Folder{Home: t.TempDir()}}
	e.Fetcher = NewFetcher(&e.queue, nil)
	e.Patience = time.Minute
	t.Cleanup(e.Close)
	return e
}

func (e *errand) file(url string) fetch.Request {
	return fetch.Request{URL: url, Server: gameServer, Limit: 1 << 20, Store: func(body io.Reader) (int64, error) { return e.folder.Store("sound/a.wav", body) }}
}

func (e *errand) next() (replies []fetch.Reply) {
	<-e.queue.Ready()
	for _, arrived := range e.queue.Drain() {
		reply, _ := fetch.ReplyIn(arrived, fetch.Downloads)
		replies = append(replies, reply)
	}
	return replies
}

func (e *errand) await(request fetch.Request) fetch.Reply {
	for e.Fetch(request); ; {
		for _, reply := range e.next() {
			if reply.Outcome != fetch.Running {
				return reply
			}
		}
	}
}

// stored is the content of all files in the folder, temporary ones too.
func (e *errand) stored() (content string) {
	names, _ := filepath.Glob(filepath.Join(e.folder.Home, "*", "*"))
	for _, name := range names {
		data, _ := os.ReadFile(name)
		content += "[" + string(data) + "]"
	}
	return content
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/baseq2/sound/a.wav"
}

// raw answers with exactly these bytes.
func raw(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, answer)
		_ = conn.Close()
	}
}

func gzipped(content []byte, cut int) http.HandlerFunc {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content)
	_ = w.Close()
	return raw("HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + packed.String()[:packed.Len()-cut])
}

func movedTo(path string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != path {
			http.Redirect(w, r, path, http.StatusFound)
		} else if r.Referer() == "quake2://"+gameServer.String() {
			_, _ = io.WriteString(w, "whole")
		}
	}
}

func TestAFileIsWholeOrAbsentAndTheCauseIsNamed(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		outcome fetch.Outcome
		problem string
	}{
		"plain":             {raw(ok + "Content-Length: 5\r\n\r\nwhole"), fetch.Done, ""},
		"compressed":        {gzipped([]byte("whole"), 0), fetch.Done, ""},
		"moved":             {movedTo("/cdn/1234"), fetch.Done, ""},
		"absent":            {http.NotFound, fetch.Absent, "no such file"},
		"broken":            {raw("HTTP/1.1 503 Busy\r\n\r\n"), fetch.Failed, "503"},
		"not http":          {raw("SSH-2.0\r\n"), fetch.Failed, "malformed"},
		"hangs up":          {raw(""), fetch.Failed, "cut short"},
		"short":             {raw(ok + "Content-Length: 5000\r\n\r\n" + strings.Repeat("x", 4000)), fetch.Failed, "cut short"},
		"short chunks":      {raw(ok + "Transfer-Encoding: chunked\r\n\r\n2\r\nwh\r\n"), fetch.Failed, "cut short"},
		"short compressed":  {gzipped([]byte("whole"), 4), fetch.Failed, "cut short"},
		"no length":         {raw("HTTP/1.0 200 OK\r\n\r\nwho"), fetch.Failed, "how long"},
		"a part":            {raw("HTTP/1.1 206 Partial\r\nContent-Length: 2\r\n\r\nwh"), fetch.Failed, "206"},
		"huge":              {raw(ok + "Content-Length: 99999999999\r\n\r\n"), fetch.Rejected, "limit"},
		"bomb":              {gzipped(make([]byte, 2<<20), 0), fetch.Rejected, "limit"},
		"an error page":     {raw(ok + "Content-Length: 15\r\n\r\n<html>Not found"), fetch.Rejected, "web page"},
		"moved to a config": {movedTo("/autoexec.cfg"), fetch.Rejected, ".cfg"},
		"moved to a file":   {raw("HTTP/1.1 302 Found\r\nLocation: file:///a.wav\r\n\r\n"), fetch.Failed, "scheme"},
		"moved for ever":    {raw("HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /a.wav\r\n\r\n"), fetch.Failed, "too often"},
	} {
		e, want := newErrand(t), ""
		if c.outcome == fetch.Done {
			want = "[whole]"
		}
		if reply := e.await(e.file(serve(t, c.handler))); reply.Outcome != c.outcome || !strings.Contains(reply.Problem, c.problem) || e.stored() != want {
			t.Errorf("%s: %+v, and stored %.40q", name, reply, e.stored())
		}
	}
}

// drip sends a little at a time, for as long as anyone listens.
func drip(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		_, _ = w.Write(make([]byte, 20))
		_ = http.NewResponseController(w).Flush()
		time.Sleep(5 * time.Millisecond)
	}
}

func TestADeadOrSlowServerIsGivenUp(t *testing.T) {
	dead := httptest.NewServer(nil)
	dead.Close()
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	for _, url := range []string{dead.URL, serve(t, silent), serve(t, drip)} {
		e := newErrand(t)
		e.Patience = 200 * time.Millisecond
		for _, request := range []fetch.Request{e.file(url), {URL: url}} {
			if reply := e.await(request); reply.Outcome != fetch.Failed || reply.Problem == "" || reply.Body != nil || e.stored() != "" {
				t.Errorf("%+v, and stored %.40q", reply, e.stored())
			}
		}
	}
}

func TestCancellingLeavesNoFile(t *testing.T) {
	e := newErrand(t)
	e.Fetch(e.file(serve(t, drip)))
	for e.stored() == "" {
		e.next()
	}
	e.Close()
	if e.stored() != "" {
		t.Errorf("stored %.40q", e.stored())
	}
}

func TestAServerOnTheInternetCannotPointAtThisComputer(t *testing.T) {
	e := newErrand(t)
	request := e.file(serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the web server was reached") }))
	request.Server = netip.MustParseAddrPort("203.0.113.1:27910") // which is only compared
	if reply := e.await(request); reply.Outcome != fetch.Failed || !strings.Contains(reply.Problem, "private") {
		t.Errorf("%+v", reply)
	}
	for address, want := range map[string]scope{"::1": thisComputer, "0.0.0.0": thisComputer, "::ffff:10.0.0.1": localNetwork, "fe80::1": localNetwork, "2001:db8::1": internet} {
		if got := scopeOf(netip.MustParseAddr(address)); got != want {
			t.Errorf("%s has scope %d", address, got)
		}
	}
}

func TestTheFileServerKeepsToTheOperatorsRules(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c, long := console.New(nil), bytes.Repeat([]byte("long"), pieceSize)
	variables := download.DeclareVariables(c)
	files := fstest.MapFS{"sound/a.wav": {Data: long}, "maps/a.bsp": {Data: long}, "server.cfg": {}, "maps/a.cfg": {}}
	nobody := func(netip.AddrPort) bool { return false }
	s := ServeFiles(listener, files, Access{variables.Rules(), nobody})
	defer s.Close()
	e := newErrand(t)
	get := func(path string) fetch.Outcome {
		return e.await(e.file(fmt.Sprint("http://", listener.Addr(), path))).Outcome
	}
	if get("/baseq2/maps/a.bsp") != fetch.Done || e.stored() != "["+string(long)+"]" {
		t.Error("a map is not served")
	}
	c.Lookup("allow_download_maps").Set("0")
	s.SetAccess(Access{variables.Rules(), nobody})
	for _, path := range []string{"/baseq2/maps/a.bsp", "/baseq2/server.cfg", "/baseq2/maps/a.cfg", "/baseq2/sound/../server.cfg", "/baseq2/sound/", "/"} {
		if got := get(path); got != fetch.Absent {
			t.Errorf("%s: outcome %d", path, got)
		}
	}
}
