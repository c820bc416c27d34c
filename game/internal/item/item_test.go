package item_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// take has the player walk into the item at (100, 0), and step back.
func take(s *Stage, p *Puppet) {
	p.Place(100, 0, 24.125)
	s.Step()
	p.Place(0, 0, 24.125)
}

func stage(t *testing.T, class, settings string) (*Stage, *Puppet) {
	s := New(t, Setup{Entities: class + " origin=100,0,60", Settings: "sv_tick 10; dmflags 0; cheats 1;" + settings})
	return s, s.JoinAt(0, 0)
}

// carried lists what a player has besides a blaster.
func carried(p *Puppet) (list string) {
	for id := item.None + 1; id < item.Count; id++ {
		if id != item.Blaster && p.Has(id) != 0 {
			list += fmt.Sprintf("%d %s, ", p.Has(id), id)
		}
	}
	return list + fmt.Sprintf("%d/%d", p.Health, p.MaxHealth)
}

// The numbers in these tests are those of Quake 2 3.20.
func TestWhatEachItemGivesAndWhenItReturns(t *testing.T) {
	items := map[string]struct {
		gives   string
		seconds time.Duration // zero for never
	}{
		"item_armor_body": {"100 Body Armor, 50/100", 20}, "item_armor_combat": {"50 Combat Armor, 50/100", 20},
		"item_armor_jacket": {"25 Jacket Armor, 50/100", 20}, "item_armor_shard": {"2 Jacket Armor, 50/100", 20},
		"item_power_screen": {"1 Power Screen, 50/100", 60}, "item_power_shield": {"1 Power Shield, 50/100", 60},

		"weapon_shotgun":         {"1 Shotgun, 10 Shells, 50/100", 30},
		"weapon_supershotgun":    {"1 Super Shotgun, 10 Shells, 50/100", 30},
		"weapon_machinegun":      {"1 Machinegun, 50 Bullets, 50/100", 30},
		"weapon_chaingun":        {"1 Chaingun, 50 Bullets, 50/100", 30},
		"weapon_grenadelauncher": {"5 Grenades, 1 Grenade Launcher, 50/100", 30},
		"weapon_rocketlauncher":  {"1 Rocket Launcher, 5 Rockets, 50/100", 30},
		"weapon_hyperblaster":    {"1 HyperBlaster, 50 Cells, 50/100", 30},
		"weapon_railgun":         {"1 Railgun, 10 Slugs, 50/100", 30},
		"weapon_bfg":             {"1 BFG10K, 50 Cells, 50/100", 30},

		"ammo_shells": {"10 Shells, 50/100", 30}, "ammo_bullets": {"50 Bullets, 50/100", 30}, "ammo_cells": {"50 Cells, 50/100", 30},
		"ammo_rockets": {"5 Rockets, 50/100", 30}, "ammo_slugs": {"10 Slugs, 50/100", 30}, "ammo_grenades": {"5 Grenades, 50/100", 30},

		"item_quad": {"1 Quad Damage, 50/100", 60}, "item_invulnerability": {"1 Invulnerability, 50/100", 300},
		"item_silencer": {"1 Silencer, 50/100", 60}, "item_breather": {"1 Rebreather, 50/100", 60}, "item_enviro": {"1 Environment Suit, 50/100", 60},
		"item_ancient_head": {"50/102", 60}, "item_adrenaline": {"100/100", 60},
		"item_bandolier": {"10 Shells, 50 Bullets, 50/100", 60},
		"item_pack":      {"5 Grenades, 10 Shells, 50 Bullets, 50 Cells, 5 Rockets, 10 Slugs, 50/100", 180},

		"item_health_small": {"52/100", 30}, "item_health": {"60/100", 30}, "item_health_large": {"75/100", 30},
		"item_health_mega": {"150/100", 5 + 50 + 20}, // it waits to wear off

		"key_data_cd": {"1 Data CD, 50/100", 0}, "key_power_cube": {"1 Power Cube, 50/100", 0}, "key_pyramid": {"1 Pyramid Key, 50/100", 0},
		"key_data_spinner": {"1 Data Spinner, 50/100", 0}, "key_pass": {"1 Security Pass, 50/100", 0},
		"key_blue_key": {"1 Blue Key, 50/100", 0}, "key_red_key": {"1 Red Key, 50/100", 0},
		"key_commander_head": {"1 Commander's Head, 50/100", 0}, "key_airstrike_target": {"1 Airstrike Marker, 50/100", 0},
	}
	Equal(t, "items tested, besides none, the blaster and those of CTF", len(items), int(item.Grapple)-2)
	for class, want := range items {
		s, p := stage(t, class, "deathmatch 1")
		e := s.Find(class)
		Near(t, class+" lies on the floor", e.State.Origin[2], 15, 0.1)
		p.Health = 50
		take(s, p)
		Equal(t, class, carried(p), want.gives)
		Equal(t, class+" is named", s.Config(protocol.ConfigIndex(p.Sees().Stats[protocol.StatPickupString])), item.OfClass(class).String())
		if want.seconds == 0 {
			Equal(t, class+" is gone", e.Present(), false)
		} else {
			Equal(t, class+" returns", s.Tick+s.Until("it returns", func() bool { return !e.Hidden }), want.seconds*time.Second)
		}
	}
}

