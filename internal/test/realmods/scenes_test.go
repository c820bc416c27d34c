package realmods

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Margins. One below zero is a share of the library's figure.
const (
	exactly   = 0
	oneFrame  = 0.1
	twentieth = -0.05
	// byChance is for the mean of a few fights, each of which varies by a third or so.
	byChance = -0.2
)

type vec = mgl32.Vec3

func hall(lines string, models ...servertest.Brush) servertest.Map {
	m := servertest.Hall()
	m.Entities = entities(lines)
	for _, brush := range models {
		m.Models = append(m.Models, []servertest.Brush{brush})
	}
	return m
}

// duel has two players face each other, each with a wall behind.
var duel = servertest.Map{World: servertest.Room(vec{0, -512, 0}, vec{400, 512, 256}), Entities: entities(`
	info_player_start origin=17,0,24
	info_player_deathmatch origin=17,0,24
	info_player_deathmatch origin=383,0,24 angle=180`)}

const duelSettings = "deathmatch 1; dmflags 512" // each starts far from the other

// shoot has Ann hold fire at Bob, who pushes back against his wall. It notes what each suffers.
func (s *stage) shoot(weapon, victimGets string, length time.Duration, margin float64) {
	bob := s.Join("Bob", protocol.Wide)
	s.equip(bob, victimGets)
	s.equip(s.ann, "give weapons; give ammo; use "+weapon)
	dealt, suffered := s.wounds(bob), s.wounds(s.ann)
	s.ann.Command.Buttons, bob.Command.Forward = sim.ButtonAttack, -400
	began := s.Now
	s.note("seconds to the first hit", s.timeUntil(length, func() bool { return *dealt > 0 }), oneFrame)
	s.Run(began + length - s.Now)
	s.ann.Command.Buttons = 0
	s.Run(3 * time.Second)
	s.note("damage", *dealt, margin)
	s.note("damage to the shooter", *suffered, margin)
	s.note("ammunition left", stat(s.ann, protocol.StatAmmo), exactly)
	s.note("armour left", stat(bob, protocol.StatArmor), exactly)
	bob.Do("disconnect")
	s.Run(protocol.ClassicTick)
}

func weaponScenes() (scenes []scene) {
	for _, weapon := range []string{
		"Blaster", "Shotgun", "Super Shotgun", "Machinegun", "Chaingun", "Grenades", "Grenade Launcher", "Rocket Launcher", "HyperBlaster", "Railgun", "BFG10K",
	} {
		scenes = append(scenes, scene{weapon, duelSettings, duel, 8, func(s *stage) { s.shoot(weapon, "", 5*time.Second, 2*twentieth) }})
	}
	return scenes
}

func armourScenes() (scenes []scene) {
	for name, gear := range map[string]string{
		"jacket armour": "give Jacket Armor", "combat armour": "give Combat Armor", "body armour": "give Body Armor",
		"power screen": "give cells; give Power Screen", "power shield": "give cells; give Power Shield",
		"invulnerability": "give Invulnerability",
	} {
		for _, weapon := range []string{"Blaster", "Railgun"} {
			scenes = append(scenes, scene{name + " against " + weapon, "deathmatch 1; dmflags 528", duel, 1, func(s *stage) {
				s.shoot(weapon, gear, 1200*time.Millisecond, exactly)
			}})
		}
	}
	return scenes
}

