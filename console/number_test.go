package console_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
)

func TestAPlainNumberIsRead(t *testing.T) {
	for line, want := range map[string]string{
		"set slots 12 # of them": "12", "slots 12#few": "12", "slots = 12": "12", "set slots = 12": "12", "slots=12": "12", "set slots= 12": "12",
		`set slots "12 # as a release saved it"`: "12", "slots '12'": "12", "slots +12": "12", "slots 1e2": "100", "slots 0,25": "0.25",
		"slots 2.50": "2.50", "slots On": "1", "slots off": "0", `slots ""`: "", "inc slots 0,5": "16.5", "set slots 12 s # shown": "12",
	} {
		c, printed := newConsole()
		slots := c.Var("slots", "16", 0, "")
		if err := c.ExecuteFile("a.cfg", []byte(line)); err != nil || slots.String() != want || printed.Len() > 0 {
			t.Errorf("%s gave %q, %v, and printed %q", line, slots, err, printed)
		}
	}
}

func TestAnythingElseIsNamedAndChangesNothing(t *testing.T) {
	for _, line := range []string{
		"set slots twelve", "slots 12 players", "slots 10min", "slots 50%", "slots NaN", "slots -inf", "slots 1e99", "slots 1,000", "slots 1.2.3",
		"slots 0x10", "slots =", "slots # none", "seta slots 1 demo1", "toggle slots a b", "inc slots two", "inc title", "wait soon",
	} {
		c, _ := newConsole()
		slots, title := c.Var("slots", "16", console.Latched, ""), c.Var("title", "Pit", 0, "")
		err := c.ExecuteFile("a.cfg", []byte("slots 8\n"+line))
		if err == nil || !strings.HasPrefix(err.Error(), "a.cfg:2: ") || slots.Pending() != "8" || title.String() != "Pit" {
			t.Errorf("%s gave %q and %q, with the error %v", line, slots.Pending(), title, err)
		}
	}
}

func TestANumberSetEarlyIsCheckedWhenDeclared(t *testing.T) {
	c, printed := newConsole()
	if err := c.ExecuteFile("a.cfg", []byte("set good 0,5\nset bad twelve")); err != nil {
		t.Fatal(err)
	}
	good, bad := c.Var("good", "1", 0, ""), c.Var("bad", "16", 0, "")
	if good.String() != "0.5" || bad.Int() != 16 || !strings.Contains(printed.String(), `a.cfg:2: bad: "twelve"`) {
		t.Errorf("got %q and %q, and printed %q", good, bad, printed)
	}
}

func TestTextIsAssignedAsNumbersAre(t *testing.T) {
	for line, want := range map[string]string{
		`title = "The Pit"`: "The Pit", "set title Pit # ours": "Pit", "title Pit #1": "Pit #1", `title "= a # b"`: "= a # b", `title "#"`: "#", "title =": "=", "title =D": "=D",
	} {
		c, _ := newConsole()
		title := c.Var("title", "", 0, "")
		execute(t, c, line)
		if title.String() != want {
			t.Errorf("%s gave %q", line, title)
		}
	}
}

func TestASavedDecimalCommaStillLoads(t *testing.T) {
	c := playerConsole()
	execute(t, c, `set sensitivity "1,125"`)
	if c.Lookup("sensitivity").Float() != 1.125 {
		t.Errorf("got %v", c.Lookup("sensitivity"))
	}
}

func TestEveryNumberSurvivesItsDecoration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, want := console.New(nil), rapid.Float32Range(-1e9, 1e9).Draw(t, "number")
		form := rapid.SampledFrom([]string{"n %v", "n = %v", "n=%v", `set n "%v" # 7`, "set n /* 7 */ %v // 7"}).Draw(t, "form")
		n := c.Var("n", "7", 0, "")
		if err := c.Execute(fmt.Sprintf(form, want)); err != nil || n.Float() != want {
			t.Errorf("got %v, %v", n, err)
		}
	})
}

func TestANumberOutOfRangeIsNamed(t *testing.T) {
	c, printed := newConsole()
	slots, word := c.Var("slots", "16", 0, "").Within(1, 256), c.Var("word", "0", console.Text, "")
	err := c.ExecuteFile("a.cfg", []byte("slots 256\nslots 300\nword secret"))
	if want := "warning: a.cfg:2: slots is from 1 to 256, so \"300\" counts as 256\n"; err != nil || printed.String() != want {
		t.Errorf("printed %q, with the error %v", printed, err)
	}
	if slots.Int() != 256 || word.String() != "secret" {
		t.Errorf("got %d and %q", slots.Int(), word)
	}
}
