package client

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

type variables struct {
	path, anisotropy, samples, scale, gamma, vsync, shadows, retexturing *console.Var
	renderer, look, filter, quality                                      choice
	noVulkan                                                             *console.Var
	effects                                                              effectSwitches
	visibility                                                           visibility
	gameCommands                                                         *console.Var
	wireframe, lightmap, lockPVS, speeds                                 *console.Var

	fov, hand, gun, gunFOV, kick, tint, particles, lights, footsteps *console.Var
	hudScale, consoleScale, showHUD, showRate, netGraph              *console.Var
	predict, commandRate, showMiss, showPrediction, showPaths        *console.Var
	volume, musicVolume, muffle, muteUnfocused                       *console.Var
	paused, timescale, timedemo, afterDemo, flySpeed                 *console.Var
}

// A choice is a variable that holds one of some words. The first is its default.
type choice struct {
	*console.Var
	words []string
}

// index is the place of the chosen word, or -1 for another.
func (v choice) index() int {
	return slices.IndexFunc(v.words, func(word string) bool { return strings.EqualFold(word, v.String()) })
}

func declareVariables(c *console.Console) variables {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	plain := func(name, initial, help string) *console.Var { return c.Var(name, initial, 0, help) }
	shared := func(name, initial, help string) *console.Var {
		return c.Var(name, initial, console.Archive|console.Userinfo, help)
	}
	oneOf := func(name, help string, words ...string) choice { return choice{kept(name, words[0], help), words} }

	shared(cvar.Name, "Player", "Your name in the game.")
	shared(cvar.Skin, "male/grunt", "Your model and skin.")
	shared(cvar.Gender, "male", "How obituaries speak of you: male, female or none.")
	shared(cvar.Rate, "100000", "The most bytes a second that a server may send you.")
	return variables{
		renderer:    oneOf(cvar.RRenderer, "What draws: vulkan, wherever that starts, or software.", string(renderpath.Vulkan), string(renderpath.Software)),
		noVulkan:    plain(cvar.NoVulkan, "0", "q2vk makes this 1 when Vulkan does not start, and draws in software."),
		path:        kept(cvar.RPath, string(renderer.AutoPath), "How Vulkan draws the world: "+renderpath.Choices()+"."),
		look:        oneOf(cvar.RLook, "The style of picture: classic for that of 1997, modern, enhanced, or traced.", "modern", "classic", "enhanced", "traced"),
		quality:     oneOf(cvar.RQuality, "The detail of the enhanced and traced looks: low, medium or high.", "medium", "low", "high"),
		effects:     declareEffects(c),
		visibility:  declareVisibility(c),
		filter:      oneOf(cvar.RFilter, "How textures are sampled: trilinear, bilinear or nearest.", "trilinear", "bilinear", "nearest"),
		anisotropy:  kept(cvar.RAnisotropic, "0", "Sharpens slanted textures: 2 to 16, or 0 for off.").Within(0, 16),
		samples:     kept(cvar.RMSAASamples, "0", "Smooths edges in the classic and modern looks: 2, 4 or 8 samples, or 0 for off.").Within(0, 64),
		scale:       kept(cvar.RScale, "1", "The view's resolution as a share of the window's, from 0.25 to 2.").Within(0.25, 2),
		gamma:       kept(cvar.RGamma, "1", "Above 1 brightens the picture; from 0.5 to 3.").Within(0.5, 3),
		vsync:       kept(cvar.RVSync, "1", "0 is uncapped and may tear, 1 waits for the display, 2 waits unless late, 3 is uncapped and never tears.").Within(0, 3),
		shadows:     kept(cvar.RShadows, "0", "Models cast simple shadows, in the classic and modern looks."),
		retexturing: kept(cvar.RRetexturing, "1", "Every look but classic prefers PNG, TGA and JPEG pictures to the WAL and PCX ones."),
		wireframe:   plain(cvar.RWireframe, "0", "Draw the edges of triangles. Off on network servers."),
		lightmap:    plain(cvar.RLightmap, "0", "Draw the level's light without its textures. Off on network servers."),
		lockPVS:     plain(cvar.RLockPVS, "0", "Keep culling from where the view is now. Off on network servers."),
		speeds:      plain(cvar.RSpeeds, "0", "Show what each frame holds and costs."),

		fov:       shared(cvar.FOV, "90", "The horizontal field of view at 4:3, in degrees. A wider screen sees more.").Within(0, 160),
		hand:      shared(cvar.Hand, "0", "The weapon is on the right (0), on the left (1), or unseen in the middle (2).").Within(0, 2),
		gun:       kept(cvar.ClGun, "1", "Draw your own weapon."),
		gunFOV:    kept(cvar.ClGunFOV, "90", "The field of view that your weapon is drawn with; 0 for that of the view."),
		kick:      kept(cvar.ClKickAngles, "1", "The view sways with running, shots and hits."),
		tint:      kept(cvar.ClBlend, "1", "Liquids, damage and pickups tint the view."),
		particles: kept(cvar.ClParticles, "1", "Draw particles."),
		lights:    kept(cvar.ClLights, "1", "Draw dynamic lights."),
		footsteps: kept(cvar.ClFootsteps, "1", "Play footsteps."),

		hudScale:     kept(cvar.RHUDScale, "-1", "The pixels in each dot of the HUD, or -1 to suit the resolution."),
		consoleScale: kept(cvar.RConsoleScale, "-1", "As r_hudscale, for the console and messages."),
		showHUD:      plain("scr_draw2d", "1", "Draw the HUD and messages. Turn it off for screenshots."),
		showRate:     kept(cvar.ClShowFPS, "0", "Show the frame rate."),
		netGraph:     plain(cvar.NetGraph, "0", "Show the ping and the fate of recent snapshots."),

		predict:        plain(cvar.ClPredict, "1", "Move at once, without waiting for the server's answer."),
		commandRate:    kept(cvar.ClCommandRate, "125", "Commands sent to the server each second, from 20 to 125, whatever the frame rate.").Within(20, 125),
		gameCommands:   kept("cl_gamecommands", "", "More words to send to a server as its game's commands, or * for any, which the game may take for chat."),
		showMiss:       plain("cl_showmiss", "0", "Print a line whenever prediction was wrong."),
		showPrediction: plain("cl_showprediction", "0", "Outline the player as predicted (green) and as the server has it (red)."),
		showPaths:      plain("cl_showinterpolation", "0", "Mark each entity's way between two snapshots. Off on network servers."),

		volume:        kept(cvar.SVolume, "0.7", "The volume of sounds, from 0 to 1.").Within(0, 1),
		musicVolume:   kept(cvar.OggVolume, "0.5", "The volume of music, from 0 to 1.").Within(0, 1),
		muffle:        kept(cvar.SUnderwater, "1", "Sounds are muffled under water."),
		muteUnfocused: kept(cvar.SMuteUnfocused, "0", "Be silent while another window has the focus."),

		paused:    plain(cvar.Paused, "0", "1 stops the game, unless someone is playing over the network."),
		timescale: plain("timescale", "1", "The speed of demos, from 0.01 to 100.").Within(0.01, 100),
		timedemo:  plain(cvar.TimeDemo, "0", "Demos show one snapshot a frame, and report the frame rate at their end."),
		afterDemo: plain("nextserver", "", "Commands to run once, when a demo ends."),
		flySpeed:  kept("cl_flyspeed", "1.5", "How much faster than a player free flight is."),
	}
}