func TestAmmunitionLimits(t *testing.T) {
	_, p := stage(t, "info_null", "")
	for _, step := range [][2]string{
		{"ammo", "50 Grenades, 100 Shells, 200 Bullets, 200 Cells, 50 Rockets, 50 Slugs, 100/100"},
		{"bandolier", "50 Grenades, 150 Shells, 250 Bullets, 250 Cells, 50 Rockets, 75 Slugs, 100/100"},
		{"ammo pack", "100 Grenades, 200 Shells, 300 Bullets, 300 Cells, 100 Rockets, 100 Slugs, 100/100"},
		{"bandolier", "100 Grenades, 200 Shells, 300 Bullets, 300 Cells, 100 Rockets, 100 Slugs, 100/100"},
	} {
		p.Do("give " + step[0])
		p.Do("give ammo")
		Equal(t, step[0], carried(p), step[1])
	}
}

func TestWhatIsNotNeededIsLeft(t *testing.T) {
	for class, has := range map[string]string{"ammo_shells": "ammo", "item_health": "health", "item_armor_jacket": "armor"} {
		s, p := stage(t, class+" target=s \n target_secret targetname=s \n info_null", "")
		s.Find(class).State.Origin[0] = 100
		s.Link(s.Find(class))
		p.Do("give " + has)
		take(s, p)
		Equal(t, class+" is left, but fires its targets", [2]int{s.Count(class), s.Secrets.Done}, [2]int{1, 1})
	}
}

func TestArmorIsSalvaged(t *testing.T) {
	_, p := stage(t, "info_null", "")
	for _, step := range [][2]string{
		{"jacket armor", "25 Jacket Armor"}, {"jacket armor", "50 Jacket Armor"}, {"jacket armor", "50 Jacket Armor"},
		{"armor shard", "52 Jacket Armor"}, {"combat armor", "76 Combat Armor"}, {"jacket armor", "88 Combat Armor"},
		{"body armor", "166 Body Armor"}, {"combat armor", "200 Body Armor"}, {"armor shard", "202 Body Armor"},
	} {
		p.Do("give " + step[0])
		Equal(t, step[0], carried(p), step[1]+", 100/100")
	}
}

func TestWhatProtectionStops(t *testing.T) {
	ahead, behind := [3]float32{50, 0, 24}, [3]float32{-50, 0, 24}
	for _, test := range []struct {
		gear string
		blow damage.Blow
		want string
	}{
		{"jacket armor", damage.Blow{Amount: 21}, "18 Jacket Armor, 86/100"},
		{"jacket armor", damage.Blow{Amount: 21, Traits: damage.Energy}, "25 Jacket Armor, 79/100"},
		{"combat armor", damage.Blow{Amount: 21}, "37 Combat Armor, 92/100"},
		{"combat armor", damage.Blow{Amount: 21, Traits: damage.Energy}, "43 Combat Armor, 86/100"},
		{"body armor", damage.Blow{Amount: 21}, "83 Body Armor, 96/100"},
		{"body armor", damage.Blow{Amount: 21, Traits: damage.Energy}, "87 Body Armor, 92/100"},
		{"body armor", damage.Blow{Amount: 21, Traits: damage.PiercesArmor}, "100 Body Armor, 79/100"},
		{"jacket armor", damage.Blow{Amount: 110}, "15/100"},
		{"power screen", damage.Blow{Amount: 30, Point: ahead}, "1 Power Screen, 40 Cells, 80/100"},
		{"power screen", damage.Blow{Amount: 30, Point: behind}, "1 Power Screen, 50 Cells, 70/100"},
		{"power shield", damage.Blow{Amount: 30, Point: behind}, "1 Power Shield, 40 Cells, 90/100"},
		{"invulnerability", damage.Blow{Amount: 500}, "100/100"},
		{"invulnerability", damage.Blow{Amount: 50, Traits: damage.Unstoppable}, "50/100"},
	} {
		s, p := stage(t, "info_null", "")
		p.Do("give " + test.gear)
		if item.Named(test.gear).Is(item.PowerArmor) {
			p.Do("give cells")
		}
		p.Do("use " + test.gear)
		damage.Deal(s.World, p.Entity, test.blow)
		Equal(t, fmt.Sprint(test.gear, " against ", test.blow.Amount), carried(p), test.want)
	}
}

