package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func (u *user) read(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(u.path(name))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(content)
}

// stored returns the content of each file in a folder, but for caches.
func (u *user) stored(folder string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(u.home), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains(name, "/cache/") {
			files[name] = u.read(name)
		}
		return err
	})
	return files
}

func (o *operator) stop(signal os.Signal) {
	o.t.Helper()
	if err := errors.Join(o.process.Process.Signal(signal), o.process.Wait()); err != nil && signal != os.Kill {
		o.t.Fatalf("after %v: %v", signal, err)
	}
}

func TestOnlyPlayWritesThePlayersFiles(t *testing.T) {
	u := newUser(t)
	u.write("h/baseq2/saves/autosave.save", []byte("the player's"))
	u.write("h/q2vk.cfg", []byte("set fov 100\n"))
	before := u.stored("h")
	lines := []string{
		"serve --mode coop --simulate 1s --journal run.journal", "replay run.journal",
		"--offscreen o.png +set vid_size 32x32 +set deathmatch 0 +set bots 0", "shot -o o.png --size 32x32 +set fov 80",
	}
	for _, line := range lines {
		u.succeed(strings.Fields("--home h " + line)...)
		if after := u.stored("h"); !maps.Equal(before, after) {
			t.Fatalf("%s left %d files, or changed one", line, len(after))
		}
	}
}

func TestAServerSavesApartAndLoadsFromThePlayersFolder(t *testing.T) {
	u := newUser(t)
	stored, err := os.ReadFile("../../game/testdata/version1.save")
	if err != nil {
		t.Fatal(err)
	}
	u.write("h/baseq2/saves/old.save", stored)
	u.write("h/baseq2/saves/autosave.save", stored)
	before := u.stored("h/baseq2/saves")
	o := u.serve("--home", "h", "--mode", "coop")
	o.ask("load", "There is no quick save yet")
	o.ask("saves", "old ")
	o.ask("load old; echo coop is $coop", "coop is 0")
	o.ask("map arena; save old", "Saved as old")
	if own := u.stored("h/baseq2/server/saves"); len(own) != 2 || !maps.Equal(before, u.stored("h/baseq2/saves")) {
		t.Errorf("the server has %d saves, or has changed the player's", len(own))
	}
}

func TestAStartRemovesAbandonedTemporaryFiles(t *testing.T) {
	u := newUser(t)
	for _, folder := range []string{"", "benchmarks", "baseq2/saves", "mod/screenshots", "mod/server/saves"} {
		u.write("h/"+folder+"/.q2vk-1f2e3d.tmp", []byte("half"))
	}
	u.succeed("serve", "--home", "h", "--simulate", "1s")
	if left := u.stored("h"); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

func TestNoJournalIsOverwritten(t *testing.T) {
	u := newUser(t)
	live := u.serve("--journal", "run.journal")
	second := u.succeed("serve", "--simulate", "1s", "--journal", "run.journal")
	live.stop(os.Kill)
	killed := u.read("run.journal")
	third := u.succeed("serve", "--simulate", "1s", "--journal", "run.journal")
	if !strings.Contains(second.stderr, "run-2.journal") || !strings.Contains(third.stderr, "run-3.journal") || u.read("run.journal") != killed {
		t.Errorf("the later runs said %q and %q", second.stderr, third.stderr)
	}
	u.succeed("replay", "run.journal")
	u.succeed("replay", "run-2.journal")
}

func TestAJournalThatFailsSaysSoAtOnce(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs /dev/full")
	}
	said := newUser(t).run("serve", "--simulate", "1s", "--journal", "/dev/full", "+echo", "playing").stderr
	if before, _, _ := strings.Cut(said, "playing"); !strings.Contains(before, "the journal has stopped") {
		t.Errorf("it said %q", said)
	}
}

