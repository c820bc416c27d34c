package client_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }

func TestEntitiesMoveBetweenSnapshots(t *testing.T) {
	f := newFilm(protocol.ClassicTick)
	e := thing(5, rocketIndex, 100)
	e.Angles = mgl32.Vec3{45, 180 - 22.5, 45}
	f.shoot(e)
	e.Origin[0], e.Angles[1], e.Frame = 200, -180+22.5, 1
	f.shoot(e)
	e.Origin[0], e.Event = 400, sim.EventOtherTeleport
	f.shoot(e)
	e.Origin[0], e.Event = 1000, sim.EventNone
	f.shoot(e)
	s := f.play(t)

	got := s.sceneAt(25 * ms).Entities[0]
	if yaw := math.Mod(float64(got.Angles[1])+360, 360); got.Origin[0] != 125 || !near(float32(yaw), 168.75) {
		t.Errorf("a quarter of the way, it is at %v turned %v", got.Origin, got.Angles)
	}
	if got.Frame != 1 || got.OldFrame != 0 || got.Back != 0.75 {
		t.Errorf("its pose is frame %d, %v back to %d", got.Frame, got.Back, got.OldFrame)
	}
	if got.Angles[0] != 45 || got.Angles[2] != -45 {
		t.Errorf("as a view's, its angles are %v", got.Angles)
	}
	for at, want := range map[time.Duration]float32{110 * ms: 400, 210 * ms: 1000} {
		if x := s.sceneAt(at).Entities[0].Origin[0]; x != want {
			t.Errorf("a teleport to %v is smeared: at %v it is at %v", want, at, x)
		}
	}
}

func TestAnimationKeepsTenFramesASecondAtAnyTick(t *testing.T) {
	for _, tick := range []time.Duration{100 * ms, 50 * ms, 25 * ms} {
		f := newFilm(tick)
		f.PlayerState.GunModel = gunIndex
		for at := time.Duration(0); at <= time.Second; at += tick {
			beats := (at + 100*ms - tick) / (100 * ms)
			monster := thing(5, rocketIndex, 10*float32(beats))
			monster.Frame, monster.Render, f.PlayerState.GunFrame = uint16(beats), sim.RenderFrameLerp, uint16(beats)
			f.shoot(monster)
		}
		s := f.play(t)
		for at := 210 * ms; at < 900*ms; at += 37 * ms {
			entities, want := s.sceneAt(at).Entities, float32(at)/float32(100*ms)
			for _, e := range entities {
				if pose := float32(e.Frame) + e.Back*float32(e.OldFrame-e.Frame); !near(pose, want) {
					t.Fatalf("tick %v: at %v, %s has pose %v", tick, at, e.Model.Name, pose)
				}
			}
			if len(entities) != 2 || !near(entities[0].Origin[0], 10*want) {
				t.Fatalf("tick %v: at %v the monster is at %v", tick, at, entities[0].Origin)
			}
		}
	}
}

func TestCrouchTakesABeatOnAFastServer(t *testing.T) {
	f := newFilm(25 * ms)
	f.shoot()
	f.PlayerState.ViewOffset[2] = -2
	for range 8 {
		f.shoot()
	}
	s := f.play(t)
	top := s.sceneAt(0).View.Origin[2]
	for at, want := range map[time.Duration]float32{10 * ms: 2.4, 50 * ms: 12, 100 * ms: 24, 200 * ms: 24} {
		if drop := top - s.sceneAt(at).View.Origin[2]; !near(drop, want) {
			t.Errorf("after %v the eye has dropped %v, want %v", at, drop, want)
		}
	}
}

func sceneWith(t *testing.T, change func(*movie, *sim.EntityState)) *renderer.Scene {
	f, e := newFilm(protocol.ClassicTick), thing(5, rocketIndex, 100)
	change(f, &e)
	f.shoot(e)
	return f.play(t).Scene()
}

