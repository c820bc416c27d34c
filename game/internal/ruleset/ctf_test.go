package ruleset_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// The numbers in these tests are those of id's CTF 1.52.

// capture has a red player fetch the blue flag.
func capture(s *Stage, p *Puppet) {
	visit(s, p, 1500, 0)
	visit(s, p, -1500, 0)
}

func TestACaptureScoresForTheWholeTeam(t *testing.T) {
	s := newField(t, "capturelimit 2")
	a, mate, enemy := enlist(s, "red", -1500, 0), enlist(s, "red", -500, 0), enlist(s, "blue", 500, 0)
	Equal(t, "one's own flag stays", shown(t, s).Sides[teams.Red].Flag, teams.Home)
	visit(s, a, 1500, 0)
	Equal(t, "taken", shown(t, s).Sides[teams.Blue], teams.Side{Flag: teams.Taken, Carrier: 1})
	Equal(t, "worn", a.State.Effects == sim.EffectBlueFlag && a.State.Models[2] == s.Model("players/male/flag2.md2"), true)
	Equal(t, "its icon", enemy.Sees().Stats[19], int16(s.Image("i_ctf2t")))
	a.Do("drop blue flag")
	Equal(t, "kept, for no points", a.Has(item.BlueFlag) == 1 && score(a) == 0, true)
	visit(s, a, -1500, 0)
	Equal(t, "points", [3]int{score(a), score(mate), score(enemy)}, [3]int{15, 10, 0})
	Equal(t, "state", shown(t, s).Sides, [2]teams.Side{{Score: 1, Flag: teams.Home}, {Flag: teams.Home}})
	Equal(t, "shown, heard and handed in", enemy.Sees().Stats[18] == 1 && s.Heard("ctf/flagcap.wav") && a.State.Models[2] == 0, true)
	capture(s, a)
	Equal(t, "the capture limit", s.Exit.Intermission, true)
	red := ruleset.Standings(s.World)[teams.Red]
	Equal(t, "standing", [2]int{red.Score, red.Captures}, [2]int{50, 2})
}

// Other engines' clients download files only as they join.
func TestTheArtOfCTFIsNamedBeforeAnybodyJoins(t *testing.T) {
	s := newField(t, "")
	images, sounds := len(s.Announced.Images), len(s.Announced.Sounds)
	a, thief := enlist(s, "red", -1500, 0), enlist(s, "blue", 500, 0)
	capture(s, a)
	visit(s, thief, -1500, 0)
	visit(s, thief, -500, 0)
	thief.Player.Gear.Counts[item.DisruptorShield] = 1
	strike(s, a, thief, 1000)
	s.Step()
	Equal(t, "the shield is heard", s.Heard("ctf/tech1.wav"), true)
	var late string
	for _, image := range s.Announced.Images[images:] {
		late += " " + image.Name
	}
	for _, sound := range s.Announced.Sounds[sounds:] {
		late += " " + sound.Name
	}
	Equal(t, "any of CTF's among"+late, strings.Contains(late, "ctf"), false)
}

func TestACaptureNeedsOnesOwnFlagAndRewardsAssists(t *testing.T) {
	for delay, want := range map[time.Duration]int{8 * time.Second: 1 + 2, 10 * time.Second: 0} {
		s := newField(t, "")
		a, mate, thief := enlist(s, "red", 1500, 0), enlist(s, "red", -500, 500), enlist(s, "blue", -1500, 0)
		s.Step()
		visit(s, thief, -500, 0)
		visit(s, a, -1500, 0)
		Equal(t, "captured without its own flag", score(a), 0)
		visit(s, a, -1500, 500)
		strike(s, mate, thief, 100)
		Equal(t, "killing the carrier", score(mate), 1+2)
		Equal(t, "state", shown(t, s).Sides[teams.Red].Flag, teams.Dropped)
		flag := s.Find("item_flag_team1").State.Origin
		visit(s, mate, flag[0], flag[1])
		Equal(t, "returning the flag", score(mate), 3+1)
		Equal(t, "state", shown(t, s).Sides[teams.Red].Flag, teams.Home)
		s.Run(delay)
		visit(s, a, -1500, 0)
		Equal(t, "assists after "+delay.String(), score(mate), 4+10+want)
	}
}