func TestAPasswordFromAnotherVariableIsMaskedOrNamed(t *testing.T) {
	u := newUser(t)
	u.write("server.cfg", []byte("set pw qqfile\nset password $pw\nset rcon_password ${given}\n/* too */ spectator_password = \"qqfile\"\n"))
	said := u.succeed("serve", "--simulate", "1s", "--journal", "j", "+set", "given", "outside", "+exec", "server.cfg").stderr
	if strings.Contains(u.read("j"), "qqfile") || strings.Count(said, "warning") != 1 || !strings.Contains(said, "rcon_password, since given") {
		t.Errorf("the journal holds the password, or the warnings are wrong: %q", said)
	}
	u.succeed("replay", "j")
}

func TestAHangupIsACleanStop(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGHUP")
	}
	u := newUser(t)
	o := u.serve("--home", "h", "--bots", "2")
	o.ask("serverrecord match; wait 5; echo played", "played")
	o.stop(syscall.SIGHUP)
	if demo := u.read("h/baseq2/demos/match.dm2"); !strings.HasSuffix(demo, "\xff\xff\xff\xff") {
		t.Errorf("the demo of %d bytes has no end", len(demo))
	}
}

func TestAServerOutlastsItsReaderAndCountsTheLostLines(t *testing.T) {
	const lines = 4 * spoolLines
	for _, reader := range []string{"exits", "stalls"} {
		u := newUser(t)
		command := u.command("serve", "--listen", "127.0.0.1:0")
		command.Stdin = strings.NewReader(strings.Repeat(fmt.Sprintf("echo %040d\n", 0), lines) + "quit\n")
		var log strings.Builder
		command.Stderr = &log
		output, _ := command.StdoutPipe()
		if reader == "exits" {
			_ = output.Close()
		}
		if err := command.Run(); err != nil {
			t.Fatalf("with a reader that %s: %v", reader, err)
		}
		lost := 0
		for _, match := range regexp.MustCompile(`lost_lines=(\d+)`).FindAllStringSubmatch(log.String(), -1) {
			count, _ := strconv.Atoi(match[1])
			lost += count
		}
		if lost < lines/2 || lost > lines {
			t.Errorf("with a reader that %s, the log is:\n%s", reader, &log)
		}
	}
}

func TestALogThatIsNotReadIsCountedOnStandardOutput(t *testing.T) {
	command := newUser(t).command("serve", "--listen", "127.0.0.1:0", "+wait", "3", "+quit")
	log, _ := command.StderrPipe()
	_ = log.Close()
	if output, err := command.Output(); err != nil || !strings.Contains(string(output), "lost_lines=") {
		t.Errorf("%v, with the output %q", err, output)
	}
}

func TestASpoolReportsItsLossWhenTheReaderReturns(t *testing.T) {
	const lines = 2 * spoolLines
	output, input := io.Pipe()
	reports := make(chan int64, 1)
	s := newSpool(input, func(lost int64) { reports <- lost; _ = input.Close() })
	for range lines {
		_, _ = s.Write([]byte("\n"))
	}
	read, _ := io.ReadAll(output)
	if lost := <-reports; lost == 0 || int(lost)+len(read) != lines {
		t.Errorf("%d lines were read and %d lost", len(read), lost)
	}
}

func TestAFileInPlaceOfTheDataFolderIsOneWarning(t *testing.T) {
	u := newUser(t)
	u.write("file", nil)
	u.write("h/baseq2", nil)
	for _, line := range []string{"info arena --home file", "info arena --home h", "serve --simulate 1s --mode coop --home file/below"} {
		u.refused(statusDone, line, "warning", "--home")
	}
}

func TestAnEscapeByteInANameStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file can have such a name")
	}
	u := newUser(t)
	name := u.write("a\x1bc.bsp", builtinFile(t, "maps/arena.bsp"))
	result := u.succeed("serve", name, "--simulate", "1s", "+status")
	if said := result.stdout + result.stderr; strings.Contains(said, "\x1b") || strings.Count(said, "a c") < 2 {
		t.Errorf("it said %q", said)
	}
}
