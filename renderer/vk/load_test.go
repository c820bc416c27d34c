//go:build cgo

package vk

import (
	"image/color"
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
)

// startPlaying runs commands in a whole engine, and draws up to the first frame of their level.
func startPlaying(t testing.TB, files fs.FS, r renderer.Renderer, commands string) *host.Host {
	t.Helper()
	c := console.New(nil)
	h := host.New(host.Config{Console: c, Files: files, Game: game.New(c), Client: true})
	open := func(kind renderpath.Renderer, _ renderer.Settings) (renderer.Renderer, renderpath.Renderer, error) {
		return r, kind, nil
	}
	screen, err := host.OpenScreen(open, renderpath.Vulkan, renderer.Settings{}, func(text string) { t.Error(text) })
	if err != nil {
		t.Fatal(err)
	}
	h.Attach(screen)
	h.Resize(host.DefaultSize) // so that all the HUD is listed
	h.Handle(event.Event{Kind: event.Seed, Seed: 1})
	if err := c.Execute(commands); err != nil {
		t.Fatal(err)
	}
	for h.Client.Status().Level == "" && h.Now() < time.Minute {
		h.Step(50 * time.Millisecond)
	}
	if err := h.Draw(); err != nil || h.Client.Status().Level == "" {
		t.Fatal(err, h.Client.Status().Err)
	}
	return h
}

// made is what a frame of play should leave as it is.
type made struct{ pipelines, uploadedBytes int }

func madeBy(r *Renderer) made {
	m := made{uploadedBytes: r.device.Uploaded()}
	for _, compiled := range r.pipelines.targets {
		m.pipelines += len(compiled)
	}
	return m
}

func TestPlayCompilesAndUploadsNothing(t *testing.T) {
	const fight = "; give all; +attack; +left; +forward"
	for name, commands := range map[string]string{
		"arena": "deathmatch 1; cheats 1; bots 4; hand 1; r_shadows 1; map arena",
		"level": "map demo2",
		"demo":  "demomap q2demo1.dm2",
	} {
		t.Run(name, func(t *testing.T) {
			files := builtin.FS()
			if name != "arena" {
				files = asset.Stack(os.DirFS(testenv.Data(t, "demo/baseq2")), files)
			}
			r := openSmall(t)
			h := startPlaying(t, files, r, commands)
			loaded := madeBy(r)
			h.Console.Append("score" + fight)
			for frame := range 150 {
				if frame%12 == 0 {
					h.Console.Append("weapnext")
				}
				h.Step(100 * time.Millisecond)
				if err := h.Draw(); err != nil {
					t.Fatal(err)
				}
				if now := madeBy(r); now != loaded {
					t.Errorf("frame %d: %+v, after %+v", frame, now, loaded)
					loaded = now
				}
			}
		})
	}
}

func TestNoFrameCompilesAfterAChangeOfSettings(t *testing.T) {
	r, scene := openSmall(t), busyScene(t)
	scene.Assets.Pictures = []*asset.Texture{scene.Overlay[0].Texture}
	mustDraw(t, r, scene)
	body := scene.Entities[0]
	for _, flags := range []renderer.EntityFlags{renderer.Shell, renderer.ViewWeapon | renderer.Mirrored} {
		body.Flags, body.Alpha = flags, 0.5
		scene.Entities = append(scene.Entities, body)
	}
	scene.Beams = []renderer.Beam{{Start: body.Origin, End: body.Origin.Add(mgl32.Vec3{2: 9}), Width: 1, Color: color.NRGBA{A: 255}}}
	scene.View.Underwater = true
	objects := r.device.Objects()
	for range framesInFlight {
		mustDraw(t, r, scene)
	}
	if r.device.Objects() != objects {
		t.Errorf("a dive made %d Vulkan objects", r.device.Objects()-objects)
	}
	for _, settings := range []renderer.Settings{{}, {Gamma: 1.2}, {Path: gpuPath.name, Filter: renderer.Nearest}, {Look: renderer.Classic, Scale: 0.5}} {
		if err := r.Configure(settings); err != nil {
			t.Fatal(err)
		}
		before := madeBy(r)
		mustDraw(t, r, scene)
		if now := madeBy(r); now != before {
			t.Errorf("%+v: %+v, after %+v", settings, now, before)
		}
	}
}

func TestTheShadowAtlasFitsEveryDevice(t *testing.T) {
	const guaranteedSide = 4096
	for quality := range budgets {
		if size := budgets[quality].atlasSize(); max(size.X, size.Y) > guaranteedSide {
			t.Errorf("quality %d needs %v", quality, size)
		}
	}
}
