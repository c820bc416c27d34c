package host_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

// A visit is a player with an empty home, and a server on loopback.
type visit struct {
	network        *host.Network // the server's
	t              testing.TB
	server, player *host.Host
	game           *servertest.Game
	address, home  string
	output         strings.Builder
}

// levelFiles are a map and sounds of some bytes in all.
func levelFiles(sounds, bytes int) fstest.MapFS {
	files, random := servertest.Hall().Files("hall"), rand.NewChaCha8([32]byte{})
	for i := range sounds {
		noise := make([]byte, bytes/sounds)
		_, _ = random.Read(noise)
		files[fmt.Sprintf("sound/s%d.wav", i)] = &fstest.MapFile{Data: noise}
	}
	return files
}

func newVisit(t testing.TB, files fstest.MapFS, serverSettings string) *visit {
	v := &visit{t: t, home: t.TempDir(), game: new(servertest.Game)}
	config := host.Config{Console: console.New(nil), Files: files, Game: v.game}
	network := host.NewNetwork(&config, func(message string) { t.Error(message) })
	t.Cleanup(func() { _ = network.Close() })
	v.server, v.network = host.New(config), network
	err := v.server.Console.Execute(serverSettings + "; listen 1; ip 127.0.0.1; port 0; deathmatch 1; map hall")
	address, listenErr := network.Follow()
	if err := errors.Join(err, listenErr); err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if sound, ok := strings.CutPrefix(name, "sound/"); ok {
			v.game.Sound(sound)
		}
	}
	v.address, config = address.String(), v.playerConfig()
	playersNetwork := host.NewNetwork(&config, func(message string) { t.Error(message) })
	t.Cleanup(func() { _ = playersNetwork.Close() })
	v.player = host.New(config)
	return v
}

func (v *visit) playerConfig() host.Config {
	layout := folders.Layout{Home: folders.HomeIn(v.home)}
	own, err := layout.Open("", nil, nil)
	if err != nil {
		v.t.Fatal(err)
	}
	mods := &folders.ModOpener{Layout: layout}
	return host.Config{Console: console.New(&v.output), Files: own.Files, Home: layout.WriteDir(), OpenMod: mods.Open, Client: true, Warn: func(string) {}}
}

func (v *visit) until(done func() bool) {
	v.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		v.server.Step(time.Millisecond)
		v.player.Step(time.Millisecond)
		if time.Now().After(deadline) {
			v.t.Fatalf("the player is %+v:\n%s", v.player.Client.Status(), &v.output)
		}
	}
}

func (v *visit) connect() {
	if err := v.player.Call("connect", v.address); err != nil {
		v.t.Fatal(err)
	}
}

func (v *visit) arrive() {
	v.t.Helper()
	v.until(func() bool { return v.player.Client.Status().State != client.Joining })
	if status := v.player.Client.Status(); status.State != client.Playing {
		v.t.Fatalf("%v:\n%s", status.Err, &v.output)
	}
}

// wantHome checks that the home holds just these files, in a mod's folder.
func (v *visit) wantHome(mod string, want fstest.MapFS) {
	v.t.Helper()
	var got []string
	_ = fs.WalkDir(os.DirFS(v.home), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() || strings.HasPrefix(name, mod+"/unpacked/") {
			return nil
		}
		got = append(got, name)
		content, _ := os.ReadFile(filepath.Join(v.home, name))
		if file := want[strings.TrimPrefix(name, mod+"/")]; file == nil || !bytes.Equal(content, file.Data) {
			v.t.Errorf("%s is unwanted or wrong", name)
		}
		return nil
	})
	if len(got) != len(want) {
		v.t.Errorf("the home holds %q, and not %d files:\n%s", got, len(want), &v.output)
	}
}

func (v *visit) wantOutput(text string, times int) {
	v.t.Helper()
	if strings.Count(v.output.String(), text) != times {
		v.t.Errorf("want %q %d times in:\n%s", text, times, &v.output)
	}
}

func webServer(t testing.TB, handler http.Handler) (setting string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "sv_downloadserver " + server.URL
}

