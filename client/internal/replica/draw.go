package replica

import (
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Hand is where the player holds the weapon, as the variable hand numbers it.
type Hand uint8

// The hands.
const (
	RightHand Hand = iota
	LeftHand
	NoHand // it fires from the middle, unseen
)

// Options are the player's choices about what is drawn.
type Options struct {
	Effects effects.Options
	Models  Models
	Hand    Hand
	Gun     bool
	Paths   bool // mark the way of each entity from snapshot to snapshot
}

// Draw adds the level and all that is in it to a scene whose view is set. The replica is ready.
func (s *Replica) Draw(scene *renderer.Scene, options Options) {
	scene.Assets, scene.World, scene.Sky = &s.loaded.Assets, s.loaded.Mesh, s.precached.sky
	scene.Time, scene.Styles = s.now, *s.lightStyles()
	if areas := s.Latest().Areas; len(areas) > 0 && !s.Detached {
		scene.Areas = s.openAreas()
	}
	scene.View.Underwater = s.underwater(scene.View.Origin)

	watcher := effects.Viewer{Entity: s.firstPerson(), Eye: scene.View.Origin, Hand: [...]float32{1, -1, 0}[options.Hand]}
	watcher.Forward, watcher.Right, watcher.Up = exact.AngleVectors(scene.View.Angles)
	s.effects.Options, s.models = options.Effects, options.Models
	s.effects.SetViewer(watcher)
	for i := range s.entities {
		a := &s.entities[i]
		if a.Number != watcher.Entity {
			s.drawActor(scene, a)
		}
		if a.Effects != 0 {
			s.effects.Accompany(scene, &a.EntityState, a.shown.origin, &a.trailState)
		} else {
			a.trailState = effects.NewTrailState(a.shown.origin)
		}
		if options.Paths && a.Number != watcher.Entity && a.from.origin != a.Origin {
			markPath(scene, a)
		}
	}
	if options.Gun && options.Hand != NoHand && !s.Detached {
		s.drawGun(scene, options.Hand)
	}
	s.effects.Draw(scene)
	s.boostSkins(scene.Entities)
}

func (s *Replica) underwater(eye mgl32.Vec3) bool {
	if s.Detached {
		return s.loaded.Level.Contents(eye)&world.Liquid != 0
	}
	return s.self.state.ViewFlags&sim.ViewUnderwater != 0
}

// openAreas joins those of the waiting snapshots, since the view, when predicted, is
// ahead of the door that is shown.
func (s *Replica) openAreas() []byte {
	s.areas = s.areas[:0]
	for i := range s.snapshots {
		for j, bits := range s.snapshots[i].Areas {
			s.areas = reach(s.areas, j)
			s.areas[j] |= bits
		}
	}
	return s.areas
}

func (s *Replica) drawActor(scene *renderer.Scene, a *lerpEntity) {
	if a.Models[0] == 0 {
		return
	}
	if a.Render&sim.RenderBeam != 0 {
		scene.Beams = append(scene.Beams, s.effects.Laser(a.Origin, a.OldOrigin, float32(a.Frame), a.Skin))
		return
	}
	e := renderer.Entity{Origin: a.shown.origin, Angles: s.spin(scene, a), SkinIndex: int32(a.Skin), Alpha: opacity(a), Scale: float32(a.Scale) / 16}
	s.animate(&e, a)
	render := a.Render
	switch p := s.modelRef(a.Models[0]); {
	case a.Models[0] == sim.PlayerModel:
		o, bright := s.dress(int(a.Skin))
		e.Model, e.Skin, e.SkinIndex = o.model, o.skin, 0
		if a.Render&sim.RenderDisguise != 0 {
			e.Skin = s.disguise(o)
		} else if bright.A != 0 {
			e.Skin, render = s.store.BrightSkin(o.skin, bright), render|sim.RenderFullbright
		}
	case p.brush != 0:
		brush := renderer.Brush{Model: p.brush, Origin: e.Origin, Angles: e.Angles, Frame: e.Frame, Alpha: 1}
		if a.Alpha != 0 {
			brush.Alpha = e.Alpha
		} else if a.Render&sim.RenderTranslucent != 0 {
			brush.Alpha = 0.25
		}
		scene.Brushes = append(scene.Brushes, brush)
		return
	default:
		e.Model = p.model
	}
	e.Angles = modelAngles(e.Angles)
	s.illuminate(&e, render, &a.light)
	if s.modelRef(a.Models[0]).fallback {
		s.poseFallback(&e, a)
	}
	s.drawBody(scene, a, e)
	s.drawAttachments(scene, a, e)
}

// modelAngles undoes a quirk: Quake 2 rolls models the other way from views and brushes.
func modelAngles(angles mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{angles[0], angles[1], -angles[2]} }

// spin returns the angles of an entity, which for some the client makes up.
func (s *Replica) spin(scene *renderer.Scene, a *lerpEntity) mgl32.Vec3 {
	turned := func(degreesASecond float64) float32 { return float32(math.Mod(s.now.Seconds()*degreesASecond, 360)) }
	switch {
	case a.Effects&sim.EffectRotate != 0:
		return mgl32.Vec3{0, turned(100), 0}
	case a.Effects&sim.EffectSpinningLights != 0:
		angles := mgl32.Vec3{0, turned(500) + a.Angles[1], 180}
		forward, _, _ := exact.AngleVectors(angles)
		scene.Lights = append(scene.Lights, renderer.Light{Origin: a.shown.origin.Add(forward.Mul(64)), Radius: 100, Color: red})
		return angles
	}
	return a.shown.angles
}

func (s *Replica) animate(e *renderer.Entity, a *lerpEntity) {
	slow := int32(s.now / (time.Second / 2))
	switch {
	case a.Effects&sim.EffectAnim01 != 0:
		e.Frame = slow & 1
	case a.Effects&sim.EffectAnim23 != 0:
		e.Frame = 2 + slow&1
	case a.Effects&sim.EffectAnimAll != 0:
		e.Frame = slow
	case a.Effects&sim.EffectAnimAllFast != 0:
		e.Frame = int32(s.now / animationTick)
	default:
		e.Frame, e.OldFrame, e.Back = a.animation.at(s.now)
		return
	}
	if model := s.modelRef(a.Models[0]).model; model != nil {
		e.Frame %= int32(max(len(model.Frames), len(model.Sprite), 1))
	}
	e.OldFrame = e.Frame
}

func opacity(a *lerpEntity) float32 {
	const sphere = sim.EffectSphereTranslucent
	switch {
	case a.Alpha != 0:
		return float32(a.Alpha) / 255
	case a.Effects&sphere != 0 && a.Effects&sim.EffectTrackerTrail != 0, a.Effects&(sphere|sim.EffectPlasma) == sim.EffectPlasma:
		return 0.6
	case a.Effects&(sphere|sim.EffectBFG) != 0:
		return 0.3
	case a.Render&sim.RenderTranslucent != 0:
		return 0.7
	}
	return 1
}

func place(scene *renderer.Scene, e renderer.Entity) {
	if e.Model == nil {
		return
	}
	if frames := int32(len(e.Model.Sprite)); frames > 0 {
		e.Frame %= frames
		e.OldFrame, e.Back, e.Light, e.Flags = e.Frame, 0, white, renderer.Fullbright
	}
	scene.Entities = append(scene.Entities, e)
}

func (s *Replica) drawBody(scene *renderer.Scene, a *lerpEntity, e renderer.Entity) {
	tint, around := shellOf(&a.EntityState, s.Server().GameDir)
	if tint == (mgl32.Vec3{}) || around {
		place(scene, e)
	}
	if tint != (mgl32.Vec3{}) {
		place(scene, shell(e, tint))
	}
}

func shell(e renderer.Entity, tint mgl32.Vec3) renderer.Entity {
	e.Light, e.Alpha, e.Flags = tint, 0.3, e.Flags&^renderer.Shadow|renderer.Shell|renderer.Fullbright
	return e
}

const (
	powerScreenModel = "models/items/armor/effect/tris.md2"
	defenderModel    = "models/items/shell/tris.md2"
)

func (s *Replica) drawAttachments(scene *renderer.Scene, a *lerpEntity, e renderer.Entity) {
	e.Skin, e.SkinIndex = nil, 0
	for slot, index := range a.Models[1:] {
		if index == 0 || s.modelRef(index).fallback { // one stands in for Jorg and his rider both
			continue
		}
		e.Model, e.Alpha = s.modelRef(index).model, 1
		if slot == 0 && index == sim.PlayerModel {
			o, _ := s.dress(int(a.Skin))
			e.Model = o.weapon(int(a.Skin >> 8 & 0xff))
		}
		if e.Model != nil && e.Model.Name == defenderModel {
			e.Alpha = 0.32
		}
		place(scene, e)
	}
	if a.Effects&sim.EffectPowerScreen != 0 {
		e.Model, e.Frame, e.OldFrame = s.store.Model(powerScreenModel), 0, 0
		place(scene, shell(e, green))
	}
}

func (s *Replica) drawGun(scene *renderer.Scene, hand Hand) {
	view := s.View()
	e := renderer.Entity{
		Model:  s.modelRef(s.self.state.GunModel).model,
		Origin: scene.View.Origin.Add(view.GunOffset),
		Angles: modelAngles(scene.View.Angles.Add(view.GunAngles)),
		Alpha:  1 - s.models.GunVeil,
	}
	forward, right, up := exact.AngleVectors(scene.View.Angles)
	shift := s.models.GunShift
	e.Origin = e.Origin.Add(right.Mul(shift[0])).Add(forward.Mul(shift[1])).Add(up.Mul(shift[2]))
	e.Frame, e.OldFrame, e.Back = s.self.gun.at(s.now)
	s.illuminate(&e, sim.RenderMinLight, &s.self.light)
	e.Flags = renderer.ViewWeapon
	if hand == LeftHand {
		e.Flags |= renderer.Mirrored
	}
	place(scene, e)
}

func markPath(scene *renderer.Scene, a *lerpEntity) {
	scene.Lines = append(scene.Lines,
		renderer.Line{Start: a.from.origin, End: a.shown.origin, Color: color.NRGBA{0, 255, 0, 255}},
		renderer.Line{Start: a.shown.origin, End: a.Origin, Color: color.NRGBA{255, 160, 0, 255}},
		renderer.Line{Start: a.Origin, End: a.Origin.Add(mgl32.Vec3{0, 0, 16}), Color: color.NRGBA{255, 0, 0, 255}},
	)
}