func (v *variables) classic() bool { return v.look.index() == int(renderer.Classic) }

func (v *variables) originals() bool { return v.classic() || !v.retexturing.Bool() }

func clamp[T int | float32](value, least, most T) T { return min(max(value, least), most) }

// Settings returns what the r_ variables ask of the renderer.
func (c *Client) Settings() renderer.Settings {
	v, debugging := &c.vars, !c.link.onNetwork()
	v.renderer.chosen(c.console)
	modes := [...]renderer.PresentMode{renderer.Immediate, renderer.VSync, renderer.Adaptive, renderer.Mailbox}
	return renderer.Settings{
		Path:         renderer.Path(v.path.String()),
		Look:         renderer.Look(v.look.chosen(c.console)),
		Filter:       renderer.Filter(v.filter.chosen(c.console)),
		Anisotropy:   v.anisotropy.Int(),
		Picmip:       v.visibility.picmip.Int(),
		Samples:      v.samples.Int(),
		Scale:        v.scale.Float(),
		Gamma:        v.gamma.Float(),
		Present:      modes[v.vsync.Int()],
		Shadows:      v.shadows.Bool(),
		Quality:      renderer.Quality(v.quality.chosen(c.console)),
		Disabled:     v.effects.disabled(),
		LightOnly:    !v.effects.all.Bool(),
		Wireframe:    debugging && v.wireframe.Bool(),
		LightmapOnly: debugging && v.lightmap.Bool(),
		LockPVS:      debugging && v.lockPVS.Bool(),
		TimePasses:   v.speeds.Bool(),
	}
}

// chosen puts a choice back to its default if it holds a word that means nothing.
func (v choice) chosen(c *console.Console) int {
	index := v.index()
	if index < 0 {
		c.Printf("%s cannot be %q. It is one of: %s\n", v.Name(), v.String(), strings.Join(v.words, ", "))
		v.Set(v.Default())
	}
	return max(index, 0)
}

// SetStats tells the client that a frame was drawn and what it cost, for cl_showfps
// and r_speeds.
func (c *Client) SetStats(stats renderer.Stats) { c.meter.Frame(stats, c.now) }

func (c *Client) drawOptions() replica.Options {
	v := &c.vars
	return replica.Options{
		Effects: effects.Options{
			Rail: v.visibility.rail(), Hidden: v.visibility.hidden(),
			Extras: !v.classic(), Footsteps: v.footsteps.Bool(),
			Puffs: v.shows(renderer.EffectPuffs) && v.particles.Bool(), Marks: v.shows(renderer.EffectMarks),
		},
		Models: v.visibility.models(),
		Hand:   replica.Hand(v.hand.Int()),
		Gun:    v.gun.Bool() && c.camera == nil,
		Paths:  v.showPaths.Bool() && !c.link.onNetwork(),
	}
}

// eye is the view of a player who has an origin and looks along angles.
func (v *variables) eye(player replica.View, origin, angles mgl32.Vec3) renderer.View {
	if v.kick.Bool() {
		angles = angles.Add(player.Kick)
	}
	// Origins are whole eighths, so this keeps the eye off the plane of a water surface.
	const nudge = 1.0 / 16
	return renderer.View{Origin: origin.Add(player.Offset).Add(mgl32.Vec3{nudge, nudge, nudge}), Angles: angles, FOV: player.FOV}
}