func hazardScenes() (scenes []scene) {
	for _, height := range []int{150, 250, 350, 480} {
		scenes = append(scenes, scene{fmt.Sprint("a fall of ", height), "", hall(fmt.Sprint("info_player_start origin=0,0,", height-10)), 1, func(s *stage) {
			s.Run(3 * time.Second)
			s.note("damage", 100-health(s.ann), 2)
		}})
	}
	pool := world.Box{Mins: vec{100, -512, 0}, Maxs: vec{2048, 512, 400}}
	wade := func(length time.Duration) func(*stage) {
		return func(s *stage) {
			damage := s.wounds(s.ann)
			s.ann.Command.Forward = 400
			s.Run(length)
			s.note("damage", *damage, twentieth)
		}
	}
	for name, contents := range map[string]world.Contents{"lava": world.Lava, "slime": world.Slime, "drowning": world.Water} {
		level := hall("info_player_start origin=0,0,24")
		level.World = append(level.World, servertest.Brush{Box: pool, Contents: contents})
		scenes = append(scenes, scene{name, "", level, 1, wade(25 * time.Second)})
	}
	for name, keys := range map[string]string{"trigger_hurt": "dmg=7", "slow trigger_hurt": "dmg=7 spawnflags=16"} {
		scenes = append(scenes, scene{name, "", hall("info_player_start origin=0,0,24\ntrigger_hurt model=*1 "+keys, servertest.Block(pool.Mins, pool.Maxs)), 1, wade(25 * time.Second)})
	}
	return append(scenes,
		scene{"target_laser", "", hall("info_player_start origin=0,0,24\ntarget_laser origin=2020,-500,24 angle=90 spawnflags=1 dmg=3"), 1, wade(20 * time.Second)},
		scene{"barrel", "", hall("info_player_start origin=0,0,24\nmisc_explobox origin=100,0,2"), 1, func(s *stage) {
			s.Run(2 * time.Second)
			damage := s.wounds(s.ann)
			s.ann.Command.Buttons, s.ann.Command.Angles[0] = sim.ButtonAttack, sim.AngleToShort(10)
			s.note("seconds to its blast", s.timeUntil(5*time.Second, func() bool { return *damage > 0 }), oneFrame)
			s.note("damage", *damage, 2)
		}},
	)
}

// journey times the first brush model's way out and back, once Ann has set off.
func journey(s *stage) {
	s.Run(time.Second)
	place := func() [2]vec { return [2]vec{s.seen("*1").Origin, s.seen("*1").Angles} }
	start := place()
	rests := func() func() bool {
		last := [2]vec{{-1}}
		return func() bool {
			before := last
			last = place()
			return last == before
		}
	}
	s.ann.Command.Forward = 400
	s.note("seconds until it moves", s.timeUntil(10*time.Second, func() bool { return place() != start }), oneFrame)
	s.ann.Command.Forward = -400
	s.note("seconds of travel", s.timeUntil(20*time.Second, rests()), oneFrame)
	end := place()
	s.note("units and degrees", float64(end[0].Sub(start[0]).Len()+end[1].Sub(start[1]).Len()), 0.2)
	s.note("seconds of rest", s.timeUntil(20*time.Second, func() bool { return place() != end }), oneFrame)
	s.note("seconds of the next leg", s.timeUntil(20*time.Second, rests()), oneFrame)
}

