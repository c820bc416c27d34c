package effects

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// In seconds.
const (
	markLife = 30
	markFade = 5
)

// landing is how a mark finds its surface.
type landing uint8

const (
	whereStruck landing = iota
	nearby              // the nearest in any direction
	beyond              // the wall behind the victim, or the floor
	atEnd               // of a trail
)

// A markStyle is what an event leaves on a wall.
type markStyle struct {
	kind    renderer.MarkKind
	landing landing
	radius  float32
	color   color.NRGBA
	cooling float32 // seconds
}

var (
	bulletHole = markStyle{kind: renderer.HoleMark, radius: 3.6, color: emberColor, cooling: 0.25}
	pelletHole = markStyle{kind: renderer.HoleMark, radius: 2.6}
	boltBurn   = markStyle{kind: renderer.ScorchMark, radius: 8, color: color.NRGBA{255, 150, 30, 255}, cooling: 2.5}
	greenBurn  = markStyle{kind: renderer.ScorchMark, radius: 8, color: greenColor, cooling: 2.5}
	blueBurn   = markStyle{kind: renderer.ScorchMark, radius: 7, color: blueColor, cooling: 2}
	railBurn   = markStyle{kind: renderer.ScorchMark, landing: atEnd, radius: 11, color: blueColor, cooling: 3.5}
	blastBurn  = markStyle{kind: renderer.ScorchMark, landing: nearby, radius: 62, color: emberColor, cooling: 2.2}
	wetBurn    = markStyle{kind: renderer.ScorchMark, landing: nearby, radius: 36}
	bfgBurn    = markStyle{kind: renderer.ScorchMark, landing: nearby, radius: 80, color: greenColor, cooling: 4}
	bloodSplat = markStyle{kind: renderer.SplatMark, landing: beyond, radius: 13, color: color.NRGBA{135, 12, 8, 255}}
	ichorSplat = markStyle{kind: renderer.SplatMark, landing: beyond, radius: 11, color: color.NRGBA{110, 130, 20, 255}}
)

var markStyles = map[protocol.TempKind]*markStyle{
	protocol.TempGunshot: &bulletHole, protocol.TempBulletSparks: &bulletHole, protocol.TempShotgun: &pelletHole,
	protocol.TempBlaster: &boltBurn, protocol.TempBlaster2: &greenBurn, protocol.TempFlechette: &pelletHole,
	protocol.TempBlueHyperblaster: &blueBurn, protocol.TempRailTrail: &railBurn, protocol.TempRailTrail2: &railBurn,
	protocol.TempBlood: &bloodSplat, protocol.TempMoreBlood: &bloodSplat, protocol.TempGreenBlood: &ichorSplat,
	protocol.TempExplosion1: &blastBurn, protocol.TempExplosion2: &blastBurn, protocol.TempExplosion1Big: &blastBurn,
	protocol.TempRocketExplosion: &blastBurn, protocol.TempGrenadeExplosion: &blastBurn, protocol.TempPlasmaExplosion: &blastBurn,
	protocol.TempRocketExplosionWater: &wetBurn, protocol.TempGrenadeExplosionWater: &wetBurn, protocol.TempBFGBigExplosion: &bfgBurn,
}

type mark struct {
	renderer.Mark // on a brush model, in its own axes
	style         *markStyle
	born          time.Duration
	brush         int32 // 0 is the world
}

// someBrush is the brush model of a mark that has not yet been drawn: only a scene says where each one is shown.
const someBrush = -1

// leaveMark draws its chance from the event's place, so that marks change no other effect.
func (s *System) leaveMark(m *protocol.TempEntity) {
	style := markStyles[m.Kind]
	if style == nil {
		return
	}
	var chance rand.PCG
	chance.Seed(uint64(math.Float32bits(m.Origin[0]))<<32|uint64(math.Float32bits(m.Origin[1])), uint64(math.Float32bits(m.Origin[2])))
	luck := chance.Uint64()
	share := func(index int) float32 { return float32(uint8(luck>>(32+8*index))) / 255 }
	hit, found := s.surfaceFor(style, m, mgl32.Vec3{share(0), share(1), share(2)}.Sub(cube(0.5)))
	if !found {
		return
	}
	made := mark{style: style, born: s.now, Mark: renderer.Mark{
		Origin: hit.End, Normal: hit.Plane.Normal, Radius: style.radius * (0.8 + 0.4*share(3)), Kind: style.kind, Color: style.color, Seed: uint32(luck),
	}}
	if style.landing == nearby {
		made.Radius *= 1 - 0.5*hit.Fraction
	}
	if hit.Entity != sim.World {
		made.brush = someBrush
	}
	// Marks that pile up cost time, and add nothing.
	s.marks = slices.DeleteFunc(s.marks, func(old mark) bool {
		return old.style == style && old.brush == 0 && old.Origin.Sub(made.Origin).Len() < 0.3*style.radius
	})
	s.marks = push(s.marks, made)
}

