//go:build cgo

package vk

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/world"
)

const (
	shellThickness       = 4
	weaponShellThickness = 0.5
)

// sun is the direction that models are shaded from.
var sun = mgl32.Vec3{math.Sqrt2 / 2, 0, math.Sqrt2 / 2}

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
			sprite := spriteFrame(e)
			if v.Frustum.HoldsSphere(e.Origin, (sprite.Size.Len()+sprite.Origin.Len())*scaleOf(e)) {
				v.entities = append(v.entities, listedEntity{entity: e, skin: f.assets.skin(sprite.Texture), traits: translucent, distance: v.distanceTo(e)})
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

func scaleOf(e *renderer.Entity) float32 {
	if e.Scale > 0 {
		return e.Scale
	}
	return 1
}

func orFirst(index int32, count int) uint32 {
	if index < 0 || int(index) >= count {
		return 0
	}
	return uint32(index)
}

// placedModel is an entity's model in the level.
type placedModel struct {
	placement    camera.Transform
	pose, before uint32
	towardSun    mgl32.Vec3 // in the model's space
	box          cull.Box
}

func placeModel(e *renderer.Entity) (p placedModel) {
	p.pose, p.before = orFirst(e.Frame, len(e.Model.Frames)), orFirst(e.OldFrame, len(e.Model.Frames))
	p.placement = camera.Place(e.Origin, e.Angles)
	p.towardSun = p.placement.InverseDirection(sun)
	applyScale(&p.placement, scaleOf(e), e.Flags&renderer.Mirrored != 0)
	p.box = boundsOf(e, &p.placement, &e.Model.Frames[p.pose], &e.Model.Frames[p.before])
	return p
}

// instance returns all of an instance but its light and its parts' poses.
func (p *placedModel) instance(e *renderer.Entity, m *model) modelInstance {
	instance := modelInstance{placement: p.placement, extentAndBack: m.extent.Vec4(min(max(e.Back, 0), 1))}
	for i, value := range p.placement.Apply(m.corner) {
		instance.placement[i][3] = value
	}
	return instance
}

func (f *frame) addModel(v *view, e *renderer.Entity) {
	if e.Flags&renderer.ViewWeapon == 0 && !place.MaySeeModel(&v.Camera, e) {
		return
	}
	p := placeModel(e)
	listed := listedEntity{entity: e, traits: entityTraits(e), distance: v.distanceTo(e)}
	if e.Flags&renderer.ViewWeapon == 0 {
		if !v.Frustum.HoldsBox(&p.box) {
			return
		}
		v.queries = append(v.queries, cull.Query{Box: p.box})
		listed.query = len(v.queries)
	}

	m := f.assets.model(e.Model)
	instance := p.instance(e, m)
	instance.ambientAndAlpha = e.Light.Mul(1 / f.look.Gain).Vec4(min(e.Alpha, 1))
	switch {
	case e.Flags&renderer.Shell != 0 && e.Flags&renderer.ViewWeapon != 0:
		instance.sunAndInflation[3] = weaponShellThickness
	case e.Flags&renderer.Shell != 0:
		instance.sunAndInflation[3] = shellThickness
	case e.Flags&renderer.Fullbright == 0:
		instance.sunAndInflation = p.towardSun.Vec4(0)
		instance.ambientAndAlpha = mgl32.Vec4{f.look.Curve(e.Light[0]), f.look.Curve(e.Light[1]), f.look.Curve(e.Light[2]), min(e.Alpha, 1)}
		instance.lights, listed.lighting = f.lights.onBox(&p.box)
	}
	var was pastModel
	var keys [keyLights]mgl32.Vec3
	if f.look.Deferred {
		was = f.history.swapModel(pastModel{e.Model, e.Origin, instance.placement, p.pose, p.before, instance.extentAndBack[3]})
		keys = f.keyLightsAt(lightingPoint(e, &p.box))
	}
	for i := range m.parts {
		part, shown := &m.parts[i], listed
		shown.part, shown.skin, shown.instance = part, f.assets.skin(skinOf(e, &e.Model.Meshes[i])), len(v.instances)
		if shown.skin.hasAlpha && !shown.traits.has(translucent|untextured) {
			shown.traits |= masked
		}
		instance.pose, instance.poseBefore = part.poseStart(p.pose), part.poseStart(p.before)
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

func applyScale(t *camera.Transform, scale float32, mirror bool) {
	left := scale
	if mirror {
		left = -scale
	}
	for i := range t {
		t[i][0], t[i][1], t[i][2] = t[i][0]*scale, t[i][1]*left, t[i][2]*scale
	}
}

// boundsOf is a box in the level around two poses, and around a shell if there is one.
func boundsOf(e *renderer.Entity, placement *camera.Transform, a, b *asset.Frame) cull.Box {
	local := world.Box{Mins: a.Mins, Maxs: a.Maxs}.Union(world.Box{Mins: b.Mins, Maxs: b.Maxs})
	if e.Flags&renderer.Shell != 0 {
		local = local.Grow(shellThickness)
	}
	box := cull.BoxOf(local)
	placed := cull.Box{Center: placement.Apply(box.Center)}
	for i, row := range placement {
		placed.Extent[i] = mgl32.Vec3{mgl32.Abs(row[0]), mgl32.Abs(row[1]), mgl32.Abs(row[2])}.Dot(box.Extent)
	}
	return placed
}

func skinOf(e *renderer.Entity, part *asset.Mesh) *asset.Texture {
	switch {
	case e.Flags&renderer.Shell != 0:
		return nil
	case e.Skin != nil || len(part.Skins) == 0:
		return e.Skin
	default:
		return part.Skins[orFirst(e.SkinIndex, len(part.Skins))]
	}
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
		variant: variant{program: modelProgram, traits: t}, source: fromIndices, vertices: p.buffer, indices: p.buffer,
		first: p.firstIndex, count: p.indexCount,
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
