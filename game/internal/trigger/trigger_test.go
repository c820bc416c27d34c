package trigger_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const ms = time.Millisecond

// stage has a field's brush around the origin, and a target "out" that shows each firing.
func stage(t *testing.T, entities, settings string) (s *Stage, firings func() int) {
	s = New(t, Setup{
		Entities: entities + "\n target_temp_entity targetname=out style=22",
		Models:   Brushes(Box(-64, -64, 0, 64, 64, 128)), Settings: settings,
	})
	return s, func() int { return s.Shown(protocol.TempBossTeleport) }
}

// walker is the least that counts as a monster.
func walker(s *Stage, x float32) *entity.Entity {
	e := s.Create("walker")
	e.Flags, e.Health, e.Movement, e.Clip = entity.Monster, 100, entity.Stepper, world.BlocksMonster
	e.Box, e.State.Origin = entity.Column(16, -24, 32), mgl32.Vec3{x, 0, 24.125}
	s.Show(e, server.ShapeBox)
	s.Step()
	return e
}

func TestTriggerMultipleFiresAfterEachWait(t *testing.T) {
	for _, rate := range []string{"10", "20", "40"} {
		s, firings := stage(t, "trigger_multiple model=*1 target=out wait=0.5 message=Hello sounds=1", "sv_tick "+rate)
		s.JoinAt(0, 0)
		s.Run(2 * time.Second)
		Equal(t, "firings", firings(), 4)
		Equal(t, "the message", s.Told("Hello") && s.Heard("misc/secret.wav"), true)
	}
}

func TestAFieldChoosesWhomItNotices(t *testing.T) {
	for keys, want := range map[string][2]int{"": {1, 0}, "spawnflags=1": {1, 1}, "spawnflags=3": {0, 1}, "angle=180": {0, 0}, "angle=45": {1, 0}} {
		s, firings := stage(t, "trigger_multiple model=*1 target=out "+keys, "")
		p := s.JoinAt(0, 0)
		s.Step()
		Equal(t, keys+" for a player", firings(), want[0])
		p.Place(500, 0, 24.125)
		s.Run(time.Second)
		s.TouchTriggers(walker(s, 0))
		Equal(t, keys+" for a monster", firings()-want[0], want[1])
	}
}

func TestTriggerOnceWakesFiresAndGoes(t *testing.T) {
	s, firings := stage(t, "trigger_once model=*1 target=out targetname=once spawnflags=4", "")
	s.JoinAt(0, 0)
	s.Run(time.Second)
	Equal(t, "while dormant", firings(), 0)
	s.Fire("once")
	s.Run(time.Second)
	Equal(t, "firings", firings(), 1)
	Equal(t, "triggers left", s.Count("trigger_once"), 0)
}

func TestARelayDelaysAndKills(t *testing.T) {
	s, firings := stage(t, "trigger_relay targetname=r target=out killtarget=doomed delay=1.5 \n item_quad targetname=doomed origin=0,0,20", "")
	s.Fire("r")
	Equal(t, "the delay", s.Until("it fires", func() bool { return firings() == 1 }), 1500*ms)
	Equal(t, "quads", s.Count("item_quad"), 0)
}

func TestTriggerAlwaysFiresByItself(t *testing.T) {
	s, firings := stage(t, "trigger_always target=OUT", "")
	Equal(t, "the delay", s.Until("it fires", func() bool { return firings() == 1 }), 200*ms)
	s.Run(time.Second)
	Equal(t, "firings", firings(), 1)
}

func TestACounterCounts(t *testing.T) {
	s, firings := stage(t, "trigger_counter targetname=c target=out count=3", "")
	s.JoinAt(0, 0)
	for use, want := range []int{0, 0, 1, 1} {
		s.Fire("c")
		Equal(t, fmt.Sprint("after use ", use+1), firings(), want)
	}
	Equal(t, "its news", s.Told("2 left") && s.Told("last one"), true)
}

func TestALockTakesItsKey(t *testing.T) {
	s, firings := stage(t, "trigger_key targetname=k target=out item=key_blue_key", "coop 1")
	p, friend := s.JoinAt(0, 0), s.JoinAt(200, 0)
	s.Fire("k")
	Equal(t, "without it", firings() == 0 && s.Told("Blue Key") && s.Heard("misc/keytry.wav"), true)
	p.Player.Gear.Counts[item.BlueKey], friend.Player.Gear.Counts[item.BlueKey] = 1, 1
	s.Fire("k")
	Equal(t, "with it", firings(), 1)
	Equal(t, "keys left", p.Has(item.BlueKey)+friend.Has(item.BlueKey), 0)
}

func TestCoopTellsPowerCubesApart(t *testing.T) {
	s, firings := stage(t, "trigger_key targetname=k target=out item=key_power_cube \n key_power_cube origin=300,0,16 \n key_power_cube origin=600,0,16", "coop 1")
	p, friend := s.JoinAt(300, 0), s.JoinAt(600, 0)
	s.Run(time.Second)
	friend.Place(900, 0, 24.125)
	p.Place(600, 0, 24.125)
	s.Run(time.Second)
	Equal(t, "cubes", [2]int{p.Has(item.PowerCube), friend.Has(item.PowerCube)}, [2]int{2, 1})
	s.Fire("k")
	Equal(t, "cubes after the first is used", [3]int{firings(), p.Has(item.PowerCube), friend.Has(item.PowerCube)}, [3]int{1, 1, 1})
}

