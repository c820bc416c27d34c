//go:build cgo

package vk_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/engine/swarm"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// openStrictly has newer validation layers follow what shaders read and write, and lavapipe fill new memory with rubbish, as a GPU may.
func openStrictly(t *testing.T, width, height int, settings renderer.Settings) *vk.Renderer {
	t.Helper()
	t.Setenv("VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "true")
	t.Setenv("LVP_POISON_MEMORY", "true")
	return open(t, width, height, settings)
}

// drivenPaths lists those of the device's paths that cull against a depth pyramid.
func drivenPaths(r *vk.Renderer) []renderer.Path {
	return slices.DeleteFunc(r.RunnablePaths(), func(path renderer.Path) bool { return path != "gpu" && path != "meshlet" })
}

// agreeWithClassic draws scenes one after another, so that each is culled by the depths of the last.
func agreeWithClassic(t *testing.T, r *vk.Renderer, settings renderer.Settings, scenes ...*renderer.Scene) {
	t.Helper()
	var baseline []*image.NRGBA
	for _, settings.Path = range append([]renderer.Path{"classic"}, drivenPaths(r)...) {
		configure(t, r, settings)
		for i, scene := range scenes {
			drawn := picture(t, r, scene)
			if i == len(baseline) {
				baseline = append(baseline, drawn)
			} else if score := psnr(drawn, baseline[i]); score < 45 {
				keep(t, fmt.Sprint(i, settings.Path), drawn)
				keep(t, fmt.Sprint(i, "classic"), baseline[i])
				t.Errorf("scene %d: %s is %.1f dB from classic", i, settings.Path, score)
			}
		}
	}
}

// settledTriangles draws a scene until the device's count of it has come back.
func settledTriangles(t *testing.T, r *vk.Renderer, scene *renderer.Scene) int {
	t.Helper()
	var stats renderer.Stats
	for range 5 {
		var err error
		stats, err = r.Draw(scene)
		if err != nil {
			t.Fatal(err)
		}
	}
	return stats.Triangles
}

func stressScene(t *testing.T, name string, phase float32) *renderer.Scene {
	t.Helper()
	spec, err := stress.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return spec.Build().At(phase)
}

// jumps has the view turn a little, turn about, and teleport, among some places.
func jumps(scene *renderer.Scene, places []mgl32.Vec3) (scenes []*renderer.Scene) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, place := range places {
		yaw := 360 * random.Float32()
		for _, turn := range []float32{0, 4, 50, 180} {
			next := *scene
			next.View.Origin, next.View.Angles = place.Add(mgl32.Vec3{turn / 10, 0, 0}), mgl32.Vec3{30*random.Float32() - 10, yaw + turn, 0}
			scenes = append(scenes, &next)
		}
	}
	return scenes
}

func TestNothingPopsInAfterATurnOrATeleport(t *testing.T) {
	arena := sceneOf(t, builtin.FS(), "arena")
	var places []mgl32.Vec3
	for _, e := range arena.World.Level.Entities {
		if origin := e.Vec3("origin"); e.Get("classname") == "info_player_deathmatch" && len(places) < 4 {
			places = append(places, origin.Add(mgl32.Vec3{0, 0, 22}))
		}
	}
	if len(places) < 4 {
		t.Fatalf("only %d places", len(places))
	}
	r := openStrictly(t, 157, 91, classic) // so that cells overhang the edges
	agreeWithClassic(t, r, classic, jumps(arena, places)...)

	// From its streets, most of the city is hidden.
	city := jumps(stressScene(t, "geometry:20k", 0), []mgl32.Vec3{{93, 93, 40}, {-465, 279, 150}})
	agreeWithClassic(t, r, classic, city...)
	agreeWithClassic(t, r, renderer.Settings{Look: renderer.Classic, Samples: 4, Scale: 1.5}, city[:3]...)
	agreeWithClassic(t, r, renderer.Settings{Look: renderer.Enhanced, Quality: renderer.LowQuality, LightOnly: true}, city[:3]...)
}