func TestALostFlagGoesHome(t *testing.T) {
	for name, lose := range map[string]func(*Stage, *Puppet){
		"death":      func(s *Stage, p *Puppet) { strike(s, p, p, 100) },
		"leaving":    func(_ *Stage, p *Puppet) { p.Leave() },
		"watching":   func(_ *Stage, p *Puppet) { p.Do("observer") },
		"a new team": func(_ *Stage, p *Puppet) { p.Do("team blue") },
	} {
		s := newField(t, "sv_tick 10")
		p := enlist(s, "red", 1500, 0)
		s.Step()
		visit(s, p, 500, 0)
		lose(s, p)
		Near(t, name, s.Until("it is home", func() bool { return shownFlag(s) == teams.Home }), 30*time.Second, entity.Frame)
	}
	s := newField(t, "")
	s.Remove(s.Find("item_flag_team2")) // as a mover does to what blocks it
	s.Run(time.Second)
	Equal(t, "a crushed flag is back", s.Count("item_flag_team2"), 1)
}

func shownFlag(s *Stage) teams.FlagState {
	state, _ := ruleset.State(s.World)
	return state.Sides[teams.Blue].Flag
}

func TestBonusesForAKill(t *testing.T) {
	type place = [2]float32
	const none = 9999
	for name, c := range map[string]struct {
		killer, victim, carrier place
		hurtAgo                 time.Duration // the victim hurt the carrier
		bonus                   int
	}{
		"far from all":                {place{-500, 0}, place{-500, 100}, place{none}, 0, 0},
		"the victim sees the base":    {place{-500, 0}, place{-1900, 900}, place{none}, 0, 1},
		"the killer sees the base":    {place{-1900, 900}, place{-500, 0}, place{none}, 0, 1},
		"at the enemy's base":         {place{1900, 900}, place{1900, 800}, place{none}, 0, 0},
		"the carrier is elsewhere":    {place{-500, 0}, place{-500, 100}, place{500, 0}, 0, 0},
		"390 from a hidden carrier":   {place{-195, 0}, place{-500, 100}, place{195, 0}, 0, 1},
		"410 from a hidden carrier":   {place{-205, 0}, place{-500, 100}, place{205, 0}, 0, 0},
		"the victim sees the carrier": {place{-500, 0}, place{500, -1500}, place{500, 0}, 0, 1},
		"it has just hurt him":        {place{-1900, 900}, place{-500, 100}, place{500, 0}, 7 * time.Second, 2},
		"it hurt him long ago":        {place{-500, 0}, place{-500, 100}, place{500, 0}, 8 * time.Second, 0},
	} {
		s := newField(t, "sv_tick 10")
		killer, victim := enlist(s, "red", c.killer[0], c.killer[1]), enlist(s, "blue", c.victim[0], c.victim[1])
		if c.carrier[0] != none {
			carrier := enlist(s, "red", 1500, 0)
			s.Step()
			visit(s, carrier, c.carrier[0], c.carrier[1])
			if c.hurtAgo > 0 {
				strike(s, victim, carrier, 1)
				s.Run(c.hurtAgo)
			}
		}
		strike(s, killer, victim, 100)
		Equal(t, name, score(killer), 1+c.bonus)
	}
}

func TestPointsBreakATieAtTheFragLimit(t *testing.T) {
	s := newField(t, "fraglimit 1")
	strike(s, enlist(s, "blue", -500, 0), enlist(s, "red", -500, 100), 100)
	s.Step()
	Equal(t, "verdict", s.Told("The blue team wins on points, 1 to 0."), true)
}

func TestTeammatesLoseArmorButNoHealth(t *testing.T) {
	for dmflags, armor := range map[string]int{"524288": 40, "786432": 100} {
		s := newField(t, "dmflags "+dmflags)
		a, b := enlist(s, "red", -500, 0), enlist(s, "red", -400, 0)
		b.Player.Gear.Counts[item.CombatArmor] = 100
		strike(s, a, b, 99)
		attack.BFG{Damage: 200, Speed: 1}.Fire(s.World, attack.Muzzle{Shooter: a.Entity, Origin: mgl32.Vec3{-450, 50, 40}, Direction: mgl32.Vec3{0, 1, 0}})
		s.Run(time.Second)
		Equal(t, "health and armour", [2]int{b.Health, b.Has(item.CombatArmor)}, [2]int{100, armor})
		a.Place(-400, 0, 24.125)
		damage.MakeRoom(s.World, a.Entity)
		Equal(t, "a telefrag kills, for nothing", b.Health <= 0 && score(a) == 0, true)
	}
}

