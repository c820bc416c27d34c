package effects

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/exact"
)

// The models that effects draw.
const (
	impactModel   = "models/objects/explode/tris.md2"
	smokeModel    = "models/objects/smoke/tris.md2"
	flashModel    = "models/objects/flash/tris.md2"
	fireballModel = "models/objects/r_explode/tris.md2"
	bfgSprite     = "sprites/s_bfg2.sp2"
	tongueModel   = "models/monsters/parasite/segment/tris.md2"

	bigFireballModel = "models/objects/r_explode2/tris.md2"
	grappleModel     = "models/ctf/segment/tris.md2"
	lightningModel   = "models/proj/lightning/tris.md2"
	heatBeamModel    = "models/proj/beam/tris.md2"
)

// fading is how a blast goes away.
type fading uint8

const (
	abruptly fading = iota
	evenly
	toSmoke // a fireball: darker skins in turn, then see-through
)

// A blastStyle is a model that plays some frames once, with a light.
type blastStyle struct {
	model          string // none is only the light
	first          int32  // frame
	takes          int32  // of the same length, one after another, to choose from
	animationTicks int32
	skin           int32
	fading         fading
	lit            bool // by the level, where most glow
	ghost          bool // see-through from the start
	radius         float32
	light          mgl32.Vec3
}

var (
	smokePuff   = blastStyle{model: smokeModel, animationTicks: 3, fading: evenly, lit: true}
	spark       = blastStyle{model: flashModel, animationTicks: 1}
	weldingGlow = blastStyle{animationTicks: 1, radius: 140, light: mgl32.Vec3{1, 1, 0.3}}
	shadowBlast = blastStyle{animationTicks: 1, radius: 150, light: darkness}
	boltImpact  = blastStyle{model: impactModel, animationTicks: 3, fading: evenly, radius: 150, light: yellowLight}
	greenImpact = blastStyle{model: impactModel, animationTicks: 3, fading: evenly, skin: 1, radius: 150, light: greenLight}
	blueImpact  = blastStyle{model: impactModel, animationTicks: 3, fading: evenly, skin: 2, radius: 150, light: mgl32.Vec3{0.19, 0.41, 0.75}}
	rocketBlast = blastStyle{model: fireballModel, takes: 2, animationTicks: 14, fading: toSmoke, radius: 350, light: pinkLight}
	hugeBlast   = blastStyle{model: bigFireballModel, takes: 2, animationTicks: 14, fading: toSmoke, radius: 350, light: pinkLight}
	groundBlast = blastStyle{model: fireballModel, first: 30, animationTicks: 18, fading: toSmoke, radius: 350, light: pinkLight}
	bfgBlast    = blastStyle{model: bfgSprite, animationTicks: 3, fading: toSmoke, ghost: true, radius: 350, light: greenLight}
)

type blast struct {
	style  *blastStyle
	entity renderer.Entity
	start  time.Duration
	seen   bool
}

// startBlast stands an impact on a surface with the given normal.
func (s *System) startBlast(style *blastStyle, at, normal mgl32.Vec3) {
	e := renderer.Entity{Origin: at, OldFrame: style.first, SkinIndex: style.skin, Light: whiteLight, Flags: renderer.Fullbright}
	if style.model != "" {
		e.Model = s.level.Model(style.model)
	}
	if style.takes > 1 {
		e.OldFrame += s.random.Int32N(style.takes) * (style.animationTicks + 1)
	}
	if style.lit {
		e.Light, e.Flags = s.level.LightAt(at), 0
	}
	switch {
	case style.fading == toSmoke:
		e.Angles[1] = s.upTo(360)
	case style.model == impactModel:
		e.Angles = aim(normal).Add(mgl32.Vec3{90, 0, 0})
	}
	s.blasts = push(s.blasts, blast{style: style, entity: e, start: s.now})
}

// aim returns the angles of a view along a direction.
func aim(direction mgl32.Vec3) mgl32.Vec3 {
	level := mgl32.Vec2{direction[0], direction[1]}.Len()
	return mgl32.Vec3{-exact.Degrees(exact.Atan2(direction[2], level)), exact.Degrees(exact.Atan2(direction[1], direction[0])), 0}
}

func (s *System) smokeAndSpark(at mgl32.Vec3) {
	s.startBlast(&smokePuff, at, up)
	s.startBlast(&spark, at, up)
}

func (s *System) drawBlasts(scene *renderer.Scene) {
	live := s.blasts[:0]
	for _, b := range s.blasts {
		animationTicks := float32(float64(max(s.now-b.start, 0)) / float64(animationTick))
		if last := float32(b.style.animationTicks); animationTicks >= last {
			if b.seen {
				continue
			}
			animationTicks = last - 0.5
		}
		b.seen = true
		b.draw(scene, animationTicks)
		live = append(live, b)
	}
	s.blasts = live
}

func (b *blast) draw(scene *renderer.Scene, animationTicks float32) {
	e, whole := b.entity, int32(animationTicks)
	e.OldFrame += whole
	e.Frame, e.Back, e.Alpha = e.OldFrame+1, 1-(animationTicks-float32(whole)), 1
	glow := float32(1)
	switch b.style.fading {
	case abruptly:
	case evenly:
		glow = 1 - animationTicks/float32(b.style.animationTicks)
		e.Alpha = glow
	case toSmoke:
		glow = max(1-animationTicks/16, 0)
		e.SkinIndex = min(whole/2, 5)
		if whole >= 13 {
			e.SkinIndex = 6
		}
		if whole >= 10 || b.style.ghost {
			e.Alpha = glow
		}
	}
	shine(scene, e.Origin, b.style.radius*glow, b.style.light)
	if e.Model != nil && e.Alpha > 0 {
		scene.Entities = append(scene.Entities, e)
	}
}
