package game_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/world"
)

// withEntityFile is the small level, with its entities replaced by a file beside it.
func withEntityFile(text string) Setup {
	files := fstest.MapFS{"maps/edited.bsp": {Data: small.BSP()}, "maps/edited.ent": {Data: []byte(text)}}
	return Setup{Files: files, Map: "edited", Settings: small.Settings}
}

const cleanEntities = `{
"classname" "worldspawn"
"message" "Hall"
}
{
"classname" "info_player_start"
"origin" "0 0 24"
}
{
"classname" "func_timer"
"spawnflags" "1"
"target" "gate"
}
{
"classname" "func_door"
"model" "*1"
"targetname" "gate"
"speed" "30"
"dmg" "7"
}
`

func FuzzEntityFile(f *testing.F) {
	f.Add(cleanEntities)
	f.Add(cleanEntities + `{ classname monster_tank origin "90 0 24" target a } { classname path_corner targetname a target a wait 1 }`)
	f.Add(cleanEntities + `{ classname target_spawner targetname gate target misc_explobox } { classname target_laser spawnflags 1 }`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := world.ParseEntities(text); err != nil {
			return
		}
		s := New(t, withEntityFile(text))
		s.Join("Ranger")
		s.Run(2 * time.Second)
	})
}

func TestAnEntityFilePlaysTheSameHoweverItWasSaved(t *testing.T) {
	play := func(text string) string {
		s := New(t, withEntityFile(text))
		s.Run(2 * time.Second)
		if len(s.Warnings) > 0 {
			t.Errorf("warnings: %q", s.Warnings)
		}
		return s.Hash()
	}
	want := play(cleanEntities)
	if play(strings.Replace(cleanEntities, `"dmg" "7"`, `"dmg" "8"`, 1)) == want {
		t.Fatal("the file has no effect")
	}
	for editor, edits := range map[string][]string{
		"CRLF":            {"\n", "\r\n"},
		"CR":              {"\n", "\r"},
		"byte-order mark": {"{\n\"classname\" \"worldspawn", "\ufeff{\n\"classname\" \"worldspawn"},
		"comments":        {"{\n", "// entity\n{ /* \" */\n"},
		"tabs":            {`" "`, "\"\t\t\"", "\n", " \n\t"},
		"key case":        {"classname", "ClassName", "targetname", "TARGETNAME", "spawnflags", "SpawnFlags"},
		"repeated keys":   {`"speed"`, `"speed" "900" "speed"`, `"classname" "func_door"`, `"classname" "light" "classname" "func_door"`},
		"decimals":        {`"1"`, `"1.0"`, `"7"`, `"7.000000"`, `"0 0 24"`, `"0.0 0.0 24.0"`},
	} {
		if play(strings.NewReplacer(edits...).Replace(cleanEntities)) != want {
			t.Errorf("with %s, the game differs", editor)
		}
	}
}
