package entity

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// outbox holds the message being sent, which would otherwise be allocated.
type outbox struct {
	temp         protocol.TempEntity
	flash        protocol.MuzzleFlash
	monsterFlash protocol.MonsterFlash
	print        protocol.Print
	centerPrint  protocol.CenterPrint
	layout       protocol.Layout
	config       protocol.ConfigString
}

// Play starts a sound at e, at full volume. The empty name is silence.
func (w *World) Play(e *Entity, channel protocol.SoundChannel, name string) {
	w.PlayFading(e, channel, name, protocol.AttenuationNormal)
}

// PlayFading is Play for a sound that carries more or less far than usual.
func (w *World) PlayFading(e *Entity, channel protocol.SoundChannel, name string, attenuation protocol.Attenuation) {
	if e.Present() {
		w.Emit(protocol.Sound{Index: w.Sound(name), Entity: e.ID(), Channel: channel, Volume: 1, Attenuation: attenuation}, server.Unreliable)
	}
}

// PlayAt starts a sound that belongs to a place.
func (w *World) PlayAt(origin mgl32.Vec3, name string, attenuation protocol.Attenuation) {
	w.Emit(protocol.Sound{Index: w.Sound(name), Volume: 1, Attenuation: attenuation, Positioned: true, Origin: origin}, server.Unreliable)
}

// Emit starts any sound.
func (w *World) Emit(sound protocol.Sound, delivery server.Delivery) {
	if sound.Index == 0 {
		return
	}
	if e := w.At(sound.Entity); e != nil && !e.Linked && !sound.Positioned {
		sound.Positioned, sound.Origin = true, e.State.Origin // the server does not know where it is
	}
	w.engine.Play(sound, delivery)
}

// Effect shows an effect to those who may see its origin.
func (w *World) Effect(effect protocol.TempEntity) {
	w.EffectFrom(effect.Origin, server.ReachSight, effect)
}

// LoudEffect shows an effect to those who may hear its origin.
func (w *World) LoudEffect(effect protocol.TempEntity) {
	w.EffectFrom(effect.Origin, server.ReachHearing, effect)
}

// EffectFrom shows an effect to those within reach of a point.
func (w *World) EffectFrom(point mgl32.Vec3, reach server.Reach, effect protocol.TempEntity) {
	w.outbox.temp = effect
	w.engine.Multicast(point, reach, &w.outbox.temp, server.Unreliable)
}

// Flash shows a player's muzzle flash.
func (w *World) Flash(e *Entity, kind protocol.FlashKind, silenced bool) {
	w.outbox.flash = protocol.MuzzleFlash{Entity: e.ID(), Kind: kind, Silenced: silenced}
	w.engine.Multicast(e.State.Origin, server.ReachSight, &w.outbox.flash, server.Unreliable)
}

// MonsterFlash shows a monster's muzzle flash to those who may see the muzzle.
func (w *World) MonsterFlash(e *Entity, muzzle protocol.Muzzle, at mgl32.Vec3) {
	w.outbox.monsterFlash = protocol.MonsterFlash{Entity: e.ID(), Muzzle: muzzle}
	w.engine.Multicast(at, server.ReachSight, &w.outbox.monsterFlash, server.Unreliable)
}

// Print writes to a player's console, or for the terrain to the operator's. The text
// brings its own newline.
func (w *World) Print(to *Entity, level protocol.PrintLevel, text string) {
	if to.Is(Player) || to == w.Terrain() {
		w.outbox.print = protocol.Print{Level: level, Text: text}
		w.engine.Send(to.ID(), &w.outbox.print, server.Reliable)
	}
}

// Broadcast writes to every player's console.
func (w *World) Broadcast(level protocol.PrintLevel, text string) {
	w.outbox.print = protocol.Print{Level: level, Text: text}
	w.engine.Multicast(mgl32.Vec3{}, server.ReachAll, &w.outbox.print, server.Reliable)
}

// Notify shows text in the middle of a player's screen, with a sound. Other
// entities, and nil, are told nothing.
func (w *World) Notify(to *Entity, text, sound string) {
	if to.Is(Player) {
		w.outbox.centerPrint.Text = text
		w.engine.Send(to.ID(), &w.outbox.centerPrint, server.Reliable)
		w.Play(to, protocol.ChannelAuto, sound)
	}
}

// ShowLayout sends a player a page of the HUD.
func (w *World) ShowLayout(to *Entity, layout string, delivery server.Delivery) {
	w.outbox.layout.Text = layout
	w.engine.Send(to.ID(), &w.outbox.layout, delivery)
}

// SendConfig sets a config string for one player's client alone. The level does not keep it.
func (w *World) SendConfig(to *Entity, index protocol.ConfigIndex, value string, delivery server.Delivery) {
	w.outbox.config = protocol.ConfigString{Index: index, Value: value}
	w.engine.Send(to.ID(), &w.outbox.config, delivery)
}

// Send sends a player any other message.
func (w *World) Send(to sim.EntityID, message protocol.Message) {
	w.engine.Send(to, message, server.Reliable)
}
