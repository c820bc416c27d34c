// Package modtest compiles the project's own mods for tests, and runs any mod on a test server.
package modtest

import (
	"io/fs"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// Source is a mod's C file, from the repository's root.
type Source string

// The mods.
const (
	Coins Source = "mods/coins/coins.c"
	// Faulty is Coins with operator's commands that misbehave.
	Faulty Source = "internal/test/modtest/testdata/faulty.c"
)

// Kinds are the ways in which a mod is built.
var Kinds = []gamecode.Kind{gamecode.Native, gamecode.Wasm}

// FileName is what a build for Linux is called in a mod's folder.
func FileName(kind gamecode.Kind) string {
	if kind == gamecode.Wasm {
		return "game.wasm"
	}
	return "game.so"
}

type build struct {
	source Source
	kind   gamecode.Kind
}

var builds sync.Map // of build to func() ([]byte, error)

// Build returns a library or a module. It skips the test if the compiler is missing, which
// scripts/test installs.
func Build(tb testing.TB, source Source, kind gamecode.Kind) []byte {
	tb.Helper()
	tools := map[gamecode.Kind][]string{gamecode.Native: {"gcc"}, gamecode.Wasm: {"clang", "wasm-opt"}}[kind]
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" {
			tb.Skipf("needs %s on Linux", tool)
		}
	}
	once, _ := builds.LoadOrStore(build{source, kind}, sync.OnceValues(func() ([]byte, error) {
		out := filepath.Join(tb.TempDir(), FileName(kind))
		command := exec.Command("gcc", "-shared", "-fPIC", "-O1", "-Wall", "-Werror", "-o", out, string(source), "-lm")
		if kind == gamecode.Wasm {
			command = exec.Command("bash", "mods/kit/build-wasm", "-o", out, string(source))
		}
		command.Dir, command.Stderr = Root, os.Stderr
		if err := command.Run(); err != nil {
			return nil, err
		}
		return os.ReadFile(out)
	}))
	content, err := once.(func() ([]byte, error))()
	if err != nil {
		tb.Fatalf("compiling %s: %v", source, err)
	}
	return content
}

// Root is the repository's. It is found before any test has changed the working directory.
var Root = func() string {
	dir, _ := os.Getwd() // without one, nothing will compile
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Rig is a test server that runs a mod in the test's own process.
type Rig struct {
	*servertest.Rig
	Mod    gameapi.Mod
	Layout folders.Layout
	// Busy is the time that the mod's moves and frames have taken, with all that they ask of the engine.
	Busy time.Duration
}

type timedMod struct {
	gameapi.Mod
	busy *time.Duration
}

func (m timedMod) Think(player sim.EntityID, command sim.Command) {
	began := clock.Now()
	m.Mod.Think(player, command)
	*m.busy += clock.Since(began)
}

func (m timedMod) Tick() {
	began := clock.Now()
	m.Mod.Tick()
	*m.busy += clock.Since(began)
}

// Install puts a build in the folder "mod" of a new home, and returns an idle server for it.
func Install(tb testing.TB, source Source, kind gamecode.Kind, files fs.FS) *Rig {
	tb.Helper()
	layout := folders.Layout{Home: folders.HomeIn(tb.TempDir()), Game: "mod"}
	if err := os.MkdirAll(layout.WriteDir(), 0o777); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(layout.WriteDir(), FileName(kind)), Build(tb, source, kind), 0o666); err != nil {
		tb.Fatal(err)
	}
	return New(tb, layout, gamecode.Auto, files)
}

// New returns an idle server for a layout's mod. Only one with a library can run at a time.
func New(tb testing.TB, layout folders.Layout, gameCode string, files fs.FS) *Rig {
	tb.Helper()
	code, err := gamecode.Choose(layout, gameCode)
	if err != nil || code.Kind == gamecode.Builtin {
		tb.Fatalf("%s has no code: %v", layout.Game, err)
	}
	if err := code.Check(); err != nil {
		tb.Skip(err)
	}
	tb.Chdir(layout.Home.Data) // so that the test's is restored after a library has changed it
	r := &Rig{Layout: layout}
	r.Rig = servertest.New(tb, server.Config{Files: files, Home: layout.WriteDir()}, func(c *console.Console) server.Game {
		mod, release, err := code.Open(gamecode.Setting{Layout: layout, Console: c, Dedicated: true})
		if err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(func() {
			r.Shutdown("The test is over.")
			_ = release() // its folder is about to be removed
		})
		r.Mod = mod
		return timedMod{mod, &r.Busy}
	})
	r.Attach(netip.MustParseAddrPort("127.0.0.1:1"), func(event.Event) { r.Console.Run() }) // for the commands that the mod adds
	return r
}