func TestEntityFlags(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*movie, *sim.EntityState)
		check  func(*renderer.Scene) bool
	}{
		"quad": {
			func(_ *movie, e *sim.EntityState) { e.Effects = sim.EffectQuad },
			func(s *renderer.Scene) bool {
				body, shell := s.Entities[0], s.Entities[1]
				return body.Alpha == 1 && shell.Flags&renderer.Shell != 0 && shell.Light == mgl32.Vec3{0, 0, 1} && shell.Alpha == 0.3
			},
		},
		"disguise": {
			func(_ *movie, e *sim.EntityState) { e.Models[0], e.Render = sim.PlayerModel, sim.RenderDisguise },
			func(s *renderer.Scene) bool { return strings.Contains(s.Entities[0].Skin.Name, "male/disguise") },
		},
		"translucent": {
			func(_ *movie, e *sim.EntityState) { e.Render = sim.RenderTranslucent },
			func(s *renderer.Scene) bool { return s.Entities[0].Alpha == 0.7 },
		},
		"infrared": {
			func(f *movie, e *sim.EntityState) {
				e.Render, f.PlayerState.ViewFlags = sim.RenderInfraredVisible, sim.ViewInfrared
			},
			func(s *renderer.Scene) bool { return s.Entities[0].Light == mgl32.Vec3{1, 0, 0} },
		},
		"spinning item": {
			func(_ *movie, e *sim.EntityState) { e.Effects, e.Angles = sim.EffectRotate, mgl32.Vec3{45, 0, 0} },
			func(s *renderer.Scene) bool {
				return s.Entities[0].Angles[0] == 0 && near(s.Entities[0].Angles[1], 5010-13*360)
			},
		},
		"beam": {
			func(_ *movie, e *sim.EntityState) {
				e.Render, e.Frame, e.Skin, e.OldOrigin = sim.RenderBeam, 4, 0xf2f2f2f2, mgl32.Vec3{900, 0, 0}
			},
			func(s *renderer.Scene) bool {
				b := s.Beams[0]
				return len(s.Entities) == 0 && b.End[0] == 900 && b.Width == 4 && b.Color.R == 255 && b.Color.G == 0
			},
		},
		"player with a skin that is absent": {
			func(f *movie, e *sim.EntityState) {
				f.config(protocol.PlayerConfig(4), `Ann\robot/chrome`)
				e.Models, e.Skin = [4]sim.ModelIndex{sim.PlayerModel, sim.PlayerModel}, 4|9<<8
			},
			func(s *renderer.Scene) bool {
				return strings.Contains(s.Entities[0].Skin.Name, "male/grunt") && strings.Contains(s.Entities[1].Model.Name, "male/weapon")
			},
		},
		"the viewer's own body": {
			func(_ *movie, e *sim.EntityState) { e.Number, e.Effects = 1, sim.EffectRedFlag },
			func(s *renderer.Scene) bool { return len(s.Entities) == 0 && len(s.Lights) == 1 },
		},
		"monster without a model": {
			func(_ *movie, e *sim.EntityState) { e.Models[0], e.Solid = monsterIndex, 4|3<<5|15<<10 },
			func(s *renderer.Scene) bool { return s.Entities[0].Scale == 2 && s.Entities[0].Origin[2] == 64 },
		},
		"light styles, tint and water": {
			func(f *movie, _ *sim.EntityState) {
				f.config(protocol.LightConfig(3), "ay")
				f.PlayerState.Tint, f.PlayerState.ViewFlags = mgl32.Vec4{1, 0, 0, 1}, sim.ViewUnderwater
			},
			func(s *renderer.Scene) bool {
				return s.Styles[3] == 2 && s.Styles[4] == 1 && s.Tint == mgl32.Vec4{1, 0, 0, 1} && s.View.Underwater
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if s := sceneWith(t, c.change); !c.check(s) {
				t.Errorf("entities %+v, beams %+v, lights %+v", s.Entities, s.Beams, s.Lights)
			}
		})
	}
}

func TestMissingFilesAreOneWarningEach(t *testing.T) {
	f := newFilm(protocol.ClassicTick)
	f.config(protocol.SoundConfig(1), "absent.wav")
	f.config(protocol.ConfigStatusBar, "picn absent")
	for range 5 {
		f.shoot(thing(5, monsterIndex, 0))
		f.say(&protocol.Sound{Index: 1, Volume: 1})
	}
	s := f.play(t)
	s.playOut(30 * ms)
	s.exec("r_look classic; seek 0")
	s.playOut(30 * ms)
	for _, file := range []string{monsterModel, "sound/absent.wav", "pics/absent"} {
		if n := strings.Count(strings.Join(s.warnings, "\n"), file); n != 1 || len(s.warnings) != 3 {
			t.Errorf("%s is named %d times in %q", file, n, s.warnings)
		}
	}
}

func TestStatusBarThatComesInPieces(t *testing.T) {
	bar := strings.Repeat(" ", 50) + `xl 0 string "first and second"`
	scene := sceneWith(t, func(f *movie, _ *sim.EntityState) {
		f.config(protocol.ConfigStatusBar, bar[:64])
		f.config(protocol.ConfigStatusBar+1, bar[64:])
	})
	if got := text(scene); got != "firstandsecond" {
		t.Errorf("the HUD reads %q", got)
	}
}

