package suite

import (
	"cmp"
	_ "embed"
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/renderer"
)

// newViewer sees only the built-in data, which a user's own would replace.
func newViewer(look renderer.Look) (*host.Host, error) {
	files, err := asset.Open(asset.SearchPath{Fallback: builtin.FS()})
	if err != nil {
		return nil, err
	}
	engine := host.New(host.Config{Console: console.New(nil), Files: files, Client: true})
	engine.Console.Lookup(cvar.RLook).Set(look.String())
	return engine, nil
}

// fightDemo circles the court among fourteen bots. It is a recording, so that a change to the game or to
// its bots does not change the workload.
//
//go:embed fight.dm2
var fightDemo []byte

// fightFrames is how many of the demo's snapshots are shown.
const fightFrames = 120

// fight shows evenly spaced snapshots of the demo.
func fight(look renderer.Look, frames int) (content, error) {
	engine, err := newViewer(look)
	if err != nil {
		return content{}, err
	}
	engine.Console.Lookup(cvar.ConNotifyTime).Set("0") // obituaries would cover the fight
	viewer := engine.Client
	if err := viewer.PlayDemo("fight.dm2", fightDemo); err != nil {
		return content{}, err
	}
	return content{bench.Workload{Kind: "demo", Name: "fight", Frames: frames, Frame: func(number int) (*renderer.Scene, error) {
		if number == 0 {
			err := viewer.SeekDemo(0)
			return viewer.Scene(), err
		}
		var scene *renderer.Scene
		for range fightFrames / frames {
			if !viewer.StepDemo() {
				return nil, cmp.Or(viewer.Status().Err, errors.New("the fight ends early"))
			}
			scene = viewer.Scene() // of each snapshot, since trails grow as they are shown
		}
		return scene, nil
	}}, engine}, nil
}

// waypoint is a place on the flight, and the point that is looked at from it.
type waypoint struct{ eye, target mgl32.Vec3 }

// tour is a loop round the court: low over the pool, under the bridge, and back above it.
var tour = [...]waypoint{
	{mgl32.Vec3{400, -170, 290}, mgl32.Vec3{-448, 120, 300}},
	{mgl32.Vec3{380, 150, 170}, mgl32.Vec3{-200, -120, 130}},
	{mgl32.Vec3{270, 40, 60}, mgl32.Vec3{-448, -40, 110}},
	{mgl32.Vec3{0, -30, 56}, mgl32.Vec3{-448, 120, 170}},
	{mgl32.Vec3{-270, -120, 90}, mgl32.Vec3{-150, 320, 190}},
	{mgl32.Vec3{-380, -150, 200}, mgl32.Vec3{200, 220, 170}},
	{mgl32.Vec3{-340, 150, 330}, mgl32.Vec3{250, -120, 130}},
	{mgl32.Vec3{-60, 230, 340}, mgl32.Vec3{120, -320, 220}},
	{mgl32.Vec3{240, 120, 320}, mgl32.Vec3{-200, -260, 280}},
}

// tourAt is the camera at a phase of the loop, from 0 up to 1.
func tourAt(phase float32) client.Camera {
	const count = len(tour)
	along := phase * float32(count)
	index, t := int(along), along-float32(int(along))
	// A Catmull-Rom spline passes through every waypoint with no kink.
	weights := [4]float32{t * (t*(2-t) - 1), t*t*(3*t-5) + 2, t * (t*(4-3*t) + 1), t * t * (t - 1)}
	var at waypoint
	for i, weight := range weights {
		near := tour[(index+count-1+i)%count]
		at = waypoint{at.eye.Add(near.eye.Mul(weight / 2)), at.target.Add(near.target.Mul(weight / 2))}
	}
	ahead := at.target.Sub(at.eye)
	degrees := func(y, x float32) float32 { return mgl32.RadToDeg(float32(math.Atan2(float64(y), float64(x)))) }
	return client.Camera{Origin: at.eye, Angles: mgl32.Vec3{degrees(-ahead[2], ahead.Vec2().Len()), degrees(ahead[1], ahead[0]), 0}, FOV: 100}
}

// flight goes once round the tour.
func flight(look renderer.Look, frames int) (content, error) {
	const length = 12 * time.Second
	engine, err := newViewer(look)
	if err != nil {
		return content{}, err
	}
	if err := engine.Client.Explore("maps/arena.bsp"); err != nil {
		return content{}, err
	}
	return content{bench.Workload{Kind: "map", Name: "flight", Frames: frames, Frame: func(number int) (*renderer.Scene, error) {
		camera := tourAt(float32(number) / float32(frames))
		engine.Client.SetCamera(&camera)
		scene := engine.Client.Scene()
		scene.Time = length / time.Duration(frames) * time.Duration(number)
		return scene, nil
	}}, engine}, nil
}