func TestItemsThatDifferFromDeathmatch(t *testing.T) {
	s := newField(t, "")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -400, 0)
	gear := &a.Player.Gear
	gear.Counts[item.PowerShield], gear.Counts[item.Cells], gear.Shielded = 1, 100, true
	strike(s, b, a, 30)
	Equal(t, "a shield's cells, and health", [2]int{a.Has(item.Cells), a.Health}, [2]int{80, 90})
	mega := item.Offer{Item: item.MegaHealth}
	Equal(t, "mega health", [3]bool{mega.Give(s.World, a.Entity), mega.Give(s.World, a.Entity), mega.Give(s.World, a.Entity)}, [3]bool{true, true, false})
	Equal(t, "health", a.Health, 250)
	gear.Quad, b.Player.Gear.Invulnerable = time.Minute, time.Minute
	s.Step()
	Equal(t, "shells", [2]sim.Effects{a.State.Effects &^ sim.EffectColorShell, b.State.Effects}, [2]sim.Effects{sim.EffectInvulnerable, sim.EffectQuad})
}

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

func TestTheGrapplePullsAndHolds(t *testing.T) {
	s := newField(t, "")
	p := enlist(s, "red", -500, 0)
	p.Arm(item.Grapple)
	cable := &p.Player.Hand.Cable
	p.Look(-80, 0)
	p.Command.Buttons = sim.ButtonAttack
	Near(t, "the hook's flight", s.Until("it holds", func() bool { return cable.Holding }), 1500*time.Millisecond, entity.Frame)
	s.Step()
	Near(t, "the pull", p.Velocity.Add(mgl32.Vec3{0, 0, 80}).Len(), 650, 1)
	s.Until("it hangs", func() bool { return cable.Hanging })
	p.Do("use blaster")
	s.Run(2 * time.Second)
	Equal(t, "hanging with the blaster", p.Player.Gear.Held == item.Blaster && p.State.Origin[2] > 950, true)
	Equal(t, "unpredicted, on a cable", p.Sees().Motion.Flags&sim.NoPrediction != 0 && s.Shown(protocol.TempGrappleCable) > 0, true)
	p.Command.Buttons = 0
	p.Arm(item.Grapple)
	Equal(t, "let go", s.Count("hook") == 0 && p.Sees().Motion.Flags&sim.NoPrediction == 0, true)
}

func TestTheGrappleHurtsAndSparesAFall(t *testing.T) {
	s := newField(t, "")
	p, enemy := enlist(s, "red", -500, 0), enlist(s, "blue", -300, 0)
	p.Arm(item.Grapple)
	p.Look(0, 0)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(time.Second)
	Equal(t, "one hit", enemy.Health == 90 && s.Count("hook") == 0, true)
	p.Command.Buttons = 0
	s.Run(time.Second)
	p.Place(-500, 0, 990)
	p.Look(89, 0)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(500 * time.Millisecond)
	p.Place(-500, 0, 1000)
	s.Until("it holds", func() bool { p.Velocity = mgl32.Vec3{}; return p.Player.Hand.Cable.Holding })
	s.Until("it lands", p.OnGround)
	Equal(t, "health after being pulled into the floor", p.Health, 100)
}

func TestAMapWithoutFlagsGetsThemFarApart(t *testing.T) {
	s := New(t, Setup{
		Settings: "deathmatch 1; sv_gametype ctf", Brushes: Brushes(Box(-2048, 128, 0, 2048, 2048, 1024), Box(-2048, -2048, 0, 2048, -128, 1024)),
		Entities: "info_player_deathmatch origin=-900,0,24\ninfo_player_deathmatch origin=900,0,24\nitem_flag_team1 origin=0,0,24",
	})
	red, blue := s.Find("item_flag_team1").State.Origin, s.Find("item_flag_team2").State.Origin
	Near(t, "apart", red.Sub(blue).Len(), 3900, 200)
	Near(t, "fair", red[0]+blue[0], 0, 100)
	p := s.Join("A")
	p.Do("team blue")
	Equal(t, "the first start is on its own side", p.State.Origin[0]*blue[0] > 0, true)
}

func TestThePortalAndBannersOfCTFMaps(t *testing.T) {
	s := New(t, Setup{Settings: "deathmatch 1", Models: Brushes(Box(0, -32, 0, 32, 32, 64)), Entities: `
		trigger_teleport model=*1 target=out
		info_teleport_destination targetname=out origin=500,0,100 angle=90
		misc_ctf_banner origin=0,500,0 spawnflags=1`})
	p := s.JoinAt(-200, 0)
	s.Touch(s.Find("trigger_teleport"), entity.Contact{Other: p.Entity})
	Equal(t, "arrival", p.State.Origin, mgl32.Vec3{500, 0, 116})
	Near(t, "speed", p.Velocity[1], 200, 0.1)
	Equal(t, "the blue banner", s.Find("misc_ctf_banner").State.Skin, 1)
}