func TestFieldOfViewWidensWithTheScreen(t *testing.T) {
	s := busyFilm(2).play(t)
	for _, c := range []struct{ width, height, fov float32 }{{640, 480, 90}, {1920, 1080, 106.26}, {1280, 1024, 90}, {0, 0, 90}} {
		s.handle(event.Event{Kind: event.Resize, X: c.width, Y: c.height})
		if view := s.Scene().View; !near(view.FOV, c.fov) || view.WeaponFOV != view.FOV {
			t.Errorf("%vx%v has %+v, want %v", c.width, c.height, view, c.fov)
		}
	}
	s.SetCamera(&client.Camera{Origin: mgl32.Vec3{1, 2, 3}, FOV: 70})
	scene := s.Scene()
	hasGun := slices.ContainsFunc(scene.Entities, func(e renderer.Entity) bool { return e.Flags&renderer.ViewWeapon != 0 })
	if scene.View.Origin != (mgl32.Vec3{1, 2, 3}) || scene.View.FOV != 70 || hasGun || len(scene.Overlay) > 0 {
		t.Errorf("a camera sees %+v, %d quads, gun %v", scene.View, len(scene.Overlay), hasGun)
	}
}

func TestOnlyTheModernLookHasCasings(t *testing.T) {
	for look, want := range map[string]bool{"classic": false, "modern": true} {
		s := busyFilm(20).play(t)
		s.exec("r_look " + look)
		isCasing := func(e renderer.Entity) bool { return strings.Contains(e.Model.Name, "casing") }
		if got := slices.ContainsFunc(s.sceneAt(time.Second).Entities, isCasing); got != want {
			t.Errorf("%s: casings %v", look, got)
		}
	}
}

func TestVariablesSetEverySetting(t *testing.T) {
	s := newTestClient(t, filmFiles())
	if got, want := s.Settings(), (renderer.Settings{Path: renderer.AutoPath, Scale: 1, Gamma: 1}); got != want {
		t.Errorf("the defaults are %+v", got)
	}
	s.exec(`r_path sorted; r_look CLASSIC; r_filter nearest; r_anisotropic 99; r_msaa_samples 4; r_scale 0.5; r_gamma 1.5
		r_vsync 3; r_shadows 1; r_wireframe 1; r_lightmap 1; r_lockpvs 1; r_speeds 1`)
	want := renderer.Settings{
		Path: "sorted", Look: renderer.Classic, Filter: renderer.Nearest, Anisotropy: 16, Samples: 4, Scale: 0.5, Gamma: 1.5,
		Present: renderer.Mailbox, Shadows: true, Wireframe: true, LightmapOnly: true, LockPVS: true, TimePasses: true,
	}
	if got := s.Settings(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	s.exec("r_look shiny")
	if s.Settings().Look != renderer.Modern || !strings.Contains(s.printed.String(), "modern, classic") {
		t.Errorf("an unknown look gives %v and prints %q", s.Settings().Look, s.printed.String())
	}
}

func TestSoundsComeFromTheirSide(t *testing.T) {
	for side, y := range []float32{60, -60} {
		f := newFilm(protocol.ClassicTick)
		f.config(protocol.SoundConfig(1), "weapons/rocklx1a.wav")
		source := thing(5, rocketIndex, 0)
		source.Origin = mgl32.Vec3{0, y, 22}
		f.shoot(source)
		f.shoot(source)
		f.say(&protocol.Sound{Index: 1, Entity: 5, Volume: 1, Attenuation: protocol.AttenuationNormal})
		f.shoot(source)
		s, samples := f.play(t), make([]float32, 8192)
		s.frame(0)
		s.frame(50 * ms)
		s.Mix(samples)
		var energy [2]float32
		for i, sample := range samples {
			energy[i&1] += sample * sample
		}
		if energy[side] < 1 || energy[1-side] > energy[side]/1000 {
			t.Errorf("from y = %v, the ears get %v", y, energy)
		}
	}
}

func TestLoadingScreenShowsProgress(t *testing.T) {
	var screens []string
	f := newFilm(protocol.ClassicTick)
	f.config(protocol.ConfigLevelName, "Outer Base")
	f.shoot()
	player := client.New(client.Config{
		Console: console.New(nil), Files: filmFiles(), Redraw: func(scene *renderer.Scene) { screens = append(screens, text(scene)) },
	})
	for range 2 { // the second time, the level is still loaded
		if err := player.PlayDemo("film.dm2", f.bytes()); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"OuterBaseLoadinglevel", "OuterBaseLoadingtextures", "OuterBaseLoadingmodelsandsounds", "OuterBaseLoadingplayers"}
	if !slices.Equal(screens, want) {
		t.Errorf("the screens read %q", screens)
	}
}

func TestFrameRateCountsFramesNotClockEvents(t *testing.T) {
	s := busyFilm(30).play(t)
	s.exec("cl_showfps 1; r_speeds 1")
	for range 50 {
		s.frame(15 * ms)
		s.frame(25 * ms)
		s.SetStats(renderer.Stats{Path: "sorted", Draws: 17})
	}
	for _, want := range []string{"25fps", "frame40.00ms", "draws17"} {
		if got := text(s.Scene()); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
