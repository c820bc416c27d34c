// Package player is the people in a level: how they join, move, fight, die and score,
// and what they see.
package player

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Register adds players, their corpses and the places where they start.
func Register(c *entity.Catalog) {
	c.Kinds(new(Player), new(corpse))
	c.Class(ClassStart, entity.Marker)
	c.Class(ClassCoop, entity.Marker)
	c.Class(TeamStarts[0], entity.Marker)
	c.Class(TeamStarts[1], entity.Marker)
	c.Class(classIntermission, entity.Marker)
	c.Class(ClassDeathmatch, spawnPad)
}

// Player is the behaviour of a player's entity, which exists from the moment that the
// player connects.
type Player struct {
	Profile Profile
	Record  Record
	Stage   Stage
	Team    Team // where players choose one; it is kept from level to level
	Bot     bool `save:"-"`
	// Loadout is what the player came into the level with, and respawns with in co-op.
	Loadout Loadout
	Help    Help
	Chat    Chat
	Life

	// lastAngles are those of the last command. They are no part of the state, since a
	// client starts from zero after each load; see Life.Motion.
	lastAngles [3]int16
	aim        aim
	news       news
	password   string // as its userinfo gives it
}

// Stage is how far a player has got into the level.
type Stage uint8

// The stages.
const (
	Arriving Stage = iota // it has no body yet
	Playing
	Resuming // its body was in a save, and waits for it
)

// Profile is what a player's userinfo asks for.
type Profile struct {
	Name      string
	Skin      string // model/skin
	FOV       float32
	Side      float32 // of the gun: 1 for right, -1 for left, 0 for the middle
	Spectator bool    // wants to watch
}

// Record is a player's results.
type Record struct {
	Frags, Deaths, Suicides, Pickups int
	Joined                           time.Duration
}

// Loadout is what a player takes from one level or life to the next.
type Loadout struct {
	Bag               item.Bag
	Health, MaxHealth int
	Cheats            entity.Flags
}

// Help is what a player has seen of the help computer.
type Help struct {
	Seen  int // the last change of objectives that was signalled
	Beeps int // how many more times it will call
	News  bool
}

// Life is all that starts afresh at each spawn.
type Life struct {
	// Motion is the result of the last move. Its DeltaAngles include that command's
	// angles, and so are the view itself.
	Motion   sim.Motion
	View     mgl32.Vec3
	Buttons  sim.Buttons
	Tapped   sim.Buttons // pressed since the gun's last step
	Jumping  bool        // a spectator holds the jump key
	Light    uint8
	Gear     item.Kit
	Hand     weapon.Hand
	Body     Animation
	Senses   Senses
	Lungs    Lungs
	Page     Page
	Born     time.Duration
	Died     time.Duration
	Gibbed   bool
	Killer   entity.Handle
	Watching bool          // as a spectator
	Chasing  entity.Handle // whom the spectator follows
	LastSeen mgl32.Vec3    // where it was a frame ago, for the trail
}

// Of returns e's behaviour as a player, or nil.
func Of(e *entity.Entity) *Player {
	if !e.Present() {
		return nil
	}
	p, _ := e.Behaviour.(*Player)
	return p
}

// Kind implements [entity.Behaviour].
func (*Player) Kind() string { return "player" }

// Kit implements [item.Carrier].
func (p *Player) Kit() *item.Kit { return &p.Gear }

// Took implements [item.Carrier].
func (p *Player) Took(w *entity.World, e *entity.Entity, id item.ID) {
	p.Record.Pickups++
	p.Senses.Bonus, p.Senses.Found, p.Senses.FoundUntil = 0.25, id, w.Now+noticeTime
	w.Play(e, protocol.ChannelItem, id.Item().Sound)
}

// Score implements [damage.Scorer].
func (p *Player) Score(points int) { p.Record.Frags += points }

// LightLevel implements [entity.Lit].
func (p *Player) LightLevel() uint8 { return p.Light }

const (
	maxName    = 15
	defaultFOV = 90
	maxFOV     = 160
)

func profileOf(w *entity.World, info protocol.Userinfo) Profile {
	name := strings.TrimSpace(info.Get("name"))
	profile := Profile{
		Name: cmp.Or(name[:min(len(name), maxName)], "Player"), Skin: cmp.Or(info.Get("skin"), "male/grunt"),
		FOV: defaultFOV, Side: 1, Spectator: w.AllowsSpectators && wantsToWatch(info),
	}
	if fov, err := strconv.ParseFloat(info.Get("fov"), 32); err == nil && fov >= 1 {
		profile.FOV = float32(min(fov, maxFOV))
	}
	switch info.Get("hand") {
	case "1":
		profile.Side = -1
	case "2":
		profile.Side = 0
	}
	return profile
}

func wantsToWatch(info protocol.Userinfo) bool {
	value := info.Get("spectator")
	return value != "" && value != "0"
}

// NewLoadout returns what a new player has.
func NewLoadout() Loadout { return Loadout{Bag: item.NewBag(), Health: 100, MaxHealth: 100} }

// face turns the player's view.
func (p *Player) face(angles mgl32.Vec3) {
	p.View = angles
	for axis, angle := range angles {
		p.Motion.DeltaAngles[axis] = sim.AngleToShort(angle)
	}
}

func (p *Player) ducked() bool { return p.Motion.Flags&sim.Ducked != 0 }

func tell(w *entity.World, e *entity.Entity, text string) { w.Print(e, protocol.PrintHigh, text+"\n") }

// Check reports an entity of a save that is only partly a player.
func Check(entities []entity.Entity) error {
	for i := range entities {
		e := &entities[i]
		if p, ok := e.Behaviour.(*Player); ok != e.Is(entity.Player) || ok && (p.Stage > Resuming || e.Linked != (p.Stage == Playing)) {
			return fmt.Errorf("entity %d is confused with a player", e.ID())
		}
	}
	return nil
}
