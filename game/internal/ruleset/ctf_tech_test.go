package ruleset_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/sim"
)

func TestTechsAppearAndAreCarriedOneAtATime(t *testing.T) {
	s := newField(t, "dmflags 16; sv_tick 10")
	p := enlist(s, "red", -500, 0)
	Near(t, "they appear", s.Until("a tech", func() bool { return s.Count("item_tech1") == 1 }), 2*time.Second, entity.Frame)
	untouched := s.Find("item_tech4").Handle()
	for _, class := range []string{"item_tech1", "item_tech2"} {
		tech := s.Find(class)
		tech.State.Origin = p.State.Origin
		s.Link(tech)
		s.Step()
	}
	Equal(t, "held", p.Player.Gear.Tech(), item.DisruptorShield)
	Equal(t, "refused", s.Told("only one tech"), true)
	Equal(t, "icon", p.Sees().Stats[26], int16(s.Image("tech1")))
	visit(s, p, -500, 500)
	p.Do("drop tech")
	s.Step()
	Equal(t, "dropped", p.Player.Gear.Tech() == item.None && s.Count("item_tech1") == 1, true)
	s.Until("one moves", func() bool { return s.Get(untouched) == nil })
	Near(t, "an untouched one moves", s.Now, 62*time.Second, entity.Frame)
	Equal(t, "and is there", s.Count("item_tech4"), 1)

	s = newField(t, "")
	s.Run(3 * time.Second)
	Equal(t, "techs with dmflag 524288", s.Count("item_tech1"), 0)
}

func TestTheShieldHalvesAndTheAmplifierDoubles(t *testing.T) {
	s := newField(t, "")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -400, 0)
	a.Player.Gear.Counts[item.PowerAmplifier], b.Player.Gear.Counts[item.DisruptorShield] = 1, 1
	b.Player.Gear.Counts[item.JacketArmor] = 50
	strike(s, a, b, 22)
	Equal(t, "44, less 14 for the armour, halved", [2]int{b.Health, b.Has(item.JacketArmor)}, [2]int{85, 36})
	damage.Deal(s.World, b.Entity, damage.Blow{Amount: 5, Cause: damage.Falling, Traits: damage.PiercesArmor})
	Equal(t, "a fall, rounded down", b.Health, 83)
}

func TestTheTimeAccelDoublesTheRateOfFire(t *testing.T) {
	for id, shots := range map[item.ID]int{item.Machinegun: 2 * 48, item.Railgun: 6} {
		s := newField(t, "")
		p := enlist(s, "red", -500, 0)
		p.Player.Gear.Counts[item.TimeAccel] = 1
		p.Arm(id)
		before := p.Has(id.Item().Ammo)
		p.Command.Buttons = sim.ButtonAttack
		s.Run(4800 * time.Millisecond)
		Near(t, id.String(), before-p.Has(id.Item().Ammo), shots, shots/24)
	}
}

func TestTheAutoDocMendsHealthAndArmor(t *testing.T) {
	s := newField(t, "", "item_health_mega origin=-500,500,24")
	p := enlist(s, "red", -500, 0)
	p.Player.Gear.Counts[item.AutoDoc] = 1
	Near(t, "ten pulses", s.Until("full", func() bool { return p.Health == 150 }), 9*600*time.Millisecond, entity.Frame)
	s.Run(time.Second)
	p.Health, p.Player.Gear.Counts[item.JacketArmor] = 100, 100
	Near(t, "with armour", s.Until("full", func() bool { return p.Has(item.JacketArmor) == 150 }), 9*1100*time.Millisecond, entity.Frame)
	visit(s, p, -500, 500)
	visit(s, p, -500, 0)
	Near(t, "mega health returns", s.Until("back", func() bool { return !s.Find("item_health_mega").Hidden }), 30*time.Second, entity.Frame)
	Equal(t, "and has not worn off", p.Health, 250)
}

func TestTheTimeAccelDoesNotHurryHandGrenades(t *testing.T) {
	throw := func(techs int) time.Duration {
		s := newField(t, "")
		p := enlist(s, "red", -500, 0)
		p.Player.Gear.Counts[item.TimeAccel] = techs
		p.Arm(item.Grenades)
		before := p.Has(item.Grenades)
		p.Tap()
		return s.Until("it is thrown", func() bool { return p.Has(item.Grenades) < before })
	}
	Equal(t, "the time to throw", throw(1), throw(0))
}

func TestADroppedTechCanBeTakenBackAfterASecond(t *testing.T) {
	s := newField(t, "")
	p := enlist(s, "red", -500, 0)
	p.Player.Gear.Counts[item.AutoDoc] = 1
	p.Do("drop tech")
	Near(t, "taken back", chase(s, p, item.AutoDoc), time.Second, entity.Frame)
	strike(s, p, p, 200)
	Equal(t, "the dead leave theirs", s.Count("item_tech4"), 1)
}
