package server

import (
	"slices"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// settings are what a client of protocol 35 or 36 has asked for, by number.
type settings [dialect.SettingCount]int16

func (s *Server) changeSetting(c *client, setting, value int16) {
	if setting < 0 || int(setting) >= len(c.settings) {
		return
	}
	c.settings[setting] = value
	if setting == dialect.SettingTickRate && c.dialect.AgreedTick && c.mayCommand(s.now) {
		s.agreeOnTick(c, int(value))
	}
}

// agreeOnTick gives a client every tick, or 10 a second if it wants fewer than that.
func (s *Server) agreeOnTick(c *client, wantedRate int) {
	everyTick, tick := true, s.match.tick
	if wantedRate != 0 && wantedRate < int(time.Second/tick) {
		everyTick, tick = false, protocol.ClassicTick
	}
	if everyTick != c.everyTick && c.state == playing {
		c.snapshots, c.ping = protocol.NewSnapshotEncoder(c.version, &s.level.gamestate), pingMeter{} // frames are numbered anew
	}
	c.everyTick = everyTick
	c.tell(&protocol.TickRate{Tick: tick})
}

// tweaker is a [Game] that can move each player by the tweaks that its client predicts with.
// Other games' clients are told of none.
type tweaker interface {
	SetTweaks(player sim.EntityID, tweaks sim.Tweaks)
}

// tweakVariables switch the tweaks that some dialects leave to the server.
type tweakVariables struct{ noLandingDelay, noWaterStroke *console.Var }

func declareTweaks(c *console.Console) tweakVariables {
	return tweakVariables{
		c.Var("sv_strafejump_hack", "1", 0, "1 lets clients of protocols 35 and 36 jump at once after a hard landing, from the next level."),
		c.Var("sv_waterjump_hack", "1", 0, "1 lets clients of protocol 36 swim up smoothly with the jump key, from the next level."),
	}
}

func (s *Server) tweaksFor(c *client) sim.Tweaks {
	var wanted sim.Tweaks
	if _, able := s.game.(tweaker); able && s.vars.tweaks.noLandingDelay.Bool() {
		wanted |= sim.NoLandingDelay
	}
	if _, able := s.game.(tweaker); able && s.vars.tweaks.noWaterStroke.Bool() {
		wanted |= sim.NoWaterStroke
	}
	return c.dialect.Tweaks | c.dialect.OptionalTweaks&wanted
}

// tailor fits a snapshot to what the client's dialect can add and leave out. A field is
// left out by keeping it as it was last sent.
func (c *client) tailor(s *protocol.Snapshot, l *level) {
	if c.dialect.ViewerBits > 0 {
		s.Viewer = c.id
	}
	if c.dialect.Solids != dialect.CoarseSolids {
		for i := range s.Entities {
			if e := &s.Entities[i]; e.Solid != 0 && e.Solid != sim.SolidBrush {
				e.Extent = sim.ExtentOf(l.body(e.Number).Box)
			}
		}
	}
	if !c.dialect.Settings {
		return
	}
	c.settings.filterEntities(s)
	if c.settings[dialect.SettingRecording] != 0 {
		return
	}
	last := c.snapshots.Last()
	now, before := &s.PlayerState, &last.PlayerState
	c.settings.filterView(now, before)
	if now.Motion.Type >= sim.MoveDead {
		return
	}
	if c.dialect.OmitsViewAngles && now.Motion.Flags&sim.NoPrediction == 0 {
		now.ViewAngles = before.ViewAngles
	}
	if own, sent := s.Entity(c.id), last.Entity(c.id); c.dialect.OmitsOwnEntity && own != nil && sent != nil {
		own.Origin, own.Angles = sent.Origin, sent.Angles
	}
}

func (wishes *settings) filterEntities(s *protocol.Snapshot) {
	if wishes[dialect.SettingNoGibs] != 0 {
		s.Entities = slices.DeleteFunc(s.Entities, func(e sim.EntityState) bool { return e.Effects&(sim.EffectGib|sim.EffectGreenGib) != 0 })
	}
	for i := 0; i < len(s.Entities) && wishes[dialect.SettingNoFootsteps] != 0; i++ {
		if e := &s.Entities[i]; e.Event == sim.EventFootstep {
			e.Event = sim.EventNone
		}
	}
}

func (wishes *settings) filterView(now, before *sim.PlayerState) {
	const keepsModel = 2
	if noGun := wishes[dialect.SettingNoGun]; noGun != 0 {
		now.GunFrame, now.GunOffset, now.GunAngles = before.GunFrame, before.GunOffset, before.GunAngles
		if noGun != keepsModel {
			now.GunModel = before.GunModel
		}
	}
	if wishes[dialect.SettingNoTint] != 0 {
		now.Tint = before.Tint
	}
}
