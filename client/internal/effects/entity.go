package effects

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// TrailState is what an entity's effects remember from frame to frame. An entity that
// appears or jumps starts a new one.
type TrailState struct {
	last       mgl32.Vec3
	travelled  float32
	nextPuff   time.Duration
	fliesSince time.Duration
	hasFlies   bool
}

// NewTrailState starts a trail at a point.
func NewTrailState(at mgl32.Vec3) TrailState { return TrailState{last: at} }

// untilNext is how far it is to the next multiple of a spacing.
func (t *TrailState) untilNext(spacing float32) float32 {
	return spacing*float32(math.Ceil(float64(t.travelled/spacing))) - t.travelled
}

// A trail is laid by distance, so it is as dense at any frame rate.
type trail struct {
	spray
	spacing float32
	dwindle bool // thick and wide where it starts, thin after a hundred units
}

var (
	fleeting = [2]float32{0.3, 0.5}
	slow     = [2]float32{1, 1.4}

	boltTrail   = trail{spray: spray{shades: shades{0xe0, 1}, box: cube(1), scatter: 5, life: fleeting}, spacing: 5}
	greenTrail  = trail{spray: boltTrail.colored(0xd0, 1), spacing: 5}
	smokeTrail  = trail{spray{shades: smoke, box: cube(1), scatter: 5, sink: -20, life: second}, 0.5, true}
	bloodTrail  = trail{spray{shades: blood, box: cube(1), scatter: 5, lift: -gravity, life: slow}, 0.5, true}
	ichorTrail  = trail{bloodTrail.colored(0xdb, 8), 0.5, true}
	fireTrail   = trail{spray: spray{shades: shades{0xdc, 4}, box: cube(5), scatter: 20, sink: gravity, life: second}, spacing: 8}
	ionTrail    = trail{spray: spray{shades: shades{0xe4, 4}, scatter: 8, veil: 0.5, life: [2]float32{0.15, 0.25}}, spacing: 5}
	shadowTrail = trail{spray: spray{box: up.Mul(8), lift: 5, life: [2]float32{0.5, 0.5}}, spacing: 3}
	redBanner   = trail{spray: spray{shades: shades{242, 1}, box: cube(16), scatter: 5, life: [2]float32{0.8, 1}}, spacing: 5}
	blueBanner  = trail{spray: redBanner.colored(115, 1), spacing: 5}
	tagBanner   = trail{spray: redBanner.colored(220, 1), spacing: 5}
)

// An entityEffect is the trails and the light that go with some effect bits.
type entityEffect struct {
	when    sim.Effects // all of these
	trails  []*trail
	radius  float32
	light   mgl32.Vec3
	carried bool // also lights the way of the viewer who has it
}

// entityEffects is in order of precedence: an entity gets only the first that fits.
var entityEffects = []entityEffect{
	{when: sim.EffectRocket, trails: []*trail{&smokeTrail, &fireTrail}, radius: 200, light: yellowLight},
	{when: sim.EffectBlaster | sim.EffectTracker, trails: []*trail{&greenTrail}, radius: 200, light: greenLight},
	{when: sim.EffectBlaster, trails: []*trail{&boltTrail}, radius: 200, light: yellowLight},
	{when: sim.EffectHyperblaster | sim.EffectTracker, radius: 200, light: greenLight},
	{when: sim.EffectHyperblaster, radius: 200, light: yellowLight},
	{when: sim.EffectGib, trails: []*trail{&bloodTrail}},
	{when: sim.EffectGrenade, trails: []*trail{&smokeTrail}},
	{when: sim.EffectFlies},
	{when: sim.EffectBFG | sim.EffectAnimAllFast, radius: 200, light: greenLight},
	{when: sim.EffectBFG, light: greenLight},
	{when: sim.EffectTrap, light: mgl32.Vec3{1, 0.8, 0.1}},
	{when: sim.EffectRedFlag, trails: []*trail{&redBanner}, radius: 225, light: mgl32.Vec3{1, 0.1, 0.1}, carried: true},
	{when: sim.EffectBlueFlag, trails: []*trail{&blueBanner}, radius: 225, light: mgl32.Vec3{0.1, 0.1, 1}, carried: true},
	{when: sim.EffectTagTrail, trails: []*trail{&tagBanner}, radius: 225, light: yellowLight, carried: true},
	{when: sim.EffectTrackerTrail | sim.EffectTracker, light: darkness},
	{when: sim.EffectTrackerTrail, radius: 155, light: darkness, carried: true},
	{when: sim.EffectTracker, trails: []*trail{&shadowTrail}, radius: 200, light: darkness},
	{when: sim.EffectGreenGib, trails: []*trail{&ichorTrail}},
	{when: sim.EffectIonRipper, trails: []*trail{&ionTrail}, radius: 100, light: pinkLight},
	{when: sim.EffectBlueHyperblaster, radius: 200, light: blueLight},
	{when: sim.EffectPlasma | sim.EffectAnimAllFast, trails: []*trail{&boltTrail}, radius: 130, light: pinkLight},
	{when: sim.EffectPlasma, radius: 130, light: pinkLight},
}

