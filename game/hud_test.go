package game_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// duel has two players face to face, of whom the first has asked for the match HUD.
func duel(t *testing.T) (s *Stage, asker, other *Puppet) {
	s = New(t, Setup{Settings: "deathmatch 1; timelimit 2; fraglimit 9", Entities: "info_player_deathmatch origin=500,500,24\ninfo_player_deathmatch origin=-500,500,24"})
	asker, other = s.JoinAt(0, 0), s.JoinAt(100, 0)
	asker.SetInfo(hudinfo.WantsHUD, "1")
	s.Step()
	return s, asker, other
}

func TestOnlyAClientThatAsksIsToldOfTheMatch(t *testing.T) {
	s, asker, other := duel(t)
	damage.Deal(s.World, other.Entity, damage.Blow{Amount: 110, Attacker: asker.Entity, Cause: damage.Railgun})
	s.Run(3 * time.Second)
	told := s.Configs[asker.ID()]
	Equal(t, "the kill", told[hudinfo.KillConfig], hudinfo.Kill{Victim: other.ID(), Killer: asker.ID(), Weapon: 9}.String())
	Equal(t, "the blows", told[hudinfo.BlowsConfig], hudinfo.Blows{Dealt: 110}.String())
	Equal(t, "the status", told[hudinfo.StatusConfig], hudinfo.Status{Match: true, FragLimit: 9}.String())
	Equal(t, "the victim's row", told[hudinfo.RowConfig(other.ID())], hudinfo.Row{Deaths: 1, Accuracy: -1}.String())
	Near(t, "the clock", int(asker.Sees().Stats[hudinfo.StatClock]), 117, 1)

	Equal(t, "strings for the other", len(s.Configs[other.ID()]), 0)
	Equal(t, "its clock", other.Sees().Stats[hudinfo.StatClock], 0)
	Equal(t, "its layout", other.Sees().Stats[protocol.StatLayouts], protocol.ShowLayout)

	gone := hudinfo.RowConfig(other.ID())
	other.Leave()
	s.Step()
	Equal(t, "the row of one who has left", told[gone], "")
}

func TestTheDeadLearnWhoAndFromWhere(t *testing.T) {
	s, asker, other := duel(t)
	other.Place(0, 100, 24)
	damage.Deal(s.World, asker.Entity, damage.Blow{Amount: 110, Attacker: other.Entity, Cause: damage.Shotgun})
	s.Run(2 * time.Second)
	told := s.Configs[asker.ID()]
	Equal(t, "the blows", told[hudinfo.BlowsConfig], hudinfo.Blows{Taken: 110, Yaw: 90}.String())
	Equal(t, "the status", told[hudinfo.StatusConfig], hudinfo.Status{Match: true, Stage: hudinfo.Dead, FragLimit: 9, Killer: other.ID()}.String())
}

func TestOnlyFireLeavesTheEndScreen(t *testing.T) {
	s, asker, _ := duel(t)
	asker.Player.Record.Frags = 9
	asker.Command.Buttons = sim.ButtonAny
	s.Run(7 * time.Second)
	Equal(t, "it is up, and stays", s.Exit.Intermission && !s.Exit.Due, true)
	s.Game.Think(asker.ID(), sim.Command{Buttons: sim.ButtonAttack})
	Equal(t, "after fire", s.Exit.Due, true)
}

func TestAccuracyCountsAShotOnce(t *testing.T) {
	for _, gun := range []item.ID{item.Blaster, item.SuperShotgun, item.RocketLauncher, item.Railgun} {
		s, asker, other := duel(t)
		other.Place(300, 0, 24)
		other.Health = 5000
		asker.Arm(gun)
		for _, pitch := range []float32{0, -80} {
			asker.Look(pitch, 0)
			s.Step()
			asker.Tap()
			s.Run(4 * time.Second)
		}
		row, _ := hudinfo.ParseRow(s.Configs[asker.ID()][hudinfo.RowConfig(asker.ID())])
		Equal(t, gun.Item().Name+", after a hit and a miss", row.Accuracy, 50)
	}
}

func TestEveryWeaponOfTheWheelIsAnItem(t *testing.T) {
	for _, weapon := range hudinfo.Weapons {
		Equal(t, weapon.Name, item.Named(weapon.Name).Item().Icon, weapon.Icon)
	}
}

func TestFollowingInFirstPerson(t *testing.T) {
	s, _, other := duel(t)
	watcher, err := s.Connect(protocol.Userinfo("").With("name", "Eye").With("spectator", "1"))
	if err != nil {
		t.Fatal(err)
	}
	watcher.Player.Chasing = other.Handle()
	s.Step()
	if seen := watcher.Sees(); seen.GunModel != 0 || seen.Motion.Origin == other.Sees().Motion.Origin {
		t.Errorf("from behind it sees %+v", seen)
	}
	watcher.SetInfo(hudinfo.WantsFirstPerson, "1")
	s.Step()
	seen, own := watcher.Sees(), other.Sees()
	Equal(t, "the origin", seen.Motion.Origin, own.Motion.Origin)
	Equal(t, "the eye", seen.ViewOffset, own.ViewOffset)
	Equal(t, "the gun", seen.GunModel, own.GunModel)
	Equal(t, "who is not drawn", s.Game.Player(watcher.ID()).Eyes, other.ID())
}
