package world_test

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

const cleanEntities = `{
"classname" "worldspawn"
"message" "two
lines // and {braces}"
}
{
"classname" "light"
"style" "32"
}
`

func inUTF16(text string, order binary.ByteOrder) string {
	encoded, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
	return string(encoded)
}

func TestEntityTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := []world.Entity{
		{{"classname", "worldspawn"}, {"message", "two\nlines // and {braces}"}},
		{{"classname", "light"}, {"style", "32"}},
	}
	for name, text := range map[string]string{
		"clean":           cleanEntities,
		"CRLF":            strings.ReplaceAll(cleanEntities, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + cleanEntities,
		"UTF-16 LE":       inUTF16(cleanEntities, binary.LittleEndian),
		"UTF-16 BE":       inUTF16(cleanEntities, binary.BigEndian),
		"comments":        "// Game: Quake 2\n" + strings.ReplaceAll(cleanEntities, "{\n", "{ /* a \" */ // entity }\n") + "// end",
		"key case":        strings.ReplaceAll(cleanEntities, "classname", "ClassName"),
		"no quotes":       strings.ReplaceAll(cleanEntities, "\"style\" \"32\"\n", "style 32"),
		"end marks":       cleanEntities + "\x1a\x00junk",
	} {
		if got, err := world.ParseEntities(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBrokenEntityTextNamesTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\" \"b\"\n":           "line 3: an entity is not closed",
		"{\n\"a\" \"b\"\n{":          "line 3: an entity is not closed",
		"{}\n\"a\"":                  `line 2: found "a"`,
		"{\n\n\"a\" \"b\n}\n":        `line 3: the key "a" has no value`,
		strings.Repeat("{}", 300000): "limit of 262144",
	} {
		if _, err := world.ParseEntities(text); !containsAll(err, want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestValuesAreReadLoosely(t *testing.T) {
	e := world.Entity{
		{"count", "1"}, {"count", "7.9"}, {"angle", " -90deg"}, {"origin", "1.5,  -2\t3e1"}, {"short", "4 5"},
		{"huge", "1e99"}, {"word", "nan"},
	}
	if e.Int("count") != 7 || e.Float("angle") != -90 || e.Float("word") != 0 || e.Int("huge") != 1<<31-1 || e.Get("absent") != "" {
		t.Errorf("got %v, %v, %v, %v", e.Int("count"), e.Float("angle"), e.Float("word"), e.Int("huge"))
	}
	if e.Vec3("origin") != (mgl32.Vec3{1.5, -2, 30}) || e.Vec3("short") != (mgl32.Vec3{4, 5, 0}) || e.Angles() != (mgl32.Vec3{0, -90, 0}) {
		t.Errorf("got %v, %v, %v", e.Vec3("origin"), e.Vec3("short"), e.Angles())
	}
}

func written(entities []world.Entity) string {
	var text strings.Builder
	for _, entity := range entities {
		text.WriteString("{\n")
		for _, pair := range entity {
			text.WriteString(`"` + pair.Key + `" "` + pair.Value + "\"\n")
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func TestEntitiesSurviveBeingWritten(t *testing.T) {
	pair := rapid.Custom(func(t *rapid.T) world.Pair {
		return world.Pair{Key: rapid.StringMatching(`[a-z_{}]*`).Draw(t, "key"), Value: rapid.StringMatching(`[^"\x00\r]*`).Draw(t, "value")}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := []world.Entity{rapid.SliceOf(pair).Draw(t, "first"), rapid.SliceOf(pair).Draw(t, "second")}
		if got, err := world.ParseEntities(written(want)); err != nil || fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func FuzzParseEntities(f *testing.F) {
	f.Add(cleanEntities)
	f.Add(inUTF16(cleanEntities, binary.LittleEndian))
	f.Add("{ origin \"1 2e9 -\" /* */ } // end")
	f.Fuzz(func(t *testing.T, text string) {
		entities, err := world.ParseEntities(text)
		if err != nil {
			return
		}
		if again, err := world.ParseEntities(written(entities)); err != nil || len(again) != len(entities) {
			t.Fatalf("%d entities came back as %d: %v", len(entities), len(again), err)
		}
		for _, entity := range entities {
			if origin := entity.Vec3("origin"); origin.Sub(origin) != (mgl32.Vec3{}) {
				t.Fatalf("%v is not finite", origin)
			}
		}
	})
}

func roomWith(t *testing.T, entities string) *world.Level {
	t.Helper()
	scene := bsptest.Room(128)
	scene.Entities = entities
	return parsed(t, scene.Quake2(false).Bytes())
}

func TestStartFallsBackOnOtherPlaces(t *testing.T) {
	const deathmatch = `{ classname info_player_deathmatch origin "1 2 24" angle 45 }`
	for entities, want := range map[string]mgl32.Vec3{
		deathmatch + `{ classname info_player_start targetname base2 } { classname info_player_start origin "5 6 24" }`: {5, 6, 46},
		deathmatch: {1, 2, 46},
		"":         {-96, -64, 48},
	} {
		if eye, _ := roomWith(t, entities).Start(); eye != want {
			t.Errorf("%s: got %v, want %v", entities, eye, want)
		}
	}
}

func TestSwitchableLightsCanStartOff(t *testing.T) {
	styles := roomWith(t, `{ classname light style 32 spawnflags 1 } { classname light style 33 } { classname light style 2 spawnflags 1 }`).StartStyles()
	if styles[32] != 0 || styles[33] != 1 || styles[2] != 1 {
		t.Errorf("got %v", styles[:34])
	}
}

func TestBrushEntitiesStartInPlace(t *testing.T) {
	type vec = mgl32.Vec3
	for _, c := range []struct {
		family         world.Family
		keys           string
		origin, angles vec
		hidden         bool
	}{
		{world.Quake2, `classname func_door origin "64 0 32" angle 90`, vec{64, 0, 32}, vec{}, false},
		{world.Quake2, `classname func_door angle -1 spawnflags 1 lip 2`, vec{0, 0, 64}, vec{}, false},
		{world.Quake2, `classname func_plat`, vec{0, 0, -58}, vec{}, false},
		{world.Quake2, `classname func_plat height 20`, vec{0, 0, -20}, vec{}, false},
		{world.Quake2, `classname func_plat targetname later`, vec{}, vec{}, false},
		{world.Quake2, `classname func_train target stop`, vec{117, 33, 33}, vec{}, false},
		{world.Quake2, `classname func_rotating origin "1 2 3" angles "10 20 30"`, vec{1, 2, 3}, vec{10, 20, 30}, false},
		{world.Quake2, `classname func_door_rotating angle 45 distance 80 spawnflags 3`, vec{}, vec{0, -80, 0}, false},
		{world.Quake2, `classname trigger_once angle 45`, vec{}, vec{}, true},
		{world.Quake2, `classname func_wall spawnflags 1`, vec{}, vec{}, true},
		{world.Quake2, `classname func_wall spawnflags 7`, vec{}, vec{}, false},
		{world.Quake3, `classname func_train target stop`, vec{100, 0, 0}, vec{}, false},
		{world.HalfLife, `classname func_wall angles "0 90 0" rendermode 2 renderamt 0`, vec{}, vec{}, true},
		{world.Source, `classname func_door origin "1 2 3" angles "0 90 0" movedir "0 180 0"`, vec{1, 2, 3}, vec{0, 90, 0}, false},
		{world.Source, `classname func_brush StartDisabled 1`, vec{}, vec{}, true},
	} {
		level := roomWith(t, `{ classname path_corner targetname stop origin "100 0 0" } { model *2 } { model *1 `+c.keys+` }`)
		level.Family = c.family
		want := world.Placement{Entity: 2, Model: 1, Origin: c.origin, Angles: c.angles, Hidden: c.hidden}
		if got := level.Placements(); len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %+v, want %+v", c.keys, got, want)
		}
	}
}

func TestTrackTrainsFaceAlongTheirTrack(t *testing.T) {
	const track = `{ targetname a target b } { targetname b target c origin "0 60 0" } { targetname c origin "-60 60 0" }
		{ targetname low target high } { targetname high origin "10 0 10" } { targetname ring target ring }`
	type vec = mgl32.Vec3
	for _, c := range []struct {
		family world.Family
		keys   string
		angles vec
	}{
		{world.Source, `classname func_tracktrain target a wheels 50`, vec{0, 90, 0}},
		{world.Source, `classname func_tanktrain target a wheels 500`, vec{0, 135, 0}},
		{world.Source, `classname func_tracktrain target a`, vec{0, 123.69, 0}},
		{world.Source, `classname func_tracktrain target a angles "0 30 0" spawnflags 16`, vec{0, 30, 0}},
		{world.Source, `classname func_tracktrain target low`, vec{-45, 0, 0}},
		{world.Source, `classname func_tracktrain target low spawnflags 1`, vec{}},
		{world.Source, `classname func_tracktrain target ring angles "0 30 0"`, vec{0, 30, 0}},
		{world.HalfLife, `classname func_tracktrain target a wheels 50 height 4`, vec{0, 270, 0}},
		{world.HalfLife, `classname func_tracktrain target low`, vec{45, 180, 0}},
		{world.HalfLife, `classname func_vehicle target a length 50`, vec{0, 270, 0}},
		{world.HalfLife, `classname func_tracktrain target nowhere`, vec{}},
	} {
		level := roomWith(t, track+`{ model *1 `+c.keys+` }`)
		level.Family = c.family
		got := level.Placements()[0]
		if got.Angles.Sub(c.angles).Len() > 0.01 || got.Origin != (vec{0, 0, level.Entities[got.Entity].Float("height")}) {
			t.Errorf("%s: got %+v, want the angles %v", c.keys, got, c.angles)
		}
	}
}