func TestWhatADoorHidesIsCulledUntilItOpens(t *testing.T) {
	r, s := openStrictly(t, pictureSide, pictureSide, classic), newTestLevel()
	s.wall(400, mesh.Material{Texture: stripes(blue)})
	door := s.brush(100, mesh.Material{Texture: stripes(red)})
	model := plate(stripes(green))
	s.Entities = []renderer.Entity{{Model: model, Origin: mgl32.Vec3{200, 100, 0}, Light: mgl32.Vec3{1, 1, 1}, Alpha: 1, Flags: renderer.Fullbright}}
	s.Swarm = &swarm.Swarm{Crowds: []swarm.Crowd{{Model: model, Light: mgl32.Vec3{9, 9, 9}, Members: []swarm.Member{{Origin: mgl32.Vec3{200, -100, 0}}}}}}
	for _, path := range drivenPaths(r) {
		for _, samples := range []int{1, 4} {
			configure(t, r, renderer.Settings{Look: renderer.Classic, Path: path, Samples: samples})
			s.Brushes = []renderer.Brush{{Model: door, Alpha: 1}}
			if got := settledTriangles(t, r, s.Scene); got != 2 {
				t.Errorf("%s: %d triangles are drawn with the door shut, want its own 2", path, got)
			}
			s.Brushes = nil
			spots{16: green, 32: blue, 48: green}.check(t, picture(t, r, s.Scene))
			if got := settledTriangles(t, r, s.Scene); got != 6 {
				t.Errorf("%s: %d triangles are drawn with the door open, want 6", path, got)
			}
		}
	}
}

func TestAGapOfOnePixelHidesNothing(t *testing.T) {
	r, s := openStrictly(t, pictureSide, pictureSide, classic), newTestLevel()
	s.wall(400, mesh.Material{Texture: stripes(blue)})
	door := s.brush(32, mesh.Material{Texture: stripes(red)}) // at which a unit is a pixel
	for _, path := range drivenPaths(r) {
		configure(t, r, renderer.Settings{Look: renderer.Classic, Path: path})
		for gap, shift := range map[int]float32{0: -1, pictureSide - 1: 1} {
			s.Brushes = []renderer.Brush{{Model: door, Alpha: 1}}
			picture(t, r, s.Scene)
			s.Brushes[0].Origin[1] = shift
			spots{gap: blue, 32: red}.check(t, picture(t, r, s.Scene))
		}
	}
}

func TestSwarmsMoveOnTheDeviceAsOnTheCPU(t *testing.T) {
	r := openStrictly(t, 160, 90, renderer.Settings{})
	scene, spray := stressScene(t, "models:60", 0.13), stressScene(t, "particles:1001", 0).Swarm.(*swarm.Swarm).Sprays[0]
	spray.Size = 8
	both, twoParts := *scene.Swarm.(*swarm.Swarm), plate(stripes(red, color.NRGBA{}), stripes(green))
	twoParts.Meshes = append(twoParts.Meshes, plate(stripes(blue)).Meshes...)
	twoParts.Meshes[0].Indices, twoParts.Meshes[1].Indices = twoParts.Meshes[0].Indices[:3], twoParts.Meshes[1].Indices[3:]
	both.Sprays = []swarm.Spray{{}, spray}
	both.Crowds = append(both.Crowds, swarm.Crowd{}, swarm.Crowd{Model: twoParts}, swarm.Crowd{Model: &asset.Model{}, Members: make([]swarm.Member, 1)},
		swarm.Crowd{Model: twoParts, Light: mgl32.Vec3{1, 1, 1}, Loops: 3, Turns: -1, Members: both.Crowds[0].Members})
	scene.Swarm, scene.View.FOV = &both, 50

	later, lit := *scene, *scene
	later.Time += 17300 * time.Millisecond
	lit.Lights = []renderer.Light{{Origin: mgl32.Vec3{0, 0, 200}, Radius: 900, Color: mgl32.Vec3{0.3, -0.2, 0}}}
	agreeWithClassic(t, r, renderer.Settings{}, scene, &later, &lit)
	if score := psnr(picture(t, r, scene), picture(t, r, &later)); score > 35 {
		t.Errorf("the swarm hardly moved: %.1f dB", score)
	}
}

