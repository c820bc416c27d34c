package emitters

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestFitFindsStrengthAndColor(t *testing.T) {
	m := litRooms(t)
	l := Load(m, "")
	if len(l.Emitters) != 1 {
		t.Fatalf("%d emitters", len(l.Emitters))
	}
	want := vec{0.5, 0.4, 0.2}.scale(320.0 / 255)
	if got := vecOf(l.Emitters[0].Color); got.sub(want).length() > 0.02 || l.Reflectivity[0] != (mgl32.Vec3{}) || l.Explained < 0.95 {
		t.Errorf("colour %v, want %v; reflectivity %v, explained %v", got, want, l.Reflectivity[0], l.Explained)
	}
	for face := range int32(2 * facesInRoom) {
		if lit := len(l.FaceLights(face)) > 0; lit != (face < facesInRoom) {
			t.Errorf("face %d has lights %v", face, l.FaceLights(face))
		}
	}
	// The floor at (96, 192) sees the light along (204, 0, 120).
	at := m.Faces[floorFace].Light.Min
	texel := l.Directions[0].RGBAAt(at.X+7, at.Y+13)
	direction := vec{float32(texel.R), float32(texel.G), float32(texel.B)}.sub(grey(127.5)).unit()
	if direction.dot(vec{204, 0, 120}.unit()) < 0.99 || texel.A < 200 {
		t.Errorf("direction %v, alpha %d", direction, texel.A)
	}
}

func TestFitChoosesTheDialect(t *testing.T) {
	// To qrad3 a light's "wait" means nothing.
	m := rooms(t, worldspawn+`{"classname" "light" "origin" "192 192 96" "light" "150" "wait" "0.5"}`, false, bulb(vec{192, 192, 96}, 300, grey(0.5)))
	if l := Load(m, ""); len(l.Emitters) != 1 || l.Emitters[0].Reach != 300 || l.Emitters[0].Wrap != 0 {
		t.Errorf("%+v", l.Emitters)
	}
}

func TestResidualMakesUpForStrippedLights(t *testing.T) {
	m := litRooms(t)
	m.Level.Entities = m.Level.Entities[:1]
	l := Load(m, "")
	if _, with := check(t, "stripped", m, l); len(l.Emitters) > 0 || l.Explained != 0 || with.psnr < 38 {
		t.Errorf("%d emitters, %v explained, %.1f dB", len(l.Emitters), l.Explained, with.psnr)
	}
	if dark := m.Faces[facesInRoom+floorFace].Light.Min; l.Residual[0].RGBAAt(dark.X+1, dark.Y+13).R > 0 {
		t.Error("light leaks under the wall")
	}
}

func TestLightThatWasNeverBakedIsDropped(t *testing.T) {
	m := rooms(t, oneLight+`{"classname" "light" "origin" "600 192 96"}`, false, bulb(vec{300, 192, 120}, 320, grey(0.5)))
	for _, e := range Load(m, "").Emitters {
		if light := e.At(mgl32.Vec3{600, 192, 0}, mgl32.Vec3{0, 0, 1})[0]; e.Position[0] > roomSide && light > 0.01 {
			t.Errorf("a black room gets %v", light)
		}
	}
}

func TestUndeclaredSunIsFound(t *testing.T) {
	toward := vec{0.5, -0.3, 0.8}.unit()
	m := rooms(t, worldspawn, true, func(p, normal vec) vec {
		exit := p.along(toward, (roomHeight-p.z)/toward.z)
		if exit.x > roomSide || exit.y < 0 {
			return vec{}
		}
		return grey(0.6 * max(toward.dot(normal), 0))
	})
	l := Load(m, "")
	i := slices.IndexFunc(l.Emitters, func(e Emitter) bool { return e.Kind == Sun })
	if i < 0 {
		t.Fatal("no sun")
	}
	if sun := l.Emitters[i]; -vecOf(sun.Direction).dot(toward) < 0.998 || !near(sun.power(), 0.6, 0.06) {
		t.Errorf("%+v, want it toward %v", sun, toward)
	}
}

func TestCeiling(t *testing.T) {
	bright := bulb(vec{300, 192, 120}, 320, vec{2, 1, 1})
	l := Load(rooms(t, oneLight, false, func(p, normal vec) vec { return bright(p, normal).limited(196.0 / 255) }), "")
	if l.Ceiling != 196.0/255 || !near(l.Emitters[0].Color[0], 2*320.0/255, 0.15) {
		t.Errorf("ceiling %v, colour %v", 255*l.Ceiling, l.Emitters[0].Color)
	}
	if ceiling := ceilingOf(litRooms(t)); ceiling != 1 {
		t.Errorf("a dim level has a ceiling of %v", ceiling)
	}
}

func TestLampStandsForItsPatches(t *testing.T) {
	m := rooms(t, worldspawn, false, func(_, _ vec) vec { return vec{} })
	m.Level.Surfaces = append(m.Level.Surfaces, world.Surface{Texture: "lamp", Flags: world.SurfaceLight, Value: 100})
	m.Level.Faces[ceilingFace].Surface = 1
	patches, _ := Read(m)
	lamps, _ := newScene(m).mergeLamps(patches)
	sum := func(list []Emitter) (light float32) {
		for _, e := range list {
			light += e.At(mgl32.Vec3{150, 200, 24}, mgl32.Vec3{0, 0, 1})[0]
		}
		return light
	}
	if len(lamps) > len(patches)/4 || !near(sum(lamps)/sum(patches), 1, 0.2) {
		t.Errorf("%d lamps give %v, and %d patches %v", len(lamps), sum(lamps), len(patches), sum(patches))
	}
}