func (s *System) surfaceFor(style *markStyle, m *protocol.TempEntity, scatter mgl32.Vec3) (hit sim.Hit, found bool) {
	const probe, bloodReach = 8, 120
	switch style.landing {
	case nearby:
		return s.nearestSurface(m.Origin, style.radius)
	case beyond:
		hit, found = s.surfaceAlong(m.Origin, scatter.Mul(0.7).Sub(m.Direction).Sub(up.Mul(0.25)).Mul(bloodReach))
		if !found {
			return s.surfaceAlong(m.Origin, scatter.Sub(up).Mul(bloodReach))
		}
		return hit, found
	case atEnd:
		direction, _ := span(m.Origin, m.End)
		return s.surfaceAlong(m.End.Sub(direction.Mul(probe)), direction.Mul(2*probe))
	default:
		return s.surfaceAlong(m.Origin.Add(facingOf(m).Mul(2)), facingOf(m).Mul(-probe))
	}
}

func (s *System) surfaceAlong(from, way mgl32.Vec3) (hit sim.Hit, found bool) {
	hit = s.level.Trace(world.Sweep{Start: from, End: from.Add(way), Mask: world.Solid})
	return hit, hit.Fraction < 1 && !hit.StartSolid && hit.Flags&world.SurfaceSky == 0
}

// nearestSurface looks along each axis, since an explosion does not say what it struck.
func (s *System) nearestSurface(at mgl32.Vec3, reach float32) (nearest sim.Hit, found bool) {
	for _, direction := range [...]mgl32.Vec3{{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}} {
		if hit, ok := s.surfaceAlong(at, direction.Mul(reach)); ok && (!found || hit.Fraction < nearest.Fraction) {
			nearest, found = hit, true
		}
	}
	return nearest, found
}

// drawMarks comes after the scene has its brush models.
func (s *System) drawMarks(scene *renderer.Scene) {
	if !s.Options.Marks {
		s.marks = s.marks[:0]
	}
	for i := range s.marks {
		if m := &s.marks[i]; m.brush == someBrush {
			m.attach(scene)
		}
	}
	s.marks = slices.DeleteFunc(s.marks, func(m mark) bool { return s.age(m.born) >= markLife || m.brush == someBrush })
	for i := range s.marks {
		m := &s.marks[i]
		shown, age := m.Mark, s.age(m.born)
		// When the list is nearly full, the oldest fade before they are dropped.
		const fading = maxMarks / 8
		shown.Color.A = uint8(255 * min(1, (markLife-age)/markFade, float32(maxMarks-len(s.marks)+i+1)/fading))
		if age < m.style.cooling {
			left := 1 - age/m.style.cooling
			shown.Heat = left * (0.4 + 0.6*left)
		}
		if m.brush == 0 || place(&shown, scene.Brushes, m.brush) {
			scene.Marks = append(scene.Marks, shown)
		}
	}
}

// attach finds the brush model that a mark lies on, and puts the mark in that model's axes.
func (m *mark) attach(scene *renderer.Scene) {
	const slack = 16 // a moving door is shown a little behind where it was struck
	sweep := world.Sweep{Start: m.Origin.Add(m.Normal.Mul(slack)), End: m.Origin.Sub(m.Normal.Mul(slack)), Mask: world.Solid}
	for _, b := range scene.Brushes {
		if trace := scene.World.Level.TraceModel(b.Model, b.Origin, b.Angles, sweep); trace.Fraction < 1 && !trace.StartSolid {
			toModel := axesOf(b.Angles).Transpose()
			m.brush, m.Origin, m.Normal = b.Model, toModel.Mul3x1(trace.End.Sub(b.Origin)), toModel.Mul3x1(m.Normal)
			return
		}
	}
}

// place moves a mark to where its brush model is shown, and reports whether that is shown.
func place(m *renderer.Mark, brushes []renderer.Brush, model int32) bool {
	for _, b := range brushes {
		if b.Model == model {
			axes := axesOf(b.Angles)
			m.Origin, m.Normal = b.Origin.Add(axes.Mul3x1(m.Origin)), axes.Mul3x1(m.Normal)
			return true
		}
	}
	return false
}

func axesOf(angles mgl32.Vec3) mgl32.Mat3 {
	forward, right, top := exact.AngleVectors(angles)
	return mgl32.Mat3FromCols(forward, right.Mul(-1), top)
}
