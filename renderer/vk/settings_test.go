//go:build cgo

package vk_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
	"github.com/q2vk/q2vk/world/mesh"
)

func Example() {
	r, err := vk.New(vk.Options{Size: image.Pt(64, 48)})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() { _ = r.Close() }()

	var scene renderer.Scene
	scene.Reset()
	scene.Overlay = append(scene.Overlay, renderer.Quad{Max: mgl32.Vec2{32, 48}, Color: color.NRGBA{R: 255, A: 255}})
	picture, err := r.Picture(&scene)
	fmt.Println(picture.At(10, 10), picture.At(50, 10), err)
	// Output: {255 0 0 255} {0 0 0 255} <nil>
}

func TestEachSettingChangesThePictureAndCanBeUndone(t *testing.T) {
	r, scene := open(t, 160, 120, classic), sceneOf(t, builtin.FS(), "arena")
	plain := picture(t, r, scene)
	for name, test := range map[string]struct {
		settings renderer.Settings
		least    float64 // dB from the plain picture
	}{
		"bilinear":      {renderer.Settings{Filter: renderer.Bilinear}, 25},
		"nearest":       {renderer.Settings{Filter: renderer.Nearest}, 25},
		"anisotropy":    {renderer.Settings{Anisotropy: 64}, 20},
		"MSAA":          {renderer.Settings{Samples: 4}, 22},
		"half scale":    {renderer.Settings{Scale: 0.5}, 18},
		"double scale":  {renderer.Settings{Scale: 2, Samples: 4}, 20},
		"gamma":         {renderer.Settings{Gamma: 1.3}, 12},
		"wireframe":     {renderer.Settings{Wireframe: true}, 0},
		"lightmap only": {renderer.Settings{LightmapOnly: true}, 0},
	} {
		test.settings.Look = renderer.Classic
		configure(t, r, test.settings)
		drawn := picture(t, r, scene)
		keep(t, name, drawn)
		if psnr(drawn, plain) < test.least || psnr(drawn, plain) > 60 {
			t.Errorf("%s is %.1f dB from the plain picture", name, psnr(drawn, plain))
		}
	}
	configure(t, r, classic)
	if !math.IsInf(psnr(picture(t, r, scene), plain), 1) {
		t.Error("the plain settings no longer give the plain picture")
	}
}

func TestTheModernLookIsBrighterAndRipplesUnderWater(t *testing.T) {
	r, s := open(t, 256, 256, renderer.Settings{}), newTestLevel()
	s.light(s.wall(100, mesh.Material{Texture: stripes(grey(100), black, grey(100), black)}), grey(100))
	dry := picture(t, r, s.Scene)
	if got := dry.NRGBAAt(32, 128).R; got < 50 || got > 80 { // classic gives 39
		t.Errorf("the wall is %d", got)
	}
	s.View.Underwater = true
	if score := psnr(picture(t, r, s.Scene), dry); score > 50 || score < 25 {
		t.Errorf("under water the picture is %.1f dB from the dry one", score)
	}
}

func TestTheModernLookKeepsABrightPattern(t *testing.T) {
	r := open(t, pictureSide, pictureSide, renderer.Settings{})
	for _, light := range []uint8{200, 230, 255} {
		s := newTestLevel()
		s.light(s.wall(100, mesh.Material{Texture: stripes(grey(60), grey(205), grey(235), grey(255))}), grey(light))
		drawn := picture(t, r, s.Scene)
		at := func(stripe int) int { return int(drawn.NRGBAAt(8+16*stripe, 32).G) }
		if at(0) <= 60 || at(2)-at(1) < 15 || at(3)-at(2) < 8 {
			t.Errorf("in a light of %d the stripes are %d, %d, %d and %d", light, at(0), at(1), at(2), at(3))
		}
	}
}

func TestALockedPVSStaysBehind(t *testing.T) {
	r, s := open(t, pictureSide, pictureSide, classic), newTestLevel()
	s.wall(100, mesh.Material{Texture: stripes(red)})
	for _, path := range r.RunnablePaths() {
		configure(t, r, renderer.Settings{Look: renderer.Classic, Path: path, LockPVS: true})
		s.View.Angles[1] = 180
		picture(t, r, s.Scene)
		s.View.Angles[1] = 0
		spots{32: black}.check(t, picture(t, r, s.Scene))
		configure(t, r, renderer.Settings{Look: renderer.Classic, Path: path})
		spots{32: red}.check(t, picture(t, r, s.Scene))
	}
}

