package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// operator has a server process on loopback, with its console and its log.
type operator struct {
	t       *testing.T
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
	address string
}

func (u *user) serve(args ...string) *operator {
	o := &operator{t: u.t, process: u.command(append([]string{"serve", "--listen", "127.0.0.1:0", "--json"}, args...)...)}
	o.input, _ = o.process.StdinPipe() // these fail only on a process that has started
	output, _ := o.process.StdoutPipe()
	o.output, o.process.Stderr = bufio.NewScanner(output), o.process.Stdout
	if err := o.process.Start(); err != nil {
		u.t.Fatal(err)
	}
	u.t.Cleanup(func() { _ = o.process.Wait() }) // the test's context has ended it
	var entry struct{ Address string }
	if err := json.Unmarshal([]byte(o.await(`"msg":"listening"`)), &entry); err != nil {
		u.t.Fatal(err)
	}
	o.address = entry.Address
	return o
}

// await returns the next line that holds some text.
func (o *operator) await(text string) string {
	o.t.Helper()
	for o.output.Scan() {
		if line := o.output.Text(); strings.Contains(line, text) {
			return line
		}
		o.t.Log(o.output.Text())
	}
	o.t.Fatalf("the server ended without saying %q", text)
	return ""
}

func (o *operator) ask(line, answer string) {
	o.t.Helper()
	if _, err := io.WriteString(o.input, line+"\n"); err != nil {
		o.t.Fatal(err)
	}
	o.await(answer)
}

func TestAnOperatorRunsAServer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	u := newUser(t)
	u.write("server.cfg", []byte("set maxclients 5\r\nset hostname FromFile\r\nset rcon_password qqsecret\r\n"))
	o := u.serve("--tick", "20", "--journal", "run.journal", "+set", "hostname", "FromFlag", "+exec", "server.cfg")
	o.ask("status", "map: arena")
	o.ask("echo $hostname $maxclients $sv_tick $deathmatch", "FromFlag 5 20 1")
	o.ask("ban 192.0.2.0/24; bans", "1 banned")
	_ = o.input.Close() // as under a service manager, which must not end it
	_, port, _ := net.SplitHostPort(o.address)
	if second := u.run("serve", "--listen", "127.0.0.1:"+port); second.status != statusFailed || !strings.Contains(second.stderr, "--listen") {
		t.Errorf("a second server on the same port: %+v", second)
	}
	if err := o.process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	o.await("server stopped")
	if err := o.process.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}

	u.serve().ask("bans", "192.0.2.0/24")
	recorded, _ := os.ReadFile(u.path("run.journal"))
	if result := u.succeed("replay", "run.journal"); !strings.Contains(result.stdout, "ran as recorded") || bytes.Contains(recorded, []byte("qqsecret")) {
		t.Errorf("the journal does not replay, or holds the password: %+v", result)
	}
	u.write("changed.journal", bytes.Replace(recorded, []byte("maxclients 5"), []byte("maxclients 6"), 1))
	u.refused(statusFailed, "replay changed.journal", "changed.journal", "differs after event")
}

func TestQuakestatReadsTheServer(t *testing.T) {
	if _, err := exec.LookPath("quakestat"); err != nil {
		t.Skip("quakestat (Debian's qstat) is not installed")
	}
	o := newUser(t).serve("--bots", "2", "+set", "hostname", "The Pit")
	o.ask("wait 5; status", "bot")
	report, err := exec.Command("quakestat", "-q2s", o.address, "-raw", "|", "-R", "-P", "-retry", "20").Output()
	lines := strings.Split(strings.TrimSpace(string(report)), "\n")
	if err != nil || len(lines) != 4 || !strings.Contains(lines[0], "|The Pit|arena|18|2|") || !strings.Contains(lines[1], "deathmatch=1") {
		t.Errorf("%v:\n%s", err, report)
	}
}

func TestASimulationDependsOnlyOnItsSeed(t *testing.T) {
	u := newUser(t)
	simulate := func(seed string) (report simulation) {
		u.readJSON(&report, "serve", "arena", "--bots", "3", "--simulate", "20s", "--seed", seed)
		if report.Ticks != 800 || len(report.Players) != 3 || report.TickMS.Max == 0 || report.Players[0].Pickups == 0 {
			t.Errorf("seed %s: %+v", seed, report)
		}
		return report
	}
	first, again, other := simulate("5"), simulate("5"), simulate("6")
	if first.StateHash != again.StateHash || !reflect.DeepEqual(first.Players, again.Players) || first.StateHash == other.StateHash {
		t.Errorf("seeds 5, 5 and 6 gave %s, %s and %s", first.StateHash, again.StateHash, other.StateHash)
	}
}

func TestServeAndReplayRefuseClearly(t *testing.T) {
	u := newUser(t)
	u.write("notes.txt", []byte("not a journal at all"))
	u.refused(statusUsage, "serve --simulate 1s --tick 30", "10, 20 or 40")
	u.refused(statusUsage, "serve --simulate 1s --mode tag", "deathmatch, team, ctf, coop or single")
	u.refused(statusUsage, "serve --simulate 1s --bots 300", "256")
	u.refused(statusUsage, "serve --simulate 1s --listen 127.0.0.1:0", "opens no port")
	u.refused(statusFailed, "serve absent --simulate 1s", "absent", "--basedir")
	u.refused(statusFailed, "replay notes.txt", "notes.txt", "not a q2vk journal")
	u.refused(statusFailed, "serve --simulate 1s --journal notes.txt", "would overwrite notes.txt")
	if notes, _ := os.ReadFile(u.path("notes.txt")); string(notes) != "not a journal at all" {
		t.Errorf("the notes now read %q", notes)
	}
}