func TestAPowerUpLastsThirtySecondsAndWarns(t *testing.T) {
	s, p := stage(t, "item_quad", "deathmatch 1; dmflags 16; sv_tick 40")
	take(s, p)
	Equal(t, "at once", p.State.Effects == sim.EffectQuad && p.Sees().Stats[protocol.StatTimer] == 29, true)
	Near(t, "the warning", s.Until("it warns", func() bool { return s.Heard("items/damage2.wav") }), 27*time.Second, entity.Frame)
	s.Run(3 * time.Second)
	Equal(t, "over", p.State.Effects == 0 && p.Sees().Stats[protocol.StatTimerIcon] == 0 && p.Sees().Tint[3] == 0, true)
}

func TestHowManyPowerUpsEachSkillCarries(t *testing.T) {
	for skill, want := range []int{4, 2, 1, 1} {
		_, p := stage(t, "info_null", fmt.Sprint("skill ", skill))
		for range 4 {
			p.Do("give quad damage")
		}
		Equal(t, fmt.Sprint("skill ", skill), p.Has(item.Quad), want)
	}
}

func TestDroppedThingsFlyAndExpire(t *testing.T) {
	s, p := stage(t, "info_null", "deathmatch 1")
	p.Do("give shells 14")
	p.Do("drop shells")
	p.Do("drop blaster")
	shells := s.Find("ammo_shells")
	s.Run(2 * time.Second)
	Equal(t, "kept", carried(p), "4 Shells, 100/100")
	Near(t, "the throw: 13 units to the hand, and 0.65 s at 100 a second", shells.State.Origin[0], 78, 1)
	take(s, p)
	Equal(t, "taken back, for good", carried(p) == "14 Shells, 100/100" && !shells.Present(), true)
	p.Do("drop shells")
	Equal(t, "its life", s.Until("it goes", func() bool { return s.Count("ammo_shells") == 0 }), 30*time.Second)

	p.Arm(item.Shotgun)
	p.Do("drop shotgun")
	Equal(t, "the gun in hand", s.Told("Put the Shotgun away") && p.Has(item.Shotgun) == 1, true)
}

func TestWeaponsStayInCoopAndByDmflags(t *testing.T) {
	for _, settings := range []string{"coop 1", "deathmatch 1; dmflags 4"} {
		s, p := stage(t, "weapon_railgun", settings)
		friend := s.JoinAt(0, 200)
		take(s, p)
		take(s, p)
		p.Place(0, -200, 24.125)
		take(s, friend)
		Equal(t, settings, carried(p)+" and "+carried(friend), "1 Railgun, 10 Slugs, 100/100 and 1 Railgun, 10 Slugs, 100/100")
	}
}

func TestDmflagsLeaveItemsOut(t *testing.T) {
	for flags, want := range map[int]string{0: "11111", 1: "01111", 2: "10111", 2048: "11011", 8192: "11100"} {
		s := New(t, Setup{
			Entities: "item_health \n item_quad \n item_power_shield \n ammo_cells \n weapon_bfg \n weapon_blaster",
			Settings: fmt.Sprint("deathmatch 1; dmflags ", flags),
		})
		got := fmt.Sprintf("%d%d%d%d%d", s.Count("item_health"), s.Count("item_quad"), s.Count("item_power_shield"), s.Count("ammo_cells"), s.Count("weapon_bfg"))
		Equal(t, fmt.Sprint("dmflags ", flags), got, want)
		Equal(t, "blasters", s.Count("weapon_blaster"), 0)
	}
}

func TestATeamOfItemsTakesTurns(t *testing.T) {
	s, p := stage(t, "item_health_small team=t origin=100,0,60 \n item_armor_shard team=t", "deathmatch 1")
	for range 12 {
		s.Run(31 * time.Second)
		Equal(t, "one is there", s.Find("item_health_small").Hidden != s.Find("item_armor_shard").Hidden, true)
		take(s, p)
	}
	Equal(t, "both came up", p.Health > 100 && p.Has(item.JacketArmor) > 0, true)
}

func TestAPowerCubeMayWaitOrBeOnlyForShow(t *testing.T) {
	s, p := stage(t, "key_power_cube targetname=c spawnflags=1", "")
	take(s, p)
	Equal(t, "before it is used", p.Has(item.PowerCube), 0)
	s.Fire("c")
	take(s, p)
	Equal(t, "after", p.Has(item.PowerCube), 1)

	s, p = stage(t, "key_power_cube spawnflags=2", "")
	p.Command.Forward = 200
	s.Run(time.Second)
	Equal(t, "one for show", p.Has(item.PowerCube) == 0 && p.State.Origin[0] < 70, true)
}

// Of two sounds on one channel, the last is heard.
func TestAPowerupThatWorksAtOnceIsHeard(t *testing.T) {
	s, p := stage(t, "item_quad", "deathmatch 1; dmflags 16")
	take(s, p)
	Equal(t, "the last sound", s.Sounds[len(s.Sounds)-1], "items/damage.wav")
}
