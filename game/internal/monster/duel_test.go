package monster_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// harm is a range of damage that one hit may do.
type harm struct{ least, most int }

// The figures of Quake 2 3.20, set down apart from the tables.
var roster = []struct {
	class     string
	health    int
	gibHealth int    // zero for one that always comes apart
	far, near []harm // what its attacks do from a distance, and at arm's length
}{
	{"monster_soldier_light", 20, -30, []harm{{5, 5}}, nil},
	{"monster_soldier", 30, -30, []harm{{2, 2}}, nil},
	{"monster_soldier_ss", 40, -30, []harm{{2, 2}}, nil},
	{"monster_infantry", 100, -40, []harm{{3, 3}}, []harm{{5, 9}}},
	{"monster_gunner", 175, -70, []harm{{3, 3}, {10, 50}}, nil},
	{"monster_berserk", 240, -60, nil, []harm{{5, 10}, {15, 20}}},
	{"monster_gladiator", 400, -175, []harm{{50, 50}}, []harm{{20, 24}}},
	{"monster_chick", 175, -70, []harm{{50, 50}}, []harm{{10, 15}}},
	{"monster_medic", 300, -130, []harm{{2, 2}}, nil},
	{"monster_parasite", 175, -50, []harm{{5, 5}, {2, 2}}, nil},
	{"monster_mutant", 300, -120, []harm{{40, 49}}, []harm{{10, 14}}},
	{"monster_brain", 300, -150, nil, []harm{{10, 14}, {15, 19}}},
	{"monster_flipper", 50, -30, nil, []harm{{5, 5}}},
	{"monster_flyer", 50, 0, []harm{{1, 1}}, []harm{{5, 5}}},
	{"monster_floater", 200, 0, []harm{{1, 1}}, []harm{{5, 10}}},
	{"monster_hover", 240, -100, []harm{{1, 1}}, nil},
	{"monster_tank", 750, -200, []harm{{20, 20}, {30, 30}, {50, 50}}, nil},
	{"monster_tank_commander", 1000, -225, []harm{{20, 20}, {30, 30}, {50, 50}}, nil},
	{"monster_supertank", 1500, 0, []harm{{6, 6}, {50, 50}}, nil},
	{"monster_boss2", 2000, 0, []harm{{6, 6}, {50, 50}}, nil},
	{"monster_jorg", 3000, 0, []harm{{6, 6}, {10, 10}, {200, 200}}, nil},
	{"monster_makron", 3000, -2000, []harm{{15, 15}, {50, 50}, {10, 10}, {200, 200}}, nil},
}

// duel starts a level with one monster, who faces along +X.
func duel(t *testing.T, class string) (*Stage, *entity.Entity) {
	setup := Setup{Entities: class + " origin=0,0,30", Settings: "skill 1", Seed: 1}
	if class == "monster_flipper" {
		setup.Brushes = Brushes(Filled(Box(-2048, -2048, 0, 2048, 2048, 200), world.Water))
	}
	s := New(t, setup)
	return s, s.Find(class)
}

func TestEachMonsterNoticesThePlayerAndComes(t *testing.T) {
	for _, row := range roster {
		t.Run(row.class, func(t *testing.T) {
			s, e := duel(t, row.class)
			p := join(s, -700, 0)
			p.Set(entity.God|entity.NoKnockback, true)
			s.Run(2 * time.Second)
			if e.Health != row.health || s.Monsters.Total != 1 || s.Get(mind(e).Enemy) != nil {
				t.Fatalf("behind its back: health %d, %d monsters, enemy %v", e.Health, s.Monsters.Total, mind(e).Enemy)
			}
			p.Place(900, 100, 25)
			within(t, s, 300*time.Millisecond, "it noticed", func() bool { return mind(e).Enemy == p.Handle() })
			within(t, s, 3*time.Minute, "it came", func() bool { return gap(e, p.Entity) < 600 })
			if len(s.Warnings) > 0 {
				t.Error(s.Warnings)
			}
		})
	}
}

// dummy is a target that notes every hit.
type dummy struct{ hits []damage.Blow }

func (*dummy) Kind() string { return "dummy" }

