package emitters

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func readEntities(t *testing.T, family world.Family, text string) ([]Emitter, []string) {
	t.Helper()
	entities, err := world.ParseEntities(text)
	if err != nil {
		t.Fatal(err)
	}
	return Read(&mesh.Mesh{Level: &world.Level{Family: family, Entities: entities}})
}

func TestConventions(t *testing.T) {
	const target = `{"targetname" "t" "origin" "0 0 0"}`
	// Each light is 100 units above the origin. A point 75 aside is 125 away, at a cosine of 0.8.
	for _, c := range []struct {
		name         string
		family       world.Family
		world, light string
		below, aside float32 // the red light in bytes
	}{
		{"default", world.Quake2, ``, ``, 200, 175 * 0.8},
		{"hue", world.Quake2, ``, `"light" "200" "_color" "0.25 0.5 0"`, 50, 75 * 0.4},
		{"spot", world.Quake2, ``, `"target" "t"`, 200, 0},
		{"wide spot", world.Quake2, ``, `"target" "t" "_cone" "40"`, 200, 175 * 0.8},
		{"arghrad aim", world.Quake2, ``, `"_spotangle" "0 -36.87" "_cone" "30"`, 0, 175 * 0.8},
		{"arghrad fade", world.Quake2, ``, `"_fade" "2"`, 100, 50 * 0.8},
		{"arghrad inverse", world.Quake2, ``, `"_falloff" "1" "light" "10800"`, 100, 10800 / 133.0 * 0.8},
		{"arghrad sun", world.Quake2, `"_sun" "t" "_sun_light" "90"`, `"target" "t"`, 90, 90},
		{"ericw in Quake 2", world.Quake2, `"_bounce" "1"`, `"wait" "2"`, 100, 50 * 0.8},
		{"Quake", world.Quake1, ``, ``, 100, 87.5 * 0.9},
		{"delay 3", world.Quake1, `"_range" "1"`, `"delay" "3" "_anglescale" "1" "_color" "51 255 0"`, 60, 48},
		{"delay 5", world.Quake1, ``, `"delay" "5"`, 150 * 128 * 128 / (228.0 * 228), 150 * 128 * 128 / (253.0 * 253) * 0.9},
		{"mangle", world.Quake1, ``, `"mangle" "0 -90 0" "angle" "60"`, 100, 0},
		{"sunlight", world.Quake1, `"_sunlight" "200" "_sun_mangle" "0 -30 0"`, `"_nostaticlight" "1"`, 75, 75},
		{"environment", world.HalfLife, ``, `"classname" "light_environment" "_light" "255 9 9 255" "pitch" "-90"`, 127.5, 127.5},
		{"Quake 3", world.Quake3, ``, ``, 300 * 7500 / 10256.0, 300 * 7500 / 15881.0 * 0.8},
	} {
		text := fmt.Sprintf(`{"classname" "worldspawn" %s} {"classname" "light" "origin" "0 0 100" %s} %s`, c.world, c.light, target)
		list, warnings := readEntities(t, c.family, text)
		if len(list) != 1 || len(warnings) > 0 {
			t.Errorf("%s: %d emitters, warnings %q", c.name, len(list), warnings)
			continue
		}
		red := func(x float32) float32 { return 255 * list[0].At(mgl32.Vec3{x, 0, 0}, mgl32.Vec3{0, 0, 1})[0] }
		if !near(red(0), c.below, 0.5) || !near(red(75), c.aside, 0.5) {
			t.Errorf("%s: %.1f and %.1f, want %.1f and %.1f", c.name, red(0), red(75), c.below, c.aside)
		}
		if back := list[0].At(mgl32.Vec3{}, mgl32.Vec3{0, 0, -1}); back != (mgl32.Vec3{}) {
			t.Errorf("%s: %v on a surface that faces away", c.name, back)
		}
	}
}

func TestDamagedKeyIsOneWarning(t *testing.T) {
	for _, pair := range []string{`"light" "bright"`, `"light" "NaN"`, `"light" "1e30"`, `"_color" "1 x"`, `"style" "300"`, `"origin" "1"`} {
		list, warnings := readEntities(t, world.Quake2, worldspawn+strings.Repeat(`{"classname" "light" `+pair+`}`, 3))
		if key := strings.Fields(pair)[0]; len(list) != 3 || len(warnings) != 1 || !strings.Contains(warnings[0], key+" of entity 1") {
			t.Errorf("%s: %d emitters, warnings %q", pair, len(list), warnings)
		}
	}
}

