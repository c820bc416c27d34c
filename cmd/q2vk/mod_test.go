//go:build cgo && linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/modtest"
)

// newModder is a user who has installed the faulty mod, in the folder "mod".
func newModder(t *testing.T, kind gamecode.Kind) *user {
	u := newUser(t)
	u.write("q2/baseq2/maps/readme.txt", nil)
	u.write("q2/mod/"+modtest.FileName(kind), modtest.Build(t, modtest.Faulty, kind))
	u.environment = append(u.environment, "Q2VK_BASEDIR="+u.path("q2"), "Q2VK_HOME="+u.path("home"))
	return u
}

func TestAModIsSimulatedAndSaysWhatItLacks(t *testing.T) {
	for _, kind := range modtest.Kinds {
		u := newModder(t, kind)
		var report simulation
		u.readJSON(&report, "serve", "--game", "mod", "--simulate", "1s", "--tick", "20")
		if report.GameCode != kind || report.Ticks != 20 || report.StateHash != "" {
			t.Errorf("%s: %+v", kind, report)
		}
		u.refused(statusUsage, "serve --game mod --simulate 1s --bots 2", "--bots", "mod (game.")
		u.refused(statusUsage, "serve --game mod --simulate 1s --journal run.journal", "--journal", "mod (game.")
		u.refused(statusFailed, "serve --game mod --simulate 1s nowhere", "nowhere")
	}
}

func TestGameCodeChoosesTheRules(t *testing.T) {
	u := newModder(t, gamecode.Native)
	u.write("q2/baseq2/game.so", modtest.Build(t, modtest.Faulty, gamecode.Native))
	for flags, want := range map[string]gamecode.Kind{
		"": gamecode.Builtin, "--game mod --game-code builtin": gamecode.Builtin, "--game-code q2/baseq2/game.so": gamecode.Native,
	} {
		var report simulation
		u.readJSON(&report, strings.Fields("serve --simulate 1s "+flags)...)
		if report.GameCode != want {
			t.Errorf("%q runs %s", flags, report.GameCode)
		}
	}
	u.refused(statusUsage, "serve --simulate 1s --game-code absent.so", "absent.so")
	u.write("q2/old/gamex86.dll", []byte("MZ"))
	u.refused(statusFailed, "serve --simulate 1s --game old", "old (gamex86.dll) cannot be loaded", "get the mod's build")
}

func TestALibrarysFaultEndsAServerInWords(t *testing.T) {
	u := newModder(t, gamecode.Native)
	for fault, want := range map[string]string{
		"segfault": "crashed with a segmentation fault at game.so+0x",
		"recurse":  "crashed with a segmentation fault",
		"abort":    "crashed with an abort",
		"exit":     "has ended without a word: exit status 0",
		"error":    `stopped with the error "out of cheese", in ServerCommand`,
		"loop":     "hangs: ServerCommand has not returned in 1 s",
		"busy":     "hangs",
		"entity":   "which is not one of its 1024",
		"pointer":  "passed the bad pointer 0xfff00000",
		"huge":     "asked for 2147418112 bytes",
		"leak":     "of the limit of 1024 MiB in use",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			limit := map[bool]string{true: "1", false: "0"}[strings.HasPrefix(want, "hangs")]
			result := u.run(strings.Fields("serve --game mod --simulate 1s +set sv_mod_timeout 0 +wait 2 +sv_mod_timeout " + limit + " +sv " + fault)...)
			if result.status != statusFailed || strings.Count(result.stderr, "\n") != 1 ||
				!strings.Contains(result.stderr, "mod (game.so) ") || !strings.Contains(result.stderr, want) {
				t.Errorf("%+v", result)
			}
		})
	}
}

func TestAServerWithAFaultyModExits(t *testing.T) {
	for _, kind := range modtest.Kinds {
		o := newModder(t, kind).serve("--game", "mod")
		o.ask("ban 192.0.2.1; sv error", `q2vk: mod (`+modtest.FileName(kind)+`) stopped with the error "out of cheese"`)
		if err := o.process.Wait(); o.process.ProcessState.ExitCode() != statusFailed {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func childOf(t *testing.T, parent int) int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		content, _ := os.ReadFile(list)
		if pid, err := strconv.Atoi(strings.TrimSpace(string(content))); err == nil {
			return pid
		}
	}
	t.Skip("the system does not list a process's children")
	return 0
}

func TestTheChildEndsWithItsParent(t *testing.T) {
	u := newModder(t, gamecode.Native)
	o := u.serve("--game", "mod", "+set", "sv_mod_timeout", "0")
	o.ask("echo looping; wait; sv loop", "looping")
	_ = o.process.Process.Kill()
	for o.output.Scan() { // the child has the pipe open for as long as it lives
	}

	o = u.serve("--game", "mod")
	_ = o.process.Process.Signal(syscall.SIGTERM)
	o.await("server stopped")
	if err := o.process.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}

	o = u.serve("--game", "mod")
	_ = syscall.Kill(childOf(t, o.process.Process.Pid), syscall.SIGKILL)
	o.await("the process of mod (game.so) has ended without a word: signal: killed")
}

const playMod = "--game mod --offscreen out.png +set vid_size 32x32 +set deathmatch 0 +map arena "

func TestAPlayersModSavesAndItsFaultsLoseNothing(t *testing.T) {
	for _, kind := range modtest.Kinds {
		t.Run(string(kind), func(t *testing.T) {
			u := newModder(t, kind)
			result := u.succeed(strings.Fields(playMod + "+wait 10 +coins_goal 4 +sv get coins_goal +sv set mine 7 +sv set sensitivity 99 " +
				"+mine +sensitivity +save first +writeconfig")...)
			for text, want := range map[string]bool{"coins_goal is [4]": true, `mine is "7"`: true, `sensitivity is "99"`: false, "Saved as first.": true} {
				if strings.Contains(result.stdout, text) != want {
					t.Errorf("%q should be printed: %v; got %+v", text, want, result)
				}
			}
			kept := func() []byte {
				save, saveErr := os.ReadFile(u.path("home/mod/saves/first.save"))
				config, err := os.ReadFile(u.path("home/q2vk.cfg"))
				if err := errors.Join(saveErr, err); err != nil {
					t.Fatal(err)
				}
				return append(save, config...)
			}
			before := kept()
			for fault, want := range map[string]string{"segfault": "crashed with", "loop": "hangs", "exit": "exit"} {
				result := u.run(strings.Fields(playMod + "+wait 5 +sv_mod_timeout 1 +set fault " + fault)...)
				if result.status != statusFailed || !strings.Contains(result.stderr, "mod (game.") || !strings.Contains(result.stderr, want) {
					t.Errorf("%s: %+v", fault, result)
				}
			}
			// The engine outlives the fault, and starts another child.
			result = u.succeed(strings.Fields(playMod + "+wait 5 +sv segfault +wait 2 +load first +wait 10 +status")...)
			if !strings.Contains(result.stdout, "loopback") || !bytes.Equal(kept(), before) {
				t.Errorf("%+v", result)
			}
		})
	}
}
