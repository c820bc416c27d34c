package client

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// Camera is a view that replaces the player's.
type Camera struct {
	Origin, Angles mgl32.Vec3
	// FOV is exactly the horizontal field of view, in degrees. Zero keeps the player's.
	FOV float32
}

// SetCamera looks through a camera, with no weapon and no HUD. Nil goes back to the
// player's own view.
func (c *Client) SetCamera(camera *Camera) {
	c.camera = nil
	if camera != nil {
		c.cameraCopy, c.camera = *camera, &c.cameraCopy
	}
}

// Scene returns the present frame, for a picture of the size in the latest Resize
// event. The scene is valid until the client is next used.
func (c *Client) Scene() *renderer.Scene {
	c.screen.resetScene()
	if view, ready := c.view(); ready {
		c.screen.scene.View = view
	}
	if c.session != nil {
		c.session.draw(&c.screen.scene)
		c.vars.visibility.brighten(&c.screen.scene)
	}
	c.drawOverlay()
	return &c.screen.scene
}

func (c *Client) view() (renderer.View, bool) {
	if c.session == nil {
		return renderer.View{}, false
	}
	view, ready := c.session.view()
	view.FOV, view.WeaponFOV = widen(view.FOV, c.screen.size), widen(c.vars.gunFOV.Float(), c.screen.size)
	if c.vars.gunFOV.Float() <= 0 {
		view.WeaponFOV = view.FOV
	}
	if c.camera != nil {
		view.Origin, view.Angles = c.camera.Origin, c.camera.Angles
		if c.camera.FOV > 0 {
			view.FOV = c.camera.FOV
		}
	}
	return view, ready
}

// widen returns the horizontal field of view that shows on a wide screen as much from
// top to bottom as the given one does at 4:3.
func widen(fov float32, size image.Point) float32 {
	if !(fov >= 1) {
		fov = 90
	}
	fov = min(fov, 160)
	if 3*size.X <= 4*size.Y {
		return fov
	}
	stretch := float64(3*size.X) / float64(4*size.Y)
	return float32(math.Atan(math.Tan(float64(fov)*math.Pi/360)*stretch) * 360 / math.Pi)
}

// drawLevel draws a server's or a demo's level, with the HUD.
func (c *Client) drawLevel(scene *renderer.Scene) {
	c.replica.Draw(scene, c.drawOptions())
	if !c.vars.particles.Bool() {
		scene.Particles = scene.Particles[:0]
	}
	if !c.vars.lights.Bool() {
		scene.Lights = scene.Lights[:0]
	}
	if c.camera != nil {
		scene.Areas, scene.View.Underwater = nil, false
		return
	}
	if c.replica.Detached {
		return
	}
	if c.vars.tint.Bool() {
		scene.Tint = c.replica.View().Tint
	}
	if c.vars.showHUD.Bool() && !c.input.menu.HidesHUD() {
		c.matchHUD.draw(scene)
		on := c.screen.beginCanvas(c.vars.hudScale)
		c.scripts.readouts.Draw(on)
		if c.vars.paused.Bool() && c.input.topLayer() == nil {
			on.Centered(on.Size.Div(2).Add(image.Pt(0, 24)), on.Find("pause"))
		}
	}
}

// drawOverlay draws what lies over any session, from back to front.
func (c *Client) drawOverlay() {
	on := c.screen.beginCanvas(c.vars.consoleScale)
	if c.vars.speeds.Bool() {
		c.meter.DrawStats(on, &c.screen.scene)
	}
	if c.vars.showRate.Bool() {
		c.meter.DrawRate(on)
	}
	bottom := 0
	if c.vars.showHUD.Bool() && c.camera == nil && c.screen.scene.World != nil && !c.input.dropDown.Visible() && !c.input.menu.IsOpen() {
		bottom = c.log.DrawRecent(on, c.uptime, c.matchHUD.Active())
	}
	c.input.chat.Draw(on, bottom, c.uptime)
	c.input.menu.Draw(&c.screen.scene)
	c.input.dropDown.Draw(on)
}
