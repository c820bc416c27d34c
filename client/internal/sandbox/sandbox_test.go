package sandbox_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/sandbox"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
)

const secret = "hunter2"

type visit struct {
	*sandbox.Sandbox
	player  *console.Console
	now     time.Duration
	refused []string
}

func newVisit() *visit {
	v := &visit{player: console.New(nil)}
	v.player.Var("name", "Ranger", console.Userinfo|console.Archive, "Name.")
	v.player.Var("version", "1.2", console.ReadOnly, "Version.")
	v.player.Var("cl_commandrate", "125", console.Archive, "Rate.")
	v.player.Var("password", secret, console.Userinfo|console.Secret, "Password.")
	v.player.Var("spectator", secret, console.Userinfo|console.Text, "Spectator.")
	v.player.Var("rcon_address", secret, 0, "Address.")
	_ = v.player.Set("mine", secret)
	v.Sandbox = sandbox.New(v.player, func(what string) { v.refused = append(v.refused, what) })
	return v
}

// run returns what comes out in a time, of which none passes in the first step.
func (v *visit) run(text string, duration time.Duration) (commands []string) {
	v.Add(text)
	for end := v.now + duration; ; v.now += max(duration/1000, time.Millisecond) {
		for command, ok := v.Next(v.now); ok; command, ok = v.Next(v.now) {
			commands = append(commands, command.Text)
		}
		if v.now >= end {
			return commands
		}
	}
}

func TestScripts(t *testing.T) {
	for text, want := range map[string]string{
		"cmd \x7fc version $version":                  "cmd \x7fc version q2vk 1.2",
		"cmd \x7fc gl_hack $gl_hack":                  "cmd \x7fc gl_hack",
		"x $name $cl_maxfps $timescale":               "x Ranger 125 1",
		"x $password $spectator $rcon_address $mine":  "x",
		`x "$name" ${name}s $$name $`:                 `x "$name" Rangers $name $`,
		`set a "b;c"; x $a`:                           "x b;c",
		`set a "$name"; x $a`:                         "x $name",
		"set a one two; x $A":                         "x one two",
		`alias a "x $name;y"; a; z; unalias a; a`:     "x Ranger|y|z|a",
		"cl_maxfps 90; gl_modulate; x $cl_maxfps":     "x 90",
		"set version q2pro; game x; x $version $game": "x q2vk 1.2",
		"name Other; x $name":                         "x Other",
		"mine 1; // a comment":                        "mine 1",
	} {
		if got := strings.Join(newVisit().run(text, 0), "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// Q2PRO's sv_force_reconnect spells "connect" with names made of any punctuation.
func TestAnyWordNamesAVariable(t *testing.T) {
	const letters = "!#&'()*+,-./0123456789:<=>?@[\\]^_`abcxyz|~//**"
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		words := make([]any, 5)
		for i := range words {
			word := make([]byte, 15)
			for j := range word {
				word[j] = letters[random.IntN(len(letters))]
			}
			words[i] = string(word)
		}
		script := fmt.Sprintf("set %[1]s set\n$%[1]s %[2]s connect\n$%[1]s %[3]s %[4]s\n$%[1]s %[5]s 127.0.0.1\n$%[1]s %[1]s \"\"\n$%[2]s $%[5]s\ncmd $%[3]s", words...)
		if got := newVisit().run(script, 0); !slices.Equal(got, []string{"connect 127.0.0.1", fmt.Sprint("cmd ", words[3])}) {
			t.Fatalf("%q gives %q", script, got)
		}
	}
}

func TestWaitHoldsWhatFollows(t *testing.T) {
	v := newVisit()
	first := v.run("a; wait 30; b", 400*time.Millisecond)
	if second := v.run("c", 200*time.Millisecond); !slices.Equal(first, []string{"a"}) || !slices.Equal(second, []string{"b", "c"}) {
		t.Errorf("%q, and then %q", first, second)
	}
}

func TestUserinfoLastsAsLongAsItShould(t *testing.T) {
	const own = protocol.Userinfo(`\name\Ranger\password\` + secret)
	v := newVisit()
	v.run(`set joincode "7" u; set name Forced; set password x u; set pass\word x u; set plain 1`, 0)
	expect := func(s *sandbox.Sandbox, name, joincode string) {
		t.Helper()
		if got := s.Amend(own); got.Get("name") != name || got.Get("joincode") != joincode || got.Get("password") != secret || got.Get("plain") != "" {
			t.Errorf("the userinfo is %s", got)
		}
	}
	expect(v.Sandbox, "Forced", "7")
	expect(v.Renewed(), "Ranger", "7")
	v.player.Lookup("name").Set("Mine")
	expect(v.Sandbox, "Ranger", "7")
}

var hostile = []string{
	"alias a a; a", `alias a "x;a;a;a"; a`, `alias a "x;wait;a"; a`, `alias a "wait 99999;b"; alias b "x;a"; b`,
	`set q "alias a a"; alias b "$q;a;b"; b`, "set a 1234567890;" + strings.Repeat("set a ${a}${a}${a};", 40) + "x $a",
	`set p "$password"; x $p; alias a "x $password"; a; set k $password u`, strings.Repeat("x;", 5000),
}

// FuzzSandbox checks that any text comes to an end, and neither reads a secret nor changes a setting.
func FuzzSandbox(f *testing.F) {
	for _, text := range hostile {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v := newVisit()
		settings := v.player.Config()
		const longest = (sandbox.MaxAliasCalls + 1) * sandbox.MaxWaiting * sandbox.MaxWait
		var output string
		for v.Add(text); v.now < longest && !v.Idle(); v.now += sandbox.MaxWait {
			output += strings.Join(v.run("", 0), "\n")
		}
		info := v.Amend("")
		if leaked := strings.Contains(output+string(info), secret) && !strings.Contains(text, "hunter"); leaked || !v.Idle() || info.Validate() != nil {
			t.Errorf("idle: %v; the server gets %q and %q", v.Idle(), output, info)
		}
		if !bytes.Equal(settings, v.player.Config()) || v.player.Lookup("password").String() != secret {
			t.Errorf("the settings are now %s", v.player.Config())
		}
	})
}

func TestAFloodIsPacedAndBounded(t *testing.T) {
	v, ran := newVisit(), 0
	for i := range 5000 {
		ran += len(v.run(fmt.Sprintf("x; set v%d 1 u; alias a%[1]d x", i), 0))
	}
	if ran > sandbox.MaxWaiting || len(v.refused) == 0 || v.Amend("").Validate() != nil {
		t.Errorf("%d commands ran in no time, with %d refusals", ran, len(v.refused))
	}
}