func TestRefusalsLeaveTheRendererWorking(t *testing.T) {
	r := open(t, 8, 8, classic)
	if err := r.Configure(renderer.Settings{Path: "raytraced"}); err == nil || !strings.Contains(err.Error(), "classic, sorted, batched, gpu") {
		t.Errorf("an unknown path: %v", err)
	}
	if err := r.Resize(image.Pt(1<<20, 8)); err == nil || !strings.Contains(err.Error(), "a side") {
		t.Errorf("a huge size: %v", err)
	}
	if err := r.Resize(image.Pt(5, 3)); err != nil || picture(t, r, newTestLevel().Scene).Rect.Size() != image.Pt(5, 3) {
		t.Errorf("a small size: %v", err)
	}
	if _, err := vk.New(vk.Options{Size: image.Pt(8, 8), Device: "no such card"}); err == nil || !strings.Contains(err.Error(), r.Device().Name) {
		t.Errorf("an unknown device: %v", err)
	}
}

func TestPassesAreTimedOnRequest(t *testing.T) {
	r, scene := open(t, 64, 64, classic), sceneOf(t, builtin.FS(), "arena")
	for _, timed := range []bool{false, true} {
		configure(t, r, renderer.Settings{TimePasses: timed})
		var stats renderer.Stats
		for range 4 {
			stats, _ = r.Draw(scene)
		}
		if (stats.GPU > 0) != timed || (stats.Path == "cached") != r.Device().Software || stats.Triangles == 0 {
			t.Errorf("timed %v: %+v", timed, stats)
		}
	}
}

func TestPathsAgreeOnTheArena(t *testing.T) {
	scene := sceneOf(t, builtin.FS(), "arena")
	var scenes []*renderer.Scene
	for i, entity := range scene.World.Level.Entities {
		if entity.Get("classname") == "info_player_deathmatch" {
			spawn := *scene
			spawn.View.Origin, spawn.View.Angles = entity.Vec3("origin").Add(mgl32.Vec3{0.3, 0.2, 22.1}), entity.Angles()
			spawn.Lights = []renderer.Light{{Origin: spawn.View.Origin, Radius: 300, Color: mgl32.Vec3{1, 0.5, 0}}}
			spawn.Styles[i%12] = 0.3
			scenes = append(scenes, &spawn)
		}
	}
	if len(samePictureOnEveryPath(t, open(t, 200, 150, classic), renderer.Settings{}, scenes...)) < 4 {
		t.Error("too few spawn points")
	}
}

func TestPathsAgreeOnOddMaps(t *testing.T) {
	files := dataFiles(t, testenv.Data(t, "oddmaps"))
	var scenes []*renderer.Scene
	unlit, visless := 0, 0
	for _, name := range mapNames(t, files) {
		scene := sceneOf(t, files, name)
		scene.View.Origin = scene.View.Origin.Add(mgl32.Vec3{0.3, 0.2, 0.1})
		scenes = append(scenes, scene)
		if len(scene.World.Pages) == 0 {
			unlit++
		}
		if scene.World.Level.Clusters == 0 {
			visless++
		}
	}
	samePictureOnEveryPath(t, open(t, 200, 150, classic), classic, scenes...)
	if unlit == 0 || visless == 0 {
		t.Errorf("%d unlit maps and %d without visibility", unlit, visless)
	}
}

func TestMSAATakesNoLightFromANeighbourInTheAtlas(t *testing.T) {
	r, s := open(t, 256, 256, renderer.Settings{Look: renderer.Classic, Samples: 4}), newTestLevel()
	face := s.wall(100, mesh.Material{Texture: stripes(white)})
	s.light(face, black)
	s.light(s.wall(-100, mesh.Material{Texture: stripes(white)}), red)
	// The face's three green luxels lie between the hidden face's red ones.
	page, hidden := image.NewRGBA(image.Rect(0, 0, 9, 1)), &s.World.Faces[1]
	for x := range 9 {
		page.Set(x, 0, []color.NRGBA{red, green, red}[x/3])
	}
	s.World.Pages = []mesh.Page{{Layers: [4]*image.RGBA{page}}}
	s.World.Faces[0].Light, hidden.Light, hidden.Page = image.Rect(3, 0, 6, 1), image.Rect(0, 0, 9, 1), 0
	for i := range 4 {
		s.World.Vertices[i].LightUV[0] = (4 + s.World.Vertices[i].UV[0]) / 9
	}
	lit := 0
	for step := range 12 { // the face is about half a pixel wide
		s.View.Origin, s.View.Angles = mgl32.Vec3{97, -400, 0}, mgl32.Vec3{0, 90 + float32(step)/20, 0}
		drawn := picture(t, r, s.Scene)
		for i := 0; i < len(drawn.Pix); i += 4 {
			lit += int(drawn.Pix[i+1])
			if drawn.Pix[i] > 2 {
				t.Fatalf("step %d: red shows: %v", step, drawn.Pix[i:i+4])
			}
		}
	}
	if lit == 0 {
		t.Error("the face never showed")
	}
}