func TestMoreEntitiesThanTheDeviceCullsAreStillDrawn(t *testing.T) {
	r, s := openStrictly(t, pictureSide, pictureSide, classic), newTestLevel()
	s.wall(400, mesh.Material{Texture: stripes(blue)})
	model := plate(stripes(green), stripes(red))
	for i := range 5000 {
		skin := int32(min(i/4000, 1))
		s.Entities = append(s.Entities, renderer.Entity{
			Model: model, SkinIndex: skin, Origin: mgl32.Vec3{200, 100 - 200*float32(skin), 0}, Light: mgl32.Vec3{1, 1, 1}, Alpha: 1, Flags: renderer.Fullbright,
		})
	}
	configure(t, r, renderer.Settings{Look: renderer.Classic, Path: "gpu"})
	spots{16: green, 32: blue, 48: red}.check(t, picture(t, r, s.Scene))
}

func TestLesserDevicesDrawTheSamePicture(t *testing.T) {
	city := stressScene(t, "geometry:20k", 0.3)
	city.Lights = []renderer.Light{{Origin: mgl32.Vec3{0, 0, 200}, Radius: 900, Color: mgl32.Vec3{0.3, 0, 0}}}
	// Textures of odd sizes have arrays of their own.
	city.World.Materials[0].Texture, city.World.Materials[1].Texture = stripes(red, green, blue), stripes(red, green, blue, white, black)
	draws := map[string]int{}
	for name, lower := range map[string]func(*gpu.Limits){
		"itself":      func(*gpu.Limits) {},
		"no features": func(l *gpu.Limits) { l.CountedDraws, l.IndexedImages = 0, 0 },
		// The indices no longer fit, so each face needs its own draw.
		"small buffers": func(l *gpu.Limits) { l.StorageRange, l.CountedDraws = 200_000, min(l.CountedDraws, 100) },
	} {
		r := openStrictly(t, 160, 90, renderer.Settings{Path: "classic"})
		want := picture(t, r, city)
		lower(r.Limits())
		if name == "small buffers" && r.Limits().CountedDraws == 0 {
			continue
		}
		configure(t, r, renderer.Settings{Path: "gpu"})
		if score := min(psnr(picture(t, r, city), want), psnr(picture(t, r, city), want)); score < 45 {
			t.Errorf("%s: %.1f dB", name, score)
		}
		stats, _ := r.Draw(city)
		draws[name] = stats.Draws
		if name == "itself" && r.Limits().IndexedImages > 0 && stats.Draws != 2 {
			t.Errorf("bindless textures take %d draws, want one in each phase", stats.Draws)
		}
	}
	if counted, ran := draws["small buffers"]; draws["no features"] != 6 || ran && counted <= draws["itself"] {
		t.Errorf("the draws are %v", draws)
	}
}

func TestStatisticsAreCountedOnEveryPath(t *testing.T) {
	r, s := openStrictly(t, pictureSide, pictureSide, classic), newTestLevel()
	if !r.Limits().Statistics {
		t.Skip("the device has no pipeline statistics")
	}
	s.wall(400, mesh.Material{Texture: stripes(blue)})
	for _, path := range drivenPaths(r) {
		configure(t, r, renderer.Settings{Path: path, TimePasses: true})
		picture(t, r, s.Scene)
		if work := r.Usage().Work; work.Fragments < pictureSide*pictureSide || work.Compute == 0 || (work.Vertices == 0) != (path == "meshlet") {
			t.Errorf("%s: %+v", path, work)
		}
	}
}

func TestTheWorldCastsTheSameShadowsFromRuns(t *testing.T) {
	settings, towers := enhancedWith(renderer.EffectShadows), stressScene(t, "rays:1k", 0.3)
	towers.Entities = nil
	towers.Lights = []renderer.Light{{Origin: mgl32.Vec3{0, 0, 60}, Radius: 900, Color: mgl32.Vec3{0.5, 0.5, 0.5}}}
	r := openStrictly(t, 160, 90, settings)
	agreeWithClassic(t, r, settings, towers)
	shadowed := picture(t, r, towers)
	configure(t, r, enhancedWith(0))
	if score := psnr(shadowed, picture(t, r, towers)); score > 30 {
		t.Errorf("the towers hardly cast shadows: %.1f dB", score)
	}
}
