package catalog

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func filesNamed(names string) fstest.MapFS {
	files := fstest.MapFS{}
	for name := range strings.FieldsSeq(names) {
		files[name] = new(fstest.MapFile)
	}
	return files
}

func TestNamesAreInNaturalOrder(t *testing.T) {
	got := Names(filesNamed("maps/q2dm10.bsp maps/Q2DM2.BSP maps/base1.bsp maps/base1.ent maps/old/a.bsp maps/q2dm1.bsp"), "maps", ".bsp")
	if want := []string{"base1", "old/a", "q2dm1", "Q2DM2", "q2dm10"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAGzippedDemoIsListedOnce(t *testing.T) {
	got := Names(filesNamed("demos/a.dm2 demos/a.dm2.gz demos/b.DM2.GZ demos/c.gz"), "demos", ".dm2", ".dm2.gz")
	if !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}
}

func TestCampaign(t *testing.T) {
	const config = "// a mod\r\nALIAS\tnewgame \" killserver ; maxclients 1 ; map *xin.cin+xswamp\"\r\n"
	for names, want := range map[string]string{
		"maps/arena.bsp": "",
		"maps/demo1.bsp": "demo1",
		"maps/demo1.bsp maps/base1.bsp video/ntro.cin": "*ntro.cin+base1",
		"maps/base1.bsp maps/xswamp.bsp":               "xswamp",
		"maps/xswamp.bsp video/xin.cin":                "*xin.cin+xswamp",
	} {
		files := filesNamed(names)
		files["default.cfg"] = &fstest.MapFile{Data: []byte(config)}
		if got := Campaign(files); got != want {
			t.Errorf("with %s it is %q, want %q", names, got, want)
		}
	}
}

func TestLooksNeedAModelAndAPortrait(t *testing.T) {
	files := filesNamed("players/a/tris.md2 players/a/x.pcx players/a/x_i.pcx players/a/x_i.png players/a/weapon.pcx players/b/y_i.pcx")
	if got := Looks(files); !slices.Equal(got, []string{"a/x"}) {
		t.Errorf("got %q", got)
	}
}
