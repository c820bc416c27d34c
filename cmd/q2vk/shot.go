package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// latestShot limits --time, in seconds.
const latestShot = 1e7

// mostSamples limits --samples.
const mostSamples = 4096

type shotCmd struct {
	Target string        `arg:"" optional:"" name:"map|demo" help:"A name or a path; the built-in arena by default."`
	Output string        `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Size   sizeFlag      `default:"1280x720" placeholder:"WxH" help:"The size of the picture; ${default} by default."`
	Pos    vectorFlag    `placeholder:"X,Y,Z" help:"Where the eye is; by default, where the player's is."`
	Angles vectorFlag    `placeholder:"PITCH,YAW,ROLL" help:"How it is turned, in degrees. Positive pitch looks down."`
	FOV    *float32      `name:"fov" placeholder:"DEG" help:"The horizontal field of view."`
	Time   float64       `placeholder:"SECONDS" help:"How far into the demo, or into the level's animations."`
	Path   renderer.Path `default:"auto" placeholder:"NAME" help:"The render path; ${default} by default."`
	Look   string        `enum:"classic,modern,enhanced,traced" default:"modern" help:"classic, modern, enhanced or traced."`
	rendererFlag
	Samples   *int `placeholder:"N" help:"In the enhanced and traced looks, average this many frames of the still view."`
	WorldOnly bool `help:"Draw no doors, models or HUD, at time 0, with every light style at 1 and every area portal open."`
}

func (c *shotCmd) check() error {
	switch extension := strings.ToLower(filepath.Ext(c.Output)); {
	case c.FOV != nil && !(*c.FOV >= 1 && *c.FOV <= 179):
		return usagef("--fov must be from 1 to 179 degrees")
	case !(c.Time >= 0 && c.Time <= latestShot):
		return usagef("--time must be from 0 to %.0f seconds", latestShot)
	case c.Samples != nil && (*c.Samples < 1 || *c.Samples > mostSamples):
		return usagef("--samples must be from 1 to %d", mostSamples)
	case extension != ".png" && extension != "":
		return usagef("-o %s: shot writes PNG files", c.Output)
	}
	if c.Path == allPaths {
		return usagef("shot draws one picture, so --path takes one path")
	}
	return nil
}

func (c *shotCmd) Run(a *app) error {
	if err := c.check(); err != nil {
		return err
	}
	demanded, err := c.demanded(a, c.Path)
	if err != nil {
		return err
	}
	v, err := a.newViewer(c.Target, c.Look, demanded, c.Size.point)
	if err != nil {
		return err
	}
	drawers := &renderers{app: a, home: v.space.Home, size: c.Size.point, demanded: demanded}
	// These looks have effects of their own, which must be left out of a scene for the software renderer.
	if v.Client.Settings().Look >= renderer.Enhanced && !renderpath.InSoftware(v.Console) {
		devices, _ := vulkanDevices() // opening one says what is wrong
		v.Console.Lookup(cvar.NoVulkan).SetBool(len(devices) == 0)
	}
	scene, err := c.compose(a, v)
	if err != nil {
		return err
	}
	settings := v.Client.Settings()
	if c.Path != renderer.AutoPath {
		settings.Path = c.Path
	}
	for {
		err := c.draw(drawers, renderpath.Wanted(v.Console), scene, settings)
		if !host.FallBack(&settings, err, a.warn) {
			return err
		}
	}
}

// settlingFrames is how many frames temporal anti-aliasing takes to cover a pixel.
const settlingFrames = 8

func (c *shotCmd) draw(drawers *renderers, wanted renderpath.Renderer, scene *renderer.Scene, settings renderer.Settings) error {
	drawer, err := drawers.open(wanted, settings)
	if err != nil {
		return err
	}
	frames, deferred := 1, settings.Look >= renderer.Enhanced && kindOf(drawer) == renderpath.Vulkan
	if deferred && !settings.LightOnly && settings.Disabled&renderer.EffectAntialiasing == 0 {
		frames = settlingFrames
	}
	if c.Samples != nil && deferred {
		frames = *c.Samples
	}
	scene.Still = c.Samples != nil
	for range frames - 1 {
		_, _ = drawer.Draw(scene) // the picture fails in the same way
	}
	picture, err := drawer.Picture(scene)
	if err == nil {
		err = host.WritePNG(c.Output, picture)
	}
	return errors.Join(err, drawer.Close())
}

// compose loads the map or demo, and returns the frame that the flags ask for.
func (c *shotCmd) compose(a *app, v *viewer) (*renderer.Scene, error) {
	if err := v.load(); err != nil {
		return nil, err
	}
	moment := time.Duration(c.Time * float64(time.Second))
	if v.target.Kind == folders.Map {
		v.Step(moment)
	} else if err := v.Client.SeekDemo(moment); err != nil {
		return nil, err
	} else if _, length := v.Client.DemoTime(); moment > length {
		a.warn("the demo ends after " + length.String() + ", so this is its last frame")
	}
	if err := a.runCommands(v.Host); err != nil {
		return nil, err
	}
	if view := v.Client.Status().View; c.Pos.given || c.Angles.given {
		v.Client.SetCamera(&client.Camera{Origin: c.Pos.or(view.Origin), Angles: c.Angles.or(view.Angles)})
	}
	scene := v.Client.Scene()
	scene.View.FOV = *cmp.Or(c.FOV, &scene.View.FOV)
	if c.WorldOnly {
		return worldOnly(scene), nil
	}
	return scene, nil
}

func worldOnly(full *renderer.Scene) *renderer.Scene {
	var bare renderer.Scene
	bare.Reset()
	bare.World, bare.Sky = full.World, full.Sky
	bare.View = renderer.View{Origin: full.View.Origin, Angles: full.View.Angles, FOV: full.View.FOV}
	return &bare
}
