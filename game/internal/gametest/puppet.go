package gametest

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// commandTime is the length of a puppet's commands, at any tick rate.
const commandTime = 25 * time.Millisecond

// Puppet is a player that repeats one command.
type Puppet struct {
	*entity.Entity
	Player  *player.Player
	Command sim.Command

	stage *Stage
	slot  sim.EntityID
	info  protocol.Userinfo
}

// Join adds a player, who holds its gun in the middle so that it shoots where it looks.
func (s *Stage) Join(name string) *Puppet {
	s.t.Helper()
	p, err := s.Connect(protocol.Userinfo("").With("name", name).With("hand", "2"))
	if err != nil {
		s.t.Fatal(err)
	}
	return p
}

// Connect adds a player with any userinfo, unless the game refuses it.
func (s *Stage) Connect(info protocol.Userinfo) (*Puppet, error) {
	s.t.Helper()
	slot, ok := s.engine.AddBot(info.Get("name"))
	if !ok {
		s.t.Fatal("the server is full")
	}
	if err := s.Game.Connect(slot, info); err != nil {
		s.engine.Drop(slot, err.Error())
		return nil, err
	}
	p := &Puppet{stage: s, slot: slot, info: info}
	s.puppets = append(s.puppets, p)
	p.begin()
	return p, nil
}

// JoinAt adds a player who stands on the hall's floor and faces along +X.
func (s *Stage) JoinAt(x, y float32) *Puppet {
	s.t.Helper()
	p := s.Join(string(rune('A' + len(s.puppets))))
	p.Place(x, y, 24.125)
	return p
}

func (p *Puppet) begin() {
	p.stage.Game.Begin(p.slot)
	p.Entity, p.Command.Angles = p.stage.At(p.slot), [3]int16{}
	p.Player = player.Of(p.Entity)
}

func (p *Puppet) think() {
	p.Command.Msec = uint8(commandTime.Milliseconds())
	for range p.stage.Tick / commandTime {
		p.stage.Game.Think(p.slot, p.Command)
	}
}

// Leave disconnects the player.
func (p *Puppet) Leave() { p.stage.engine.Drop(p.slot, "left") }

// Place puts the player somewhere, at rest.
func (p *Puppet) Place(x, y, z float32) {
	p.State.Origin, p.Velocity, p.Ground = mgl32.Vec3{x, y, z}, mgl32.Vec3{}, entity.Handle{}
	p.stage.Link(p.Entity)
}

// Look turns the player's view to some angles.
func (p *Puppet) Look(pitch, yaw float32) {
	delta := p.Sees().Motion.DeltaAngles
	p.Command.Angles = [3]int16{sim.AngleToShort(pitch) - delta[0], sim.AngleToShort(yaw) - delta[1], -delta[2]}
}

// LookAt turns the player's view to a point.
func (p *Puppet) LookAt(point mgl32.Vec3) {
	angles := exact.VectorAngles(point.Sub(p.Eye()))
	p.Look(angles[0], angles[1])
}

// Sees is the state that the player's client would get.
func (p *Puppet) Sees() *sim.PlayerState { return &p.stage.Game.Player(p.slot).State }

// Do sends a console command.
func (p *Puppet) Do(line string) { p.stage.Game.Command(p.slot, console.Tokenize(line)) }

// SetInfo changes one of the player's settings.
func (p *Puppet) SetInfo(key, value string) {
	p.info = p.info.With(key, value)
	p.stage.Game.UserinfoChanged(p.slot, p.info)
}

// Has returns how many of an item the player carries.
func (p *Puppet) Has(id item.ID) int { return p.Player.Gear.Counts[id] }

// Arm gives the player a weapon and all its ammunition, and runs until it is ready.
func (p *Puppet) Arm(id item.ID) {
	gear := &p.Player.Gear
	gear.Counts[id] = 1
	gear.AddAmmo(id.Item().Ammo, 1000)
	p.Do("use " + id.String())
	p.stage.Until("the weapon is ready", func() bool { return gear.Held == id && p.Player.Hand.Phase == weapon.Ready })
}

// Tap presses fire for one tick.
func (p *Puppet) Tap() {
	p.Command.Buttons = sim.ButtonAttack
	p.stage.Step()
	p.Command.Buttons = 0
}