func TestAModsFilesComeByHTTPIntoItsFolderAndTheRunReplays(t *testing.T) {
	files := levelFiles(12, 100000)
	v := newVisit(t, files, "set game arena2; sv_http 1")
	var record bytes.Buffer
	v.player.Record(&record, []string{"test"})
	v.connect()
	v.arrive()
	v.player.Handle(event.Event{Kind: event.Line, Text: "+forward; +left"})
	end := v.player.Now() + 300*time.Millisecond
	v.until(func() bool { return v.player.Now() > end })
	v.wantHome("arena2", files)
	v.wantOutput("Using the files of arena2", 1)
	want := v.player.Client.Status().Origin
	if err := v.player.Close(); err != nil || v.player.Client.Explore("maps/hall.bsp") == nil || !strings.Contains(record.String(), `"Stored"`) {
		t.Errorf("%v; the mod's map is still found, or nothing came by HTTP", err)
	}

	reader, err := journal.NewReader(&record)
	if err == nil {
		_, err = reader.Next()
	}
	again := host.New(v.playerConfig())
	if err == nil {
		_, err = again.Replay(t.Context(), reader)
	}
	if err != nil || again.Client.Status().Origin != want {
		t.Errorf("%v: the replay ends at %v, want %v", err, again.Client.Status().Origin, want)
	}
}

func TestFileListsAndArchivesBringOnlyGameData(t *testing.T) {
	files := levelFiles(2, 2000)
	var archive bytes.Buffer
	w, packed := zip.NewWriter(&archive), fstest.MapFS{"autoexec.cfg": {}, "game.so": {}}
	maps.Copy(packed, files)
	if err := errors.Join(w.AddFS(packed), w.Close()); err != nil {
		t.Fatal(err)
	}
	extra := &fstest.MapFile{Data: []byte("extra")}
	site := fstest.MapFS{
		"ctf.filelist": {Data: []byte("all.pkz\nconfig.cfg\n../baseq2/maps/x.bsp\n")}, "ctf/all.pkz": {Data: archive.Bytes()}, "ctf/config.cfg": extra,
		"ctf/maps/hall.filelist": {Data: []byte("pics/extra.pcx\n")}, "ctf/pics/extra.pcx": extra,
	}
	v := newVisit(t, files, "set game ctf; allow_download 0; "+webServer(t, http.FileServerFS(site)))
	for range 2 {
		v.connect()
		v.arrive()
	}
	files["pics/extra.pcx"] = extra
	v.wantHome("ctf", files)
	v.wantOutput("Downloaded", 2)
}

func TestUDPTakesOverFromABadWebServer(t *testing.T) {
	other := servertest.Hall()
	other.Borders = []float32{0}
	for message, handler := range map[string]http.Handler{
		"is given up: it answers 500": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }),
		"not the version":             http.StripPrefix("/baseq2", http.FileServerFS(other.Files("hall"))),
	} {
		files := levelFiles(3, 9000)
		v := newVisit(t, files, webServer(t, handler))
		v.connect()
		v.arrive()
		v.wantHome("baseq2", files)
		v.wantOutput(message, 1)
	}
}

func TestAModCannotNameAnotherPlace(t *testing.T) {
	for _, mod := range []string{"../outside", "autoexec.cfg", "con"} {
		v := newVisit(t, levelFiles(0, 0), "set game "+mod)
		v.connect()
		v.until(func() bool { return v.player.Client.Status().State == client.Idle })
		v.wantHome("", nil)
		v.wantOutput("nothing is downloaded", 1)
	}
}

func TestDownloadsCanBeSkippedOrCancelled(t *testing.T) {
	for key, want := range map[event.Key]client.State{event.KeyEnter: client.Playing, event.KeyEscape: client.Idle} {
		files, theMap := levelFiles(6, 6000), servertest.Hall().Files("hall")
		site := http.StripPrefix("/baseq2", http.FileServerFS(theMap))
		v := newVisit(t, files, webServer(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, ".wav") {
				<-r.Context().Done()
				return
			}
			site.ServeHTTP(w, r)
		})))
		v.connect()
		v.until(func() bool { return strings.Contains(v.output.String(), "Downloaded maps/hall.bsp") })
		v.player.Step(time.Second)
		for _, key := range []event.Key{event.KeyDown, key} {
			v.player.Handle(event.Event{Kind: event.Button, Key: key, Down: true})
		}
		v.until(func() bool { return v.player.Client.Status().State == want })
		v.wantHome("baseq2", theMap)
		v.wantOutput("given up", 0)
	}
}

// BenchmarkDownload times joining a server whose level lacks 3 MB in 30 files.
func BenchmarkDownload(b *testing.B) {
	for name, settings := range map[string]string{"http": "sv_http 1", "udp": "sv_maxrate 250000"} {
		b.Run(name, func(b *testing.B) {
			files := levelFiles(30, 3<<20)
			for b.Loop() {
				b.StopTimer()
				v := newVisit(b, files, settings)
				b.StartTimer()
				v.connect()
				v.arrive()
				v.wantHome("baseq2", files)
			}
		})
	}
}
