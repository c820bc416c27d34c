// Package monster is the Strogg, their prisoners and their turrets.
//
// One engine runs them all. A [species] is a table of numbers and of moves, which are
// runs of animation frames; ten times a second a monster shows the next frame, takes
// the step that goes with it, and does whatever [action] the table has there. The
// tables are in the files named species_*.go.
package monster

import (
	"math"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
)

// Register adds the classnames of monsters and of what belongs to them.
func Register(c *entity.Catalog) {
	c.Kinds(new(Monster), new(cannon), new(turretBase), new(mark), new(ejection), new(figure))
	for class, kind := range bestiary {
		c.Class(class, entity.CampaignOnly(kind.spawn))
	}
	c.Class("target_actor", spawnMark)
	c.Class("turret_breach", spawnCannon)
	c.Class("turret_base", spawnTurretBase)
	c.Class("monster_boss3_stand", entity.CampaignOnly(spawnWaitingMakron))
}

// bestiary has the species by classname.
var bestiary = index(
	lightGuard, shotgunGuard, machinegunGuard, infantry, gunner, berserk, gladiator, chick, medic,
	parasite, mutant, brain, flipper, flyer, floater, hover,
	tank, tankCommander, supertank, boss2, jorg, makron,
	turretDriver, insane, actor,
)

// Monster is the behaviour of every creature but the players.
type Monster struct {
	Species  string // a classname
	Life     Life
	Friendly bool // on the players' side, and not counted as a kill
	Orders
	Animation
	Mind
	Stride Stride
	Vitals
}

// Life is how far a monster has come from the map's text to the grave.
type Life uint8

// The stages of life.
const (
	Active   Life = iota // or still in its death throes
	Dormant              // out of the level until it is triggered
	Arriving             // triggered, and there on the next frame
	Corpse
)

// Orders are what the map says about a monster.
type Orders struct {
	Flags      entity.SpawnFlags
	Route      string         // its target, until it is known what kind of thing that names
	RallyPoint string         // the point_combat to run to before it fights
	Death      entity.Targets // fired when it dies
	Loot       item.ID
}

// The spawn flags of all monsters.
const (
	ambush    entity.SpawnFlags = 1 << iota // it wakes only to what it sees for itself
	triggered                               // it appears when it is used
	sighted                                 // an older way to say ambush
)

// forever is a time that never comes.
const forever time.Duration = math.MaxInt64

// Kind implements [entity.Behaviour].
func (*Monster) Kind() string { return "monster" }

// Valid reports whether the tables have the monster's species and move.
func (s *Monster) Valid() bool {
	kind := bestiary[s.Species]
	return kind != nil && kind.moves[s.Move] != nil && s.Life <= Corpse
}

// beast is a monster with all that its actions need. It is passed by value, so that
// it stays off the heap.
type beast struct {
	*Monster
	w    *entity.World
	e    *entity.Entity
	kind *species
	hit  wound // during pain and death
}

func (s *Monster) in(w *entity.World, e *entity.Entity) beast {
	return beast{Monster: s, w: w, e: e, kind: bestiary[s.Species]}
}

// monsterOf returns the behaviour of e, or nil if e is nil or no monster.
func monsterOf(e *entity.Entity) *Monster {
	if e == nil {
		return nil
	}
	s, _ := e.Behaviour.(*Monster)
	return s
}

// gone reports whether something that the monster set off has removed or gibbed it.
func (m beast) gone() bool { return monsterOf(m.e) != m.Monster }

// Think runs one frame of the monster's life.
func (s *Monster) Think(w *entity.World, e *entity.Entity) {
	switch m := s.in(w, e); s.Life {
	case Arriving:
		m.appear()
	case Corpse:
		m.decay()
	case Active:
		w.After(e, entity.Frame)
		before := m.pose()
		m.animate()
		if m.gone() {
			return
		}
		m.spread(before)
		m.endure()
		if !m.gone() {
			m.glow()
		}
	}
}

// Use wakes the monster to whoever set it off, or brings it into the level.
func (s *Monster) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	m, culprit := s.in(w, e), signal.Activator
	switch {
	case s.Life == Dormant:
		s.Life = Arriving
		if culprit.Is(entity.Player) {
			s.Enemy = culprit.Handle()
		}
		w.After(e, entity.Frame)
	case s.Life != Active || e.Is(entity.Dead):
	case m.kind.used != nil:
		m.do(m.kind.used)
	case m.enemy() == nil && !culprit.Is(entity.NoTarget) && (culprit.Is(entity.Player) || isFriendly(culprit)):
		m.hunt(culprit)
	}
}