func TestAnyKeysGiveFiniteLight(t *testing.T) {
	names := strings.Fields(`light _light origin target wait delay angle mangle _cone _cone2 _fade _falloff _distance _focus
		_color _spotvector _spotpoint _deviance _softangle _sun radius spawnflags _anglescale scale`)
	values := []string{"0", "1", "2", "5", "-1", "1e-30", "9999999", "0 0 0", "1 1 1", "-5 0 9 1", "t", ""}
	r := random(1)
	pick := func(list []string) string { return list[int(r.next()*float32(len(list)))] }
	for round := range 2000 {
		text := worldspawn + `{"targetname" "t"} {"classname" "light"`
		for range 6 {
			text += fmt.Sprintf(" %q %q", pick(names), pick(values))
		}
		list, _ := readEntities(t, world.Family(round%4), text+"}")
		for _, e := range list {
			for _, point := range []mgl32.Vec3{e.Position, {0, 0, -1}} {
				if light := vecOf(e.At(point, mgl32.Vec3{0, 0, 1})).mean(); !(light >= 0 && light < math.MaxFloat32) {
					t.Fatalf("%s gives %v", text, light)
				}
			}
		}
	}
}

func TestEmittingFace(t *testing.T) {
	m := rooms(t, worldspawn, false, func(_, _ vec) vec { return vec{} })
	m.Level.Surfaces = append(m.Level.Surfaces, world.Surface{Texture: "lamp", Flags: world.SurfaceLight, Value: 100})
	m.Level.Faces[ceilingFace].Surface = 1
	list, _ := Read(m)
	var got float32
	for _, e := range list {
		got += 255 * e.At(mgl32.Vec3{192, 192, 0}, mgl32.Vec3{0, 0, 1})[0]
	}
	// A square that is twice as wide as it is far has a form factor of 0.554.
	if want := float32(100 * 0.5 * 0.4 * math.Pi * 0.554); len(list) != 36 || !near(got, want, want/20) {
		t.Errorf("%d patches give %.1f, want 36 and %.1f", len(list), got, want)
	}
}

func worldLightRecord(version int) []byte {
	record, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 100, 10000, 0, 0, 0, 0, -1})
	record = append(record, make([]byte, 12*version)...)
	record, _ = binary.Append(record, binary.LittleEndian, []int32{7, 2, 33})
	record, _ = binary.Append(record, binary.LittleEndian, []float32{0.9, 0.8, 1, 0, 0, 0, 1, 0, 0, 0})
	return record
}

func TestWorldLights(t *testing.T) {
	for version := range 2 {
		var f faults
		list := decodeWorldLights(worldLightRecord(version), version, &f)
		if len(list) != 1 || list[0].Kind != Spot || list[0].Style != 33 || list[0].Cone != [2]float32{0.8, 0.9} {
			t.Fatalf("version %d: %+v, %q", version, list, f.warnings)
		}
		// Linear light of 1 is stored as a half.
		if got := list[0].At(mgl32.Vec3{}, mgl32.Vec3{0, 0, 1})[0]; !near(got, 0.5, 0.05) {
			t.Errorf("version %d: %v below it", version, got)
		}
		if list := decodeWorldLights(worldLightRecord(version)[1:], version, &f); list != nil || len(f.warnings) != 1 {
			t.Errorf("version %d cut short: %+v, %q", version, list, f.warnings)
		}
	}
}

func FuzzWorldLights(f *testing.F) {
	for version := range 2 {
		f.Add(worldLightRecord(version), version == 1)
		f.Add([]byte(strings.Repeat("\xff", 88+12*version)), version == 1)
	}
	f.Fuzz(func(t *testing.T, lump []byte, newer bool) {
		version := 0
		if newer {
			version = 1
		}
		for _, e := range decodeWorldLights(lump, version, new(faults)) {
			if light := vecOf(e.At(mgl32.Vec3{}, mgl32.Vec3{0, 0, 1})).mean(); !(light >= 0 && light < math.MaxFloat32) {
				t.Fatalf("%+v gives %v", e, light)
			}
		}
	})
}
