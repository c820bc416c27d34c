package realmods

import (
	"io/fs"
	"math"
	"testing"
	"time"

	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// lane has each team start at one end, and pass the enemy's flag on the way to its own.
var lane = servertest.Map{World: servertest.Room(vec{0, -256, 0}, vec{1000, 256, 256}), Entities: entities(`
	info_player_team1 origin=17,0,24
	item_flag_team2 origin=200,0,24
	item_flag_team1 origin=600,0,24
	info_player_team2 origin=983,0,24 angle=180
	info_player_deathmatch origin=900,0,24 angle=180`)}

func (s *stage) enlist(name, commands string) *servertest.Client {
	c := s.Join(name, protocol.Wide)
	s.equip(c, commands)
	return c
}

// walkTo takes a client along the lane, which it faces, until it has passed a place.
func (s *stage) walkTo(c *servertest.Client, x float32) {
	side := func() bool { return c.Snapshot.PlayerState.Motion.Position()[0] < x }
	before := side()
	c.Command.Forward = 200
	s.timeUntil(10*time.Second, func() bool { return side() != before })
	c.Command.Forward = 0
	s.Run(time.Second)
}

func (s *stage) fire(c *servertest.Client, length time.Duration) {
	c.Command.Buttons = sim.ButtonAttack
	s.Run(length)
	c.Command.Buttons = 0
	s.Run(1800 * time.Millisecond)
}

func scoring(s *stage) {
	const redCaptures = 18
	mate := s.enlist("Cat", "team red")
	mate.Command.Side = 400
	s.Run(10 * time.Second) // before which the library gives assists for nothing
	s.equip(s.ann, "team red; give weapons; give ammo; use railgun")
	bob := s.enlist("Bob", "team blue")
	after := func(deed string) {
		for _, c := range []*servertest.Client{s.ann, mate, bob} {
			s.note("points after "+deed, stat(c, protocol.StatFrags), exactly)
		}
		s.note("captures after "+deed, stat(s.ann, redCaptures), exactly)
	}
	s.walkTo(s.ann, 200)
	s.walkTo(bob, 600)
	after("both flags are taken")
	s.fire(s.ann, 200*time.Millisecond)
	after("killing the carrier")
	s.walkTo(s.ann, 500)
	after("returning the flag")
	s.walkTo(s.ann, 600)
	after("a capture with both assists")
	s.fire(bob, 100*time.Millisecond)
	s.fire(s.ann, 200*time.Millisecond)
	after("defending the base")
}

// exchange has Ann fire at another player, each after some commands.
func exchange(ann, other string) func(*stage) {
	return func(s *stage) {
		bob := s.enlist("Bob", other)
		s.walkTo(bob, 100+700*bob.Snapshot.PlayerState.Motion.Position()[0]/1000)
		s.equip(s.ann, "team red; give weapons; give ammo; "+ann)
		dealt := s.wounds(bob)
		s.fire(s.ann, 1300*time.Millisecond)
		s.note("damage", *dealt, exactly)
		s.note("armour left", stat(bob, protocol.StatArmor), exactly)
		s.note("ammunition left", stat(s.ann, protocol.StatAmmo), exactly)
	}
}

func TestTheBuiltInCTFPlaysAsYamagisDoes(t *testing.T) {
	library := codeOf(t, "ctf")[0]
	for name, play := range map[string]func(*stage){
		"scoring":          scoring,
		"a teammate":       exchange("use railgun", "team red; give body armor"),
		"Power Amplifier":  exchange("use railgun; give power amplifier", "team blue; give jacket armor"),
		"Disruptor Shield": exchange("use railgun", "team blue; give disruptor shield; give combat armor"),
		"Time Accel":       exchange("use railgun; give time accel", "team blue"),
		"the hook's blow":  exchange("use grapple", "team blue"),
		"AutoDoc": func(s *stage) {
			s.equip(s.ann, "team red; give autodoc")
			s.note("health", health(s.ann), 5) // a pulse, which the library times by rounded floats
			s.Run(10 * time.Second)
			s.note("health in the end", health(s.ann), exactly)
		},
		"the hook's pull": func(s *stage) {
			s.equip(s.ann, "team red; use grapple")
			s.ann.Command.Angles[0], s.ann.Command.Buttons = sim.AngleToShort(-10), sim.ButtonAttack
			s.note("seconds across", s.timeUntil(10*time.Second, func() bool { return s.ann.Snapshot.PlayerState.Motion.Position()[0] > 900 }), 2*oneFrame)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := scene{settings: "deathmatch 1; dmflags 524288; maxclients 3", level: lane, play: play}
			ours := c.measure(t, func(files fs.FS) *servertest.Rig { return servertest.New(t, server.Config{Files: files}, game.New) })
			theirs := c.measure(t, func(files fs.FS) *servertest.Rig { return serve(t, library, files).Rig })
			for i, f := range ours {
				t.Logf("%s: %.2f here, %.2f in the library", f.name, f.value, theirs[i].value)
				if math.Abs(f.value-theirs[i].value) > f.margin+1e-6 {
					t.Errorf("%s differs", f.name)
				}
			}
		})
	}
}
