package gameapi_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gameapi/wasm"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/modtest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func faultyModule(t *testing.T) *modtest.Rig {
	r := modtest.Install(t, modtest.Faulty, gamecode.Wasm, hall)
	r.Exec("deathmatch 1; map one")
	return r
}

// A library's faults end its process, so cmd/q2vk tests those.
func TestAModulesFaultEndsTheGameInWords(t *testing.T) {
	r := faultyModule(t)
	for fault, want := range map[string]string{
		"segfault": `crashed with the trap "out of bounds memory access" at misbehave, in ServerCommand`,
		"abort":    `crashed with the trap "unreachable"`,
		"recurse":  "crashed with the trap",
		"exit":     "called exit(0)",
		"error":    `stopped with the error "out of cheese"`,
		"loop":     "hangs: ServerCommand has not returned in 1 s",
		"fan":      "hangs",
		"entity":   "for an entity, which is not one of its 1024, in a call of linkentity",
		"count":    "has 1048576 of 1024 entities",
		"config":   "named config string 99999",
		"brush":    `the brush model "*999"`,
		"pointer":  "passed the bad pointer 0xfff00000, in a call of modelindex",
		"free":     "which is not a block of its own",
		"huge":     "asked for 2147418112 bytes",
		"flood":    "wrote a message of more than",
		"nested":   "began a move in the middle of another",
	} {
		r.Exec("sv_mod_timeout 0; map one") // a module that has failed starts again
		ann := r.Join("Ann", protocol.Classic)
		if strings.HasPrefix(want, "hangs") {
			r.Exec("sv_mod_timeout 1")
		}
		r.Exec("sv " + fault)
		r.Until("the game is over", func() bool { return ann.Dropped && !r.Running() })
		if told := ann.Printed.String(); !strings.Contains(told, "mod (game.wasm) ") || !strings.Contains(told, want) {
			t.Errorf("%s: the player is told %q", fault, told)
		}
	}
}

// hangingFree is a module whose Free never returns, once it has shut down.
type hangingFree struct {
	gameapi.Program
	gameapi.Code
	shutDown    bool
	interrupted chan struct{}
}

func (h *hangingFree) Start(host gameapi.Host) (code gameapi.Code, err error) {
	h.Code, err = h.Program.Start(host)
	return h, err
}

func (h *hangingFree) Interrupt() { close(h.interrupted) }

func (h *hangingFree) Call(function gameapi.Export, args ...uint64) uint64 {
	if h.shutDown && function == gameapi.Free {
		<-h.interrupted
		panic(gameapi.Interrupted)
	}
	h.shutDown = h.shutDown || function == gameapi.Shutdown
	return h.Code.Call(function, args...)
}

func TestAHangAfterShutdownIsInterrupted(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "game.wasm")
	root, err := os.OpenRoot(dir)
	if err := errors.Join(err, os.WriteFile(path, modtest.Build(t, modtest.Coins, gamecode.Wasm), 0o666)); err != nil {
		t.Fatal(err)
	}
	module, c := &wasm.Module{Path: path, Dir: root, Output: io.Discard}, console.New(nil)
	t.Cleanup(func() { _ = errors.Join(module.Close(), root.Close()) })
	mod := gameapi.New(gameapi.Config{Name: "mod", Program: &hangingFree{Program: module, interrupted: make(chan struct{})}, Console: c})
	if _, err := mod.Open(server.Start{Tick: protocol.ClassicTick, MaxPlayers: 1}); err != nil {
		t.Fatal(err)
	}
	c.Lookup(gameapi.TimeoutVariable).Set("1")
	mod.Close()
	if err := mod.Err(); err == nil || !strings.Contains(err.Error(), "hangs: Shutdown") {
		t.Errorf("got %v", err)
	}
}

func TestAModulesMemoryIsCapped(t *testing.T) {
	r := faultyModule(t)
	r.Exec("sv malloc")
	wantText(t, &r.Output, "malloc: refused")
}

func TestAModulesFolderHasAQuota(t *testing.T) {
	r := faultyModule(t)
	ballast := filepath.Join(r.Layout.WriteDir(), "work/ballast")
	if err := errors.Join(os.WriteFile(ballast, nil, 0o666), os.Truncate(ballast, 1<<30)); err != nil {
		t.Fatal(err)
	}
	r.Exec("sv write mod/log.txt")
	wantText(t, &r.Output, "mod/log.txt: refused")
	wantText(t, &r.Output, "limit of 1024 MiB")
	if err := os.Remove(ballast); err != nil {
		t.Fatal(err)
	}
	r.Exec("sv write mod/log.txt")
	wantText(t, &r.Output, "mod/log.txt: done")
}