func TestATimerRunsUntilItIsUsed(t *testing.T) {
	s, firings := stage(t, "func_timer targetname=t target=out wait=2 random=0.5 pausetime=3 spawnflags=1", "")
	next := func() time.Duration {
		count := firings()
		return s.Until("it fires", func() bool { return firings() > count })
	}
	Near(t, "the first wait", next(), 6*time.Second, 525*ms)
	waits := map[time.Duration]bool{}
	for range 10 {
		wait := next()
		waits[wait] = true
		Near(t, "a later wait", wait, 2*time.Second, 525*ms)
	}
	Equal(t, "they differ", len(waits) > 3, true)
	s.Fire("t")
	s.Run(10 * time.Second)
	Equal(t, "firings", firings(), 11)
	s.Fire("t")
	Equal(t, "firings once it is on again", firings(), 12)
}

func TestTriggerPushThrows(t *testing.T) {
	s, _ := stage(t, "trigger_push model=*1 angle=-1 speed=60 spawnflags=1", "")
	p := s.JoinAt(0, 0)
	s.Step()
	Equal(t, "the velocity", p.Velocity, mgl32.Vec3{0, 0, 600})
	Equal(t, "used up", s.Count("trigger_push") == 0 && s.Heard("misc/windfly.wav"), true)
}

func TestTriggerHurtHurtsEverybodyAtItsOwnPace(t *testing.T) {
	for _, rate := range []string{"10", "20", "40"} {
		for keys, want := range map[string]int{"": 50, "dmg=7 spawnflags=16": 93, "spawnflags=1": 100} {
			s, _ := stage(t, "trigger_hurt model=*1 "+keys, "coop 1; sv_tick "+rate)
			p, q := s.JoinAt(-30, 0), s.JoinAt(30, 0)
			s.Run(time.Second)
			Equal(t, keys, [2]int{p.Health, q.Health}, [2]int{want, want})
		}
	}
	s, _ := stage(t, "trigger_hurt model=*1 targetname=h spawnflags=11 dmg=1000", "")
	p := s.JoinAt(0, 0)
	p.Do("god")
	s.Fire("h")
	s.Step()
	Equal(t, "a god in a field with no protection", p.Is(entity.Dead), true)
}

func TestTriggerGravityLightensWhatFalls(t *testing.T) {
	s, _ := stage(t, "trigger_gravity model=*1 gravity=0.25", "")
	gib := s.Spawn("misc_gib_arm", mgl32.Vec3{0, 0, 120}, mgl32.Vec3{})
	s.Run(500 * ms)
	Equal(t, "its speed after a frame at full weight and four at a quarter", gib.Velocity[2], -160)
}

func TestTriggerMonsterJumpThrowsOnlyMonsters(t *testing.T) {
	s, _ := stage(t, "trigger_monsterjump model=*1 angle=180 speed=150 height=300", "")
	p, monster := s.JoinAt(40, 0), walker(s, -40)
	s.TouchTriggers(monster)
	Equal(t, "the monster", monster.Velocity.ApproxEqualThreshold(mgl32.Vec3{-150, 0, 300}, 0.01), true)
	s.Until("it lands", func() bool { s.Step(); return monster.OnGround() })
	Near(t, "its leap", monster.State.Origin[0], -140, 15)
	Equal(t, "the player", p.State.Origin, mgl32.Vec3{40, 0, 24.125})
}

func TestATeleporterSendsTurnsAndTelefrags(t *testing.T) {
	s, _ := stage(t, "misc_teleporter origin=0,0,24 target=there \n misc_teleporter_dest targetname=there origin=800,0,24 angle=90", "deathmatch 1")
	p, victim := s.JoinAt(-100, 0), s.JoinAt(800, 0)
	victim.Place(800, 0, 32.125)
	p.Command.Forward = 300
	s.Until("the player arrives", func() bool { return p.State.Origin[0] > 500 })
	Equal(t, "the place", p.State.Origin, mgl32.Vec3{800, 0, 34})
	Equal(t, "the view", p.Sees().ViewAngles, mgl32.Vec3{0, 90, 0})
	Equal(t, "held for a moment", p.Sees().Motion.Flags&sim.TimedTeleport != 0, true)
	Equal(t, "the telefrag", victim.Health <= 0 && p.Player.Record.Frags == 1, true)
	Equal(t, "the pads", s.ModelOf(s.Find("there")) == "models/objects/dmspot/tris.md2" && s.Find("misc_teleporter").State.Effects == sim.EffectTeleporter, true)
	s.Run(time.Second)
	Equal(t, "it walks on the new way", p.State.Origin[1] > 100, true)
}