func (d *dummy) Adjust(_ *entity.World, _ *entity.Entity, blow damage.Blow) damage.Blow {
	d.hits = append(d.hits, blow)
	blow.Amount = 0
	return blow
}

// provoke sets a monster on a dummy of a player's size.
func provoke(s *Stage, e *entity.Entity) (*entity.Entity, *dummy) {
	target := s.Create("dummy")
	target.Box, target.EyeHeight, target.Health = entity.Column(16, -24, 32), 22, 100
	target.Flags = entity.Monster | entity.Vulnerable
	d := entity.Attach[dummy](s.World, target)
	target.State.Origin = mgl32.Vec3{300, 0, 24.125}
	s.Show(target, server.ShapeBox)
	hurt(s, e, target, 1)
	return target, d
}

func TestEachMonsterHurtsByTheOriginalsNumbers(t *testing.T) {
	for _, row := range roster {
		for distance, harms := range map[float32][]harm{60: row.near, 260: row.far} {
			if harms == nil {
				continue
			}
			t.Run(fmt.Sprint(row.class, "/", distance), func(t *testing.T) {
				s, e := duel(t, row.class)
				target, d := provoke(s, e)
				seen := map[harm]int{}
				within(t, s, 5*time.Minute, fmt.Sprint("it had done each of ", harms, " thrice"), func() bool {
					if mind(e).Move == "run" || distance < 100 { // the dummy backs away between attacks
						e.State.Origin[0], e.State.Origin[1] = target.State.Origin[0]-distance, 0
						s.Link(e)
					}
					for _, hit := range d.hits {
						i := slices.IndexFunc(harms, func(h harm) bool { return h.least <= hit.Amount && hit.Amount <= h.most })
						switch {
						case hit.Attacker != e:
							t.Fatalf("%s got the blame", hit.Attacker.Class)
						case i >= 0:
							seen[harms[i]]++
						case !hit.Traits.Has(damage.Indirect) && hit.Cause != damage.BFGFlash && (distance < 100 || hit.Cause != damage.Melee):
							t.Fatalf("it did %d damage", hit.Amount)
						}
					}
					d.hits = nil
					return !slices.ContainsFunc(harms, func(h harm) bool { return seen[h] < 3 })
				})
			})
		}
	}
}

func TestEachMonsterFeelsPainAndDies(t *testing.T) {
	for _, row := range roster {
		t.Run(row.class, func(t *testing.T) {
			s, e := duel(t, row.class)
			p, corpse := join(s, -1500, 0), e.Handle()
			s.Run(time.Second)
			before, skin := mind(e).Move, e.State.Skin
			s.Sounds = nil
			hurt(s, e, s.Terrain(), min(row.health/3, 70))
			if mind(e).Move == before || len(s.Sounds) != 1 || e.State.Skin != skin {
				t.Fatalf("in pain it plays %q with %q in skin %d", mind(e).Move, s.Sounds, e.State.Skin)
			}
			hurt(s, e, p.Entity, e.Health-1)
			if e.State.Skin != skin+1 || mind(e).Enemy != p.Handle() {
				t.Fatalf("near death it has skin %d and enemy %v", e.State.Skin, mind(e).Enemy)
			}
			s.Sounds = nil
			hurt(s, e, p.Entity, 1)
			if len(s.Sounds) != 1 || s.Monsters.Done != 1 {
				t.Fatalf("it dies with %q, and %d kills are counted", s.Sounds, s.Monsters.Done)
			}
			within(t, s, 12*time.Second, "it was out of the way", func() bool {
				return s.Get(corpse) == nil || e.Shape == server.ShapeNone || e.Contents == world.Corpse
			})
			if row.gibHealth == 0 {
				if s.Shown(protocol.TempExplosion1) == 0 || s.Get(corpse) != nil && mind(e) != nil {
					t.Error("it did not explode")
				}
				return
			}
			hurt(s, e, p.Entity, -row.gibHealth-1)
			if s.Count("gib") != 0 {
				t.Error("it came apart too soon")
			}
			hurt(s, e, p.Entity, 1)
			if s.Count("gib") < 4 || s.Monsters.Done != 1 {
				t.Errorf("there are %d gibs and %d kills", s.Count("gib"), s.Monsters.Done)
			}
		})
	}
}
