package soft

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/world/mesh"
)

// shownEntity is a sprite, or a part of a model, that is in the frustum.
type shownEntity struct {
	flat                 // only the paint, for a model
	part     *asset.Mesh // nil for a sprite
	distance float32     // squared
	area
	nearest float32 // the greatest depth

	projection
	pose, before    uint32
	back, inflation float32
	towardSun       mgl32.Vec3 // zero leaves it unshaded
	mirrored        bool
}

type entityLists struct {
	all             []shownEntity
	opaque, blended []int32 // indices of those: nearest first, and nearest last
	lights          []pointLight
}

func (f *frame) findEntities(entities []renderer.Entity) {
	for i := range entities {
		switch e := &entities[i]; {
		case e.Model == nil || e.Alpha <= 0:
		case len(e.Model.Sprite) > 0:
			if place.SeesSprite(&f.eye.Camera, e) {
				f.addEntity(e).flat = f.newFlat(place.Sprite(&f.eye.Camera, e), f.assets.skin(place.SpriteFrame(e).Texture))
			}
		case len(e.Model.Frames) > 0:
			f.addModel(e)
		}
	}
}

func (f *frame) addEntity(e *renderer.Entity) *shownEntity {
	lists := &f.entities
	lists.all = extended(lists.all)
	shown := &lists.all[len(lists.all)-1]
	shown.part, shown.area, shown.distance = nil, f.eye.whole(), e.Origin.Sub(f.eye.Origin).LenSqr()
	return shown
}

func (f *frame) addModel(e *renderer.Entity) {
	m, p := place.ModelOf(e), paint{lens: &f.eye, depthScale: 1, limit: 1, gain: f.look.Gain, opacity: opacityOf(e.Alpha), lighting: byNormal}
	if e.Flags&renderer.ViewWeapon != 0 {
		p.lens, p.depthScale = &f.weapon, weaponDepthScale
	} else if !f.eye.Frustum.HoldsBox(&m.Box) {
		return
	}
	if e.Flags&(renderer.Shell|renderer.Fullbright) != 0 {
		m.TowardSun, p.ambient = mgl32.Vec3{}, e.Light.Mul(1/f.look.Gain)
		p.color = colorOf(e.Light)
	} else {
		p.ambient = mgl32.Vec3{f.look.Curve(e.Light[0]), f.look.Curve(e.Light[1]), f.look.Curve(e.Light[2])}
		p.lights = f.lightsOn(&m)
	}
	covered, nearest := p.lens.cover(&m.Box)
	meshes := f.assets.meshes(e.Model)
	for i := range meshes {
		shown, skin := f.addEntity(e), place.Skin(e, &meshes[i])
		shown.part, shown.paint, shown.area, shown.nearest = &meshes[i], p, covered, nearest*float32(p.depthScale)
		shown.projection, shown.pose, shown.before = p.lens.after(&m.Placement), m.Pose, m.Before
		shown.back, shown.inflation, shown.towardSun, shown.mirrored = min(max(e.Back, 0), 1), place.Inflation(e), m.TowardSun, e.Flags&renderer.Mirrored != 0
		if e.Flags&renderer.Shell == 0 {
			shown.paint.texture = f.assets.skin(skin)
		}
		if e.Alpha < 1 {
			shown.paint.blend = mesh.Translucent
		} else if skin != nil && skin.HasAlpha {
			shown.paint.blend = mesh.Masked
		}
		f.triangles += len(shown.part.Indices) / 3
	}
}

func (f *frame) lightsOn(m *place.Model) []pointLight {
	lists := &f.entities
	first := len(lists.lights)
	for i := range f.lights {
		if light := &f.lights[i]; m.Box.Touches(&light.center, light.reach) {
			lists.lights = append(lists.lights, *light)
		}
	}
	return lists.lights[first:]
}

// colorOf makes an opaque pixel of channels from 0 to 1.
func colorOf(c mgl32.Vec3) uint32 {
	pixel := uint32(0xff)
	for _, channel := range c {
		pixel <<= 8
		if channel > 0 {
			pixel |= uint32(min(channel, 1)*255 + 0.5)
		}
	}
	return pixel
}

func (l *entityLists) reset() {
	l.all, l.opaque, l.blended, l.lights = l.all[:0], l.opaque[:0], l.blended[:0], l.lights[:0]
}

func (l *entityLists) sort() {
	for i := range l.all {
		if l.all[i].paint.blend == mesh.Translucent {
			l.blended = append(l.blended, int32(i))
		} else {
			l.opaque = append(l.opaque, int32(i))
		}
	}
	slices.SortFunc(l.opaque, func(a, b int32) int { return cmp.Or(cmp.Compare(l.all[a].distance, l.all[b].distance), int(a-b)) })
	slices.SortFunc(l.blended, func(a, b int32) int { return cmp.Or(cmp.Compare(l.all[b].distance, l.all[a].distance), int(a-b)) })
}