func TestAModuleReachesOnlyItsFolder(t *testing.T) {
	r := faultyModule(t)
	work, secret := filepath.Join(r.Layout.WriteDir(), "work"), filepath.Join(r.Layout.WriteDir(), "secret.cfg")
	if err := errors.Join(os.WriteFile(secret, []byte("echo exposed"), 0o666), os.Symlink("..", filepath.Join(work, "up")),
		os.Symlink("../new", filepath.Join(work, "dangling"))); err != nil {
		t.Fatal(err)
	}
	r.Exec("sv write mod/own.txt")
	wantText(t, &r.Output, "mod/own.txt: done")
	attempts := []string{"link ..", "write dangling", "write ../game.so", "rename mod/own.txt ../autoexec.cfg", "rename mod/own.txt up/autoexec.cfg"}
	for _, path := range []string{"../secret.cfg", "mod/../../secret.cfg", "/../secret.cfg", "up/secret.cfg", secret} {
		attempts = append(attempts, "read "+path, "write "+path, "remove "+path, "rename "+path+" taken")
	}
	for _, attempt := range attempts {
		r.Output.Reset()
		r.Exec("sv " + attempt)
		if !strings.Contains(r.Output.String(), ": refused") {
			t.Errorf("%s: %s", attempt, &r.Output)
		}
	}
	entries, _ := os.ReadDir(r.Layout.WriteDir())
	if content, _ := os.ReadFile(secret); string(content) != "echo exposed" || len(entries) != 3 {
		t.Errorf("the file holds %q, in a folder of %v", content, entries)
	}

	r.Exec(`sv command "exec ../../secret.cfg"; sv command "exec ../up/secret.cfg"`)
	r.Run(time.Second)
	if output := r.Output.String(); strings.Contains(output, "exposed") || !strings.Contains(output, "outside the mod's folder") {
		t.Errorf("a config outside the folder:\n%s", output)
	}
}

func TestAModuleHasOnlyTheRulesOfTheConsole(t *testing.T) {
	r := faultyModule(t)
	r.Exec(`rcon_password hidden; sv get rcon_password; sv set rcon_password mine; sv set public 1; sv set fraglimit 7`)
	for _, line := range []string{
		"set public 1", "public 1", "set rcon_password= mine", "set rcon_password=mine too", "rcon_password=mine",
		"setmaster 127.0.0.1", "serverrecord x", "echo $rcon_password", "timelimit 9; set own 5",
	} {
		r.Exec(`sv command "` + line + `"`)
	}
	r.Run(time.Second)
	wantText(t, &r.Output, "rcon_password is []")
	wantText(t, &r.Output, `may not run the command "serverrecord"`)
	for name, want := range map[string]string{"rcon_password": "hidden", "public": "0", "sv_masters": "", "fraglimit": "7", "timelimit": "9", "own": "5"} {
		if got := r.Console.Lookup(name).String(); got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
	if strings.Contains(r.Output.String(), "hidden") {
		t.Errorf("the password is printed:\n%s", &r.Output)
	}
}

func TestAModulesConfigsCannotRunForEver(t *testing.T) {
	r := faultyModule(t)
	if err := os.WriteFile(filepath.Join(r.Layout.WriteDir(), "work/mod/again.cfg"), []byte("set own 5; wait; exec again.cfg; exec again.cfg"), 0o666); err != nil {
		t.Fatal(err)
	}
	r.Exec(`sv command "exec again.cfg"`)
	r.Run(time.Second)
	r.Exec("own")
	wantText(t, &r.Output, "over the limit of 16 configs")
	wantText(t, &r.Output, `own is "5"`)
}

func TestAnyBytesInEntitiesLeaveServerAndClientsSound(t *testing.T) {
	r := faultyModule(t)
	ann, bob := r.Join("Ann", protocol.Wide), r.Join("Bob", protocol.Classic) // who fail the test on a bad packet
	ann.Command.Forward, bob.Command.Up = 400, 400
	rapid.Check(t, func(t *rapid.T) {
		r.Exec(fmt.Sprint("sv scramble ", rapid.Int32().Draw(t, "seed")))
		r.Run(200 * time.Millisecond)
		if !r.Running() {
			t.Fatal(r.Mod.Err())
		}
	})
}
