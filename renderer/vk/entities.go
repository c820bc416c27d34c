//go:build cgo

package vk

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/place"
)

// modelInstance has the layout of instanceInput.
type modelInstance struct {
	placement        camera.Transform
	extentAndBack    mgl32.Vec4
	ambientAndAlpha  mgl32.Vec4
	sunAndInflation  mgl32.Vec4
	pose, poseBefore uint32
	lights           uint32
}

// listedEntity is a visible part of a model, or a sprite.
type listedEntity struct {
	entity   *renderer.Entity
	part     *modelPart // nil for a sprite
	skin     *skin
	traits   traits
	lighting lighting
	distance float32 // squared
	instance int     // in the view's, before they are sorted
	query    int     // 1 more than its index in the view's, or 0
}

func (e *listedEntity) blended() bool { return e.traits.has(translucent) }

// findEntities gathers the entities in the frustum.
func (f *frame) findEntities(v *view) {
	for i := range f.scene.Entities {
		switch e := &f.scene.Entities[i]; {
		case e.Model == nil || e.Alpha <= 0:
		case len(e.Model.Sprite) > 0:
			if place.SeesSprite(&v.Camera, e) {
				v.entities = append(v.entities, listedEntity{entity: e, skin: f.assets.skin(place.SpriteFrame(e).Texture), traits: translucent, distance: v.distanceTo(e)})
			}
		case len(e.Model.Frames) > 0:
			f.addModel(v, e)
		}
	}
}

// sortEntities drops those that walls hide, and orders the rest: the view weapon, then
// opaque ones that can share a draw side by side, then translucent ones from far to near.
func (v *view) sortEntities() {
	v.entities = slices.DeleteFunc(v.entities, func(e listedEntity) bool { return e.query > 0 && v.queries[e.query-1].Hidden })
	slices.SortFunc(v.entities, func(a, b listedEntity) int {
		if a.blended() || b.blended() {
			return cmp.Or(cmp.Compare(bit(a.blended()), bit(b.blended())), cmp.Compare(b.distance, a.distance), a.instance-b.instance)
		}
		return cmp.Or(int(b.traits)-int(a.traits), a.part.number-b.part.number, a.skin.number-b.skin.number, cmp.Compare(a.distance, b.distance))
	})
}

func (v *view) distanceTo(e *renderer.Entity) float32 { return e.Origin.Sub(v.Origin).LenSqr() }

// instance returns all of an instance but its light and its parts' poses.
func (m *model) instance(e *renderer.Entity, p *place.Model) modelInstance {
	instance := modelInstance{placement: p.Placement, extentAndBack: m.extent.Vec4(min(max(e.Back, 0), 1))}
	for i, value := range p.Placement.Apply(m.corner) {
		instance.placement[i][3] = value
	}
	return instance
}

func (f *frame) addModel(v *view, e *renderer.Entity) {
	if e.Flags&renderer.ViewWeapon == 0 && !place.MaySeeModel(&v.Camera, e) {
		return
	}
	p := place.ModelOf(e)
	listed := listedEntity{entity: e, traits: entityTraits(e), distance: v.distanceTo(e)}
	if e.Flags&renderer.ViewWeapon == 0 {
		if !v.Frustum.HoldsBox(&p.Box) {
			return
		}
		v.queries = append(v.queries, cull.Query{Box: p.Box})
		listed.query = len(v.queries)
	}

	m := f.assets.model(e.Model)
	instance := m.instance(e, &p)
	instance.ambientAndAlpha = e.Light.Mul(1 / f.look.Gain).Vec4(min(e.Alpha, 1))
	switch {
	case e.Flags&renderer.Shell != 0:
		instance.sunAndInflation[3] = place.Inflation(e)
	case e.Flags&renderer.Fullbright == 0:
		instance.sunAndInflation = p.TowardSun.Vec4(0)
		instance.ambientAndAlpha = mgl32.Vec4{f.look.Curve(e.Light[0]), f.look.Curve(e.Light[1]), f.look.Curve(e.Light[2]), min(e.Alpha, 1)}
		instance.lights, listed.lighting = f.lights.onBox(&p.Box)
	}
	var was pastModel
	var keys [keyLights]mgl32.Vec3
	if f.look.Deferred {
		was = f.history.swapModel(pastModel{e.Model, e.Origin, instance.placement, p.Pose, p.Before, instance.extentAndBack[3]})
		keys = f.keyLightsAt(lightingPoint(e, &p.Box))
	}
	for i := range m.parts {
		part, shown := &m.parts[i], listed
		shown.part, shown.skin, shown.instance = part, f.assets.skin(place.Skin(e, &e.Model.Meshes[i])), len(v.instances)
		if shown.skin.hasAlpha && !shown.traits.has(translucent|untextured) {
			shown.traits |= masked
		}
		instance.pose, instance.poseBefore = part.poseStart(p.Pose), part.poseStart(p.Before)
		if f.look.Deferred {
			instance.lights = f.writeModelHistory(&was, part, &keys)
		}
		v.instances, v.entities = append(v.instances, instance), append(v.entities, shown)
	}
}

// lightingPoint is where an entity's key lights are found. A weapon may reach into a wall, but its holder's eye does not.
func lightingPoint(e *renderer.Entity, box *cull.Box) mgl32.Vec3 {
	if e.Flags&renderer.ViewWeapon != 0 {
		return e.Origin
	}
	return box.Center
}

func entityTraits(e *renderer.Entity) (t traits) {
	if e.Alpha < 1 {
		t |= translucent
	}
	if e.Flags&renderer.Shell != 0 {
		t |= untextured
	}
	if e.Flags&renderer.ViewWeapon != 0 {
		t |= viewWeapon
	}
	if e.Flags&renderer.Mirrored != 0 {
		t |= mirrored
	}
	return t
}

// drawEntities draws the view's opaque or translucent entities. Neighbours that look alike share a draw.
func (f *frame) drawEntities(v *view, blended bool) {
	for rest := v.entities; len(rest) > 0; {
		count := countAlike(rest)
		switch first := &rest[0]; {
		case first.blended() != blended:
		case first.part == nil:
			f.drawSprite(first)
		default:
			f.drawInstances(v, rest[:count])
		}
		rest = rest[count:]
	}
}

// countAlike counts the entities at the start of a list that can share a draw.
func countAlike(list []listedEntity) int {
	first, count := &list[0], 1
	for first.part != nil && count < len(list) && list[count].part == first.part && list[count].skin == first.skin && list[count].traits == first.traits {
		count++
	}
	return count
}

// draw starts a draw of instances of the part.
func (p *modelPart) draw(skin *skin, t traits) draw {
	d := draw{
		variant: variant{program: modelProgram, traits: t &^ mirrored}, source: fromIndices, vertices: p.buffer, indices: p.buffer,
		first: p.firstIndex, count: p.indexCount,
	}
	if t.has(mirrored) {
		d.first += p.indexCount
	}
	d.sets[objectSlot], d.sets[textureSlot] = p.set, skin.set
	return d
}

func (f *frame) drawInstances(v *view, alike []listedEntity) {
	d := alike[0].part.draw(alike[0].skin, alike[0].traits)
	d.firstInstance, d.instances = uint32(len(f.instances)), uint32(len(alike))
	for i := range alike {
		f.instances = append(f.instances, v.instances[alike[i].instance])
		d.variant.lighting = max(d.variant.lighting, alike[i].lighting)
	}
	f.add(d)
}
