package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestAMissingSkyIsSaidOnce(t *testing.T) {
	u := newUser(t)
	u.write("nosky.bsp", builtinFile(t, "maps/arena.bsp"))
	u.write("nosky.ent", []byte(`{ classname worldspawn sky absent } { classname info_player_start }`))
	lines := []string{
		"info nosky.bsp", "export nosky.bsp --sky --lighting none -o out.glb",
		"shot nosky.bsp --size 32x32 -o out.png", "play nosky.bsp --offscreen out.png",
	}
	for _, line := range lines {
		if result := u.succeed(strings.Fields(line)...); strings.Count(result.stderr, "warning: missing sky env/absent") != 1 {
			t.Errorf("%s: %+v", line, result)
		}
	}
	for name, want := range map[string]int{"nosky.bsp": 6, "arena": 0} {
		var info struct {
			Sky []string `json:"missing_sky"`
		}
		u.readJSON(&info, "info", name)
		if info.Sky == nil || len(info.Sky) != want {
			t.Errorf("%s lacks %q", name, info.Sky)
		}
	}
}

func TestAPlayerModelIsExportedInASkinFromItsFolder(t *testing.T) {
	const skinCount, skinsAt = 20, 44
	naming, picture := builtinFile(t, "models/objects/dmspot/tris.md2"), builtinFile(t, "players/male/grunt.png")
	naming = bytes.Clone(naming)
	copy(naming[naming[skinsAt]:], "c:/art/lost.pcx\x00")
	bare := bytes.Clone(naming)
	bare[skinCount] = 0
	for _, c := range []struct {
		file           string
		model          []byte
		pictures, want string
	}{
		{"players/tri/tris.md2", bare, "red red_i", "red"},
		{"players/tri/tris.md2", naming, "a_grenades blue_i w_bfg weapon zed", "zed"},
		{"tri/tris.md2", naming, "about ctf_b ctf_b_i Red Red_i", "red"},
		{"tri/tris.md2", bare, "red", "red"},
		{"players/male/tris.md2", bare, "zed zed_i", "zed"},
		{"players/tri/tris.md2", bare, "red_i weapon", ""},
		{"players/tri/weapon.md2", naming, "red red_i weapon", "weapon"},
		{"players/tri/w_bfg.md2", naming, "red red_i w_bfg weapon", "w_bfg"},
		{"players/tri/w_bfg.md2", bare, "skin skin_i weapon", "weapon"},
		{"players/tri/w_bfg.md2", naming, "red red_i", ""},
		{"models/monsters/tri/tris.md2", naming, "pain", ""},
	} {
		u := newUser(t)
		u.write(c.file, c.model)
		for name := range strings.FieldsSeq(c.pictures) {
			u.write(c.file+"/../"+name+".pcx", picture)
		}
		var summary struct{ Results []exportResult }
		u.readJSON(&summary, "export", c.file, "-o", "out.glb")
		material, missing := u.readGLTF("out.glb").Materials[0].Name, summary.Results[0].MissingTextures
		words := strings.FieldsFunc(material, func(char rune) bool { return char == '/' || char == '.' })
		if (len(missing) > 0) != (c.want == "") || c.want != "" && !slices.Contains(words, c.want) {
			t.Errorf("%s among %s wears %q and lacks %q, want %q", c.file, c.pictures, material, missing, c.want)
		}
	}
}
