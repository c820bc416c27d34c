package client

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/solids"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// flight is a session in a level with no server, where walls stop nothing unless the player walks.
type flight struct {
	*Client
	static *replica.StaticLevel
	flyer
	age time.Duration

	solids *solids.Level  // nil until the first walk
	walker *solids.Walker // nil in flight
}

// flyer is a camera that the movement keys and the mouse steer.
type flyer struct{ origin, velocity, angles mgl32.Vec3 }

// Explore starts free flight through the level at a path such as "maps/demo1.bsp". The
// level may be of any family. On an error the client carries on as it was.
func (c *Client) Explore(path string) error {
	if err := c.level.load(path, c.screen.loadingScreen("", path)); err != nil {
		return err
	}
	c.link.stopLocalServer()
	f := &flight{Client: c, static: replica.NewStaticLevel(c.level.current)}
	c.begin(f)
	f.flyer = c.newFlyer(c.level.current.Level.Start())
	c.log.Dismiss()
	return nil
}

func (c *Client) newFlyer(origin, angles mgl32.Vec3) flyer {
	angles[2] = 0
	c.input.controls.SetPitchBias(0)
	c.input.controls.Face(angles)
	return flyer{origin: origin, angles: angles}
}

func (f *flight) advance(elapsed time.Duration) {
	if f.paused() {
		return
	}
	f.age += elapsed
	if f.walker != nil {
		f.walk(elapsed)
	} else {
		f.fly(f.Client, elapsed)
	}
}

func (f *flyer) fly(c *Client, elapsed time.Duration) {
	c.input.controls.Turn(elapsed)
	command := c.input.controls.Take()
	for i, angle := range command.Angles {
		f.angles[i] = sim.ShortToAngle(angle)
	}
	forward, right, _ := exact.AngleVectors(f.angles)
	wish := forward.Mul(float32(command.Forward)).Add(right.Mul(float32(command.Side)))
	wish = wish.Add(mgl32.Vec3{0, 0, float32(command.Up)}).Mul(clamp(c.vars.flySpeed.Float(), 0.01, 100))

	// The speed closes on the wish exponentially, integrated exactly for any frame rate.
	const agility = 12
	seconds := min(elapsed.Seconds(), 0.25)
	gap, left := f.velocity.Sub(wish), float32(math.Exp(-agility*seconds))
	f.origin = f.origin.Add(wish.Mul(float32(seconds))).Add(gap.Mul((1 - left) / agility))
	f.velocity = wish.Add(gap.Mul(left))
}

func (f *flight) view() (renderer.View, bool) {
	return renderer.View{Origin: f.origin, Angles: f.angles, FOV: f.vars.fov.Float()}, true
}

func (f *flight) draw(scene *renderer.Scene) { f.static.Draw(scene, f.age) }

func (f *flight) paused() bool { return f.input.menu.IsOpen() }

// press takes the key that Garry's Mod players know for this.
func (f *flight) press(key event.Key) bool {
	if key != 'v' {
		return false
	}
	if err := f.toggleWalking(); err != nil {
		f.console.Printf("%v\n", err)
	}
	return true
}

// stepBack takes the camera out of the player's head, as far as the walls allow.
func (f *flyer) stepBack(level *world.Level) {
	const distance, clearance = 64, 6
	forward, _, _ := exact.AngleVectors(f.angles)
	behind := f.origin.Sub(forward.Mul(distance)).Add(mgl32.Vec3{0, 0, distance / 4})
	trace := level.Trace(world.Sweep{Start: f.origin, End: behind, Box: world.Box{}.Grow(clearance), Mask: world.Solid})
	f.origin = exact.Lerp(f.origin, behind, trace.Fraction)
}