// Accompany adds the trails, swarms and lights of an entity that is now at a point.
func (s *System) Accompany(scene *renderer.Scene, state *sim.EntityState, at mgl32.Vec3, trailState *TrailState) {
	if state.Effects&sim.EffectTeleporter != 0 && s.due(&trailState.nextPuff, animationTick) {
		s.burst(&fountain, at, up, 8)
	}
	if state.Effects&^sim.EffectRotate != 0 && state.Models[0] != 0 {
		for i := range entityEffects {
			if a := &entityEffects[i]; state.Effects&a.when == a.when {
				s.wear(scene, a, state, at, trailState)
				break
			}
		}
	}
	trailState.last = at
}

func (s *System) wear(scene *renderer.Scene, a *entityEffect, state *sim.EntityState, at mgl32.Vec3, trailState *TrailState) {
	radius := a.radius
	if state.Number == s.viewer.Entity {
		if a.carried {
			shine(scene, at, radius, a.light)
		}
		return
	}
	direction, length := span(trailState.last, at)
	s.layTrails(a, trailState, direction, length)
	trailState.travelled += length

	switch a.when {
	case sim.EffectFlies:
		if !trailState.hasFlies {
			trailState.hasFlies, trailState.fliesSince = true, s.now
		}
		s.flies(scene, at, trailState.fliesSince)
	case sim.EffectBFG | sim.EffectAnimAllFast:
		s.bfgHalo(scene, at)
	case sim.EffectBFG:
		radius = [...]float32{300, 400, 600, 300, 150, 75}[min(state.Frame, 5)]
	case sim.EffectTrap:
		at, radius = at.Add(up.Mul(32)), 100+s.upTo(100)
		if s.due(&trailState.nextPuff, blink) {
			s.line(&trapColumn, at.Sub(up.Mul(14)), at.Add(up.Mul(50)), 5)
			s.burst(&trapSparks, at, up, 8)
		}
	case sim.EffectTrackerTrail | sim.EffectTracker:
		radius = 550 + 500*float32(math.Sin(2*s.now.Seconds()))
	case sim.EffectTrackerTrail:
		s.sphere(scene, at, 40, 300, 0)
	}
	shine(scene, at, radius, a.light)
}

var (
	trapColumn = spray{shades: shades{0xe0, 1}, box: cube(1), scatter: 15, sink: -gravity, life: fleeting}
	trapSparks = spray{shades: shades{0xe0, 4}, box: cube(14), scatter: 40, sink: gravity, life: fleeting}
)

// lay puts a particle wherever the distance travelled passes a multiple of the spacing.
func (s *System) lay(t *trail, trailState *TrailState, direction mgl32.Vec3, length float32) {
	for along := trailState.untilNext(t.spacing); along < length && !s.full(); along += t.spacing {
		recipe := t.spray
		if t.dwindle {
			density := max(1-(trailState.travelled+along)/102.4, 0.1)
			switch {
			case s.upTo(1) >= density:
				continue
			case density > 0.88:
				recipe.box, recipe.scatter = cube(4), 15
			case density > 0.78:
				recipe.box, recipe.scatter = cube(2), 10
			}
		}
		s.emit(&recipe, trailState.last.Add(direction.Mul(along)), direction)
	}
}

var footsteps = []string{"player/step1.wav", "player/step2.wav", "player/step3.wav", "player/step4.wav"}

// EntityEvent shows what a snapshot says has just happened to an entity.
func (s *System) EntityEvent(state *sim.EntityState) {
	cue := voiceOf(state, mixer.Auto)
	switch state.Event {
	case sim.EventItemRespawn:
		cue.Channel, cue.Falloff = mixer.Weapon, mixer.Idle
		s.level.Play("items/respawn1.wav", cue)
		s.burst(&respawn, state.Origin, up, 64)
	case sim.EventPlayerTeleport:
		cue.Channel, cue.Falloff = mixer.Weapon, mixer.Idle
		s.level.Play("misc/tele1.wav", cue)
		s.teleport(state.Origin)
	case sim.EventFootstep:
		if s.Options.Footsteps {
			s.playOneOf(footsteps, voiceOf(state, mixer.Body))
		}
	case sim.EventFallShort:
		s.level.Play("player/land1.wav", cue)
	case sim.EventFall:
		s.level.Play("*fall2.wav", cue)
	case sim.EventFallFar:
		s.level.Play("*fall1.wav", cue)
	case sim.EventNone, sim.EventOtherTeleport:
	}
}

func voiceOf(state *sim.EntityState, channel mixer.Channel) mixer.Cue {
	return mixer.Cue{Entity: state.Number, Channel: channel, Origin: state.Origin, Follow: true, Volume: 1, Falloff: mixer.Normal}
}

func (s *System) playOneOf(sounds []string, cue mixer.Cue) {
	if len(sounds) > 0 {
		s.level.Play(sounds[s.random.IntN(len(sounds))], cue)
	}
}