func TestKeyLights(t *testing.T) {
	m := rooms(t, worldspawn+`{"classname" "light" "origin" "340 192 120"} {"classname" "light" "origin" "44 192 120" "style" "32"}`,
		false, bulb(vec{340, 192, 120}, 300, grey(1)))
	l, out := Load(m, ""), make([]KeyLight, 1)
	styles := [256]float32{0: 1, 32: 1}
	shares := func(x float32) (byStyle [33]float32) {
		for _, key := range l.KeyLights(mgl32.Vec3{x, 192, 40}, &styles, out) {
			byStyle[l.Lamps[key.Lamp].Style] = key.Share
		}
		return byStyle
	}
	if west, east := shares(30), shares(370); west[32] < 0.8 || east[0] < 0.8 {
		t.Errorf("under the lamps: %v and %v", west[32], east[0])
	}
	for x := float32(16); x < roomSide-16; x += 0.25 {
		if a, b := shares(x), shares(x+0.25); !near(a[0], b[0], 0.02) || !near(a[32], b[32], 0.02) {
			t.Fatalf("at %v shares jump from %v and %v to %v and %v", x, a[0], a[32], b[0], b[32])
		}
	}
	for ; styles[32] > 0; styles[32] -= 1.0 / 512 {
		before := shares(130)
		styles[32] -= 1.0 / 512
		if after := shares(130); !near(before[0], after[0], 0.03) || !near(before[32], after[32], 0.03) {
			t.Fatalf("shares jump as the style falls to %v", styles[32])
		}
	}
	if got := shares(130); got[0] < 0.8 {
		t.Errorf("with the nearer lamp off, the other has %v", got[0])
	}
	if got := shares(roomSide + wallWidth + 1); got[0] > 0 {
		t.Errorf("%v leaks through the wall", got[0])
	}
	if got := l.Candidates(mgl32.Vec3{192, 192, 40}); len(got) != 2 || len(l.Candidates(mgl32.Vec3{700, 192, 40})) > 0 {
		t.Errorf("candidates: %v", got)
	}
	if allocations := testing.AllocsPerRun(10, func() {
		shares(130)
		l.Candidates(mgl32.Vec3{1e9, 0, -1e9})
		l.FaceLights(-1)
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestShortlistKeepsTheNearest(t *testing.T) {
	var list []Emitter
	for _, x := range []float32{3000, 100, 2000, 1500} {
		e := pointLight(vec{x: x}, grey(1), 300, 0)
		e.fadeInversely(2, 128)
		list = append(list, e)
	}
	if sets := newScene(litRooms(t)).shortlists(list, 2); sets[0][0] != 0b1010 {
		t.Errorf("kept %04b", sets[0][0])
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	m := rooms(t, oneLight, true, bulb(vec{300, 192, 120}, 320, grey(0.5)))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := Load(m, "")
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(one, Load(m, "")) {
		t.Error("the results differ")
	}
}

func TestLevelWithNothing(t *testing.T) {
	l := Load(&mesh.Mesh{Level: &world.Level{}}, t.TempDir())
	if len(l.Emitters)+len(l.Warnings)+len(l.Candidates(mgl32.Vec3{}))+len(l.KeyLights(mgl32.Vec3{}, nil, make([]KeyLight, 2))) > 0 {
		t.Errorf("%+v", l)
	}
}

func TestArena(t *testing.T) {
	m := arenaMesh(t)
	l := Load(m, "")
	if _, with := check(t, "arena", m, l); l.Explained < 0.7 || with.psnr < 26 || len(l.Warnings) > 0 {
		t.Errorf("%v explained, %.1f dB, warnings %q", l.Explained, with.psnr, l.Warnings)
	}
	for _, kind := range []Kind{Point, Area, Sun} {
		if !slices.ContainsFunc(l.Emitters, func(e Emitter) bool { return e.Kind == kind }) {
			t.Errorf("no emitter of kind %d", kind)
		}
	}
	for _, entity := range m.Level.Entities {
		at := entity.Vec3("origin")
		if entity.Get("classname") == "info_player_deathmatch" && (len(l.KeyLights(at, nil, make([]KeyLight, 3))) == 0 || len(l.Candidates(at)) == 0) {
			t.Errorf("nothing lights a player at %v", at)
		}
	}
	if got := listedShare(m, l); got < 0.97 {
		t.Errorf("the faces' lists hold %.3f of the direct light", got)
	}
}

// listedShare compares the light of the faces' lists with that of all emitters.
func listedShare(m *mesh.Mesh, l *Lighting) float32 {
	rays := shadowRays{scene: newScene(m)}
	var listed, all float32
	for i := 0; i < len(rays.sites); i += len(rays.sites) / 400 {
		at := rays.sites[i]
		for number := range l.Emitters {
			e := &l.Emitters[number]
			light := at.area * min(e.power()*e.onSurface(at.position, at.normal), 1)
			if light == 0 || !rays.sees(at.position.along(at.normal, lift), e) {
				continue
			}
			all += light
			if slices.ContainsFunc(l.FaceLights(at.face), func(c Candidate) bool { return int(c.Emitter) == number }) {
				listed += light
			}
		}
	}
	return listed / all
}
