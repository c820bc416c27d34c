package monster_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/monster"
)

// slay kills a monster cleanly, and runs until it lies still.
func slay(s *Stage, e *entity.Entity) {
	hurt(s, e, s.Terrain(), e.Health)
	s.Until("it lay still", func() bool { return mind(e).Life == monster.Corpse })
}

func TestACorpseInACornerStaysOnTheFloor(t *testing.T) {
	for _, class := range []string{"flipper", "makron", "parasite", "chick", "tank", "gladiator", "mutant", "medic"} {
		s := hall(t, "monster_"+class+" origin=0,0,30")
		e := s.Find("monster_" + class)
		hurt(s, e, s.Terrain(), e.Health)
		for mind(e).Life != monster.Corpse {
			e.State.Origin[0] = 2047 - e.Box.Maxs[0]
			s.Step()
		}
		s.Run(2 * time.Second)
		Equal(t, class+" is in the wall or floor", s.Sweep(e, e.State.Origin, e.State.Origin).StartSolid, false)
		Near(t, class+"'s underside", e.State.Origin[2]+e.Box.Mins[2], 0, 1)
	}
}

func TestACorpseRidesALiftUnderAPlayersFeet(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_plat model=*1 height=200 \n monster_parasite origin=0,0,40",
		Models:   Brushes(Box(-100, -100, 200, 100, 100, 208)),
	})
	e, lift := s.Find("monster_parasite"), s.Find("func_plat")
	slay(s, e)
	p := s.JoinAt(0, 0)
	p.Place(e.State.Origin[0], e.State.Origin[1], 32.125)
	within(t, s, 3*time.Second, "the lift was up", func() bool { return lift.State.Origin[2] == 0 })
	Near(t, "the corpse's height", e.State.Origin[2], 232, 1)
	Equal(t, "its health", e.Health, 0)
}

func TestOneShotLeavesABloodiedCorpse(t *testing.T) {
	for class, skin := range map[string]uint32{"monster_infantry": 1, "monster_soldier": 3, "monster_mutant": 1} {
		s := hall(t, class+" origin=0,0,24")
		slay(s, s.Find(class))
		Equal(t, class+"'s skin", s.Find(class).State.Skin, skin)
	}
}

func TestBothHalvesOfMakronCanBeBlownApart(t *testing.T) {
	s := hall(t, "monster_makron origin=-2016,0,1") // with his back to the wall
	legs := s.Find("monster_makron")
	slay(s, legs)
	torso := s.Find("makron_torso")
	Equal(t, "the torso lies in the open", torso.OnGround() && !s.Sweep(torso, torso.State.Origin, torso.State.Origin).StartSolid, true)
	for range 19 {
		hurt(s, legs, s.Terrain(), 100)
	}
	Equal(t, "the legs outlast 1,900", mind(legs) != nil, true)
	hurt(s, legs, s.Terrain(), 100)
	Equal(t, "the legs outlast 2,000", mind(legs) != nil, false)
	s.Run(30 * time.Second)
	Equal(t, "torsos without legs", s.Count("makron_torso"), 1)
	hurt(s, torso, s.Terrain(), 200)
	s.Run(30 * time.Second)
	Equal(t, "torsos after a blast", s.Count("makron_torso"), 0)
}