func mapScenes() []scene {
	const start, plate = "info_player_start origin=0,0,24\n", "\ntrigger_once model=*2 target=go "
	slab, trigger := servertest.Block(vec{600, -64, 0}, vec{632, 64, 200}), servertest.Block(vec{100, -64, 0}, vec{140, 64, 100})
	mover := func(name, lines string) scene {
		return scene{name, "", hall(start+lines, slab, trigger), 1, journey}
	}
	flight := func(s *stage) {
		s.Run(time.Second)
		s.ann.Command.Forward = 400
		var top float32
		s.timeUntil(2*time.Second, func() bool {
			top = max(top, s.ann.Snapshot.PlayerState.Motion.Position()[2])
			return false
		})
		s.note("height", float64(top), twentieth)
		s.note("distance", float64(s.ann.Snapshot.PlayerState.Motion.Position().Len()), twentieth)
	}
	scenes := []scene{
		mover("door", "func_door model=*1 angle=-1 targetname=go"+plate),
		mover("late door", "func_door model=*1 angle=90 speed=35 wait=1.5 lip=20 targetname=go"+plate+"delay=1.3"),
		mover("accelerating door", "func_door model=*1 angle=-1 speed=40 accel=5 decel=10 targetname=go"+plate),
		mover("rotating door", "func_door_rotating model=*1 distance=80 speed=30 targetname=go"+plate),
		mover("secret door", "func_door_secret model=*1 angle=90 targetname=go"+plate),
		mover("water", "func_water model=*1 angle=-1 wait=2 speed=50 targetname=go"+plate),
		mover("train", "func_train model=*1 target=a speed=130 targetname=go\npath_corner targetname=a target=b origin=600,0,0\npath_corner targetname=b target=a origin=900,300,0 wait=2"+plate),
		{"door by approach", "", hall(start+"func_door model=*1 angle=-1", slab), 1, journey},
		{"button", "", hall(start+"func_button model=*1 angle=0 wait=2", slab), 1, journey},
		{"lift", "", hall(start+"func_plat model=*1 height=192", servertest.Block(vec{100, -200, 192}, vec{600, 200, 200})), 1, journey},
		{"trigger_push", "", hall(start+"trigger_push model=*1 angles=-60,0,0 speed=70", trigger), 1, flight},
		{"teleporter", "", hall(start + "misc_teleporter origin=100,0,24 target=there\nmisc_teleporter_dest origin=900,900,24 targetname=there angle=90"), 1, flight},
	}
	for _, item := range []string{"item_health", "item_health_mega", "item_armor_body", "weapon_railgun", "ammo_cells", "item_quad", "item_pack"} {
		scenes = append(scenes, scene{item, "deathmatch 1", hall(start + "info_player_deathmatch origin=0,0,24\n" + item + " origin=100,0,24"), 1, func(s *stage) {
			s.equip(s.ann, "give health 50")
			s.ann.Command.Forward = 400
			s.Run(time.Second)
			s.ann.Command.Forward = 0
			s.note("health and armour", health(s.ann)+stat(s.ann, protocol.StatArmor), exactly)
			taken := len(s.ann.Snapshot.Entities)
			s.note("seconds until it returns", s.timeUntil(200*time.Second, func() bool { return len(s.ann.Snapshot.Entities) > taken }), oneFrame)
		}})
	}
	return scenes
}

func monsterScenes() (scenes []scene) {
	for _, kind := range []string{
		"soldier_light", "soldier", "soldier_ss", "infantry", "gunner", "berserk", "flyer", "parasite", "tank",
		"gladiator", "chick", "medic", "mutant", "brain", "floater", "hover", "supertank", "boss2", "jorg",
	} {
		facing := func(angle int) servertest.Map {
			distance := cmp.Or(map[string]int{"brain": 120}[kind], 400) // which is slow, and has no gun
			return hall(fmt.Sprintf("info_player_start origin=0,0,24\nmonster_%s origin=%d,70,48 angle=%d", kind, distance, angle))
		}
		scenes = append(scenes, scene{kind + " in sight", "", facing(180), 30, func(s *stage) {
			damage := s.wounds(s.ann)
			firstHit := s.timeUntil(15*time.Second, func() bool { return *damage > 0 })
			s.Run(15*time.Second - time.Duration(firstHit*float64(time.Second)))
			s.note("seconds to the first hit", firstHit, 1)
			s.note("damage in 15 s", *damage, byChance)
		}}, scene{kind + " from behind", "", facing(0), 3, func(s *stage) {
			s.equip(s.ann, "give all; god; use Railgun")
			start := s.seen("models/monsters")
			stirs := func() bool { return s.seen("models/monsters").Angles != start.Angles }
			s.note("seconds unaware, of 3", s.timeUntil(3*time.Second, stirs), exactly)
			s.ann.Command.Angles[1] = sim.AngleToShort(90)
			s.Run(protocol.ClassicTick)
			s.ann.Command.Buttons = sim.ButtonAttack
			s.note("seconds to turn to a shot", s.timeUntil(3*time.Second, stirs), 2*oneFrame)
		}})
	}
	return scenes
}
