package console_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/console"
)

func TestScrollbackKeepsTheLatestLines(t *testing.T) {
	c := console.New(nil)
	for i := range console.ScrollbackLines + 10 {
		c.Printf("line ")
		c.Printf("%d\n", i)
	}
	c.Printf("not ended")
	first, end := c.Scrollback()
	if first != 10 || end != console.ScrollbackLines+10 || c.Line(10) != "line 10" || c.Line(9) != "" || c.Line(end) != "" {
		t.Errorf("lines %d to %d, from %q", first, end, c.Line(first))
	}
	execute(t, c, "clear")
	first, end = c.Scrollback()
	if first != end {
		t.Errorf("lines %d to %d are left", first, end)
	}
}

func TestHistoryHoldsEachLineOnce(t *testing.T) {
	c := console.New(nil)
	for _, line := range []string{"echo a", "echo b", " ", "echo a "} {
		c.Submit(line)
	}
	if !slices.Equal(c.History(), []string{"echo b", "echo a"}) {
		t.Errorf("history is %q", c.History())
	}
}

func TestComplete(t *testing.T) {
	c := playerConsole()
	files := fstest.MapFS{"maps/base1.bsp": {}, "maps/Base2.BSP": {}, "maps/base3.ent": {}, "maps/my map.bsp": {}}
	c.Command("map", "", nil).Completes(func() []string { return console.FileNames(files, "maps", ".bsp") })
	for line, want := range map[string]string{
		"SENS": "sensitivity ", "/se": "/se: sensitivity set seta sets setu", "echo a; ti": "echo a; timedemo ", "zzz": "zzz",
		"toggle  f": "toggle  fov ", "map b": "map Base: Base2 base1", "map m": `map "my map" `, `map "my m`: `map "my map" `,
		"echo f": "echo f", "// fo": "// fo",
	} {
		got, choices := c.Complete(line)
		if choices != nil {
			got += ": " + strings.Join(choices, " ")
		}
		if got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}

func TestHelpSearches(t *testing.T) {
	c, printed := newConsole()
	c.Var("fov", "90", 0, "The width of the view.")
	execute(t, c, "fov 100; help WIDTH")
	if want := "fov is \"100\" (default \"90\")\n  The width of the view.\n"; printed.String() != want {
		t.Errorf("printed %q", printed)
	}
	if c.Execute("help zebra") == nil {
		t.Error("a search that found nothing said nothing")
	}
}
