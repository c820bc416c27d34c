//go:build cgo

package vk

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// caster is a thing that casts shadows: a brush model, or the models that share an origin, as a player and a weapon do.
type caster struct {
	sphere
	brush      *renderer.Brush // or nil
	placement  camera.Transform
	first, end int // of the frame's casterParts
}

type casterPart struct {
	part     *modelPart
	instance uint32
}

// findCasters gathers what could cast a shadow into the view, whether it is in view or not.
func (f *frame) findCasters() {
	s := &f.shadows
	s.casters, s.parts = emptied(s.casters, usualEntities), emptied(s.parts, usualEntities)
	const unshadowed = renderer.Fullbright | renderer.Shell | renderer.ViewWeapon
	var last *renderer.Entity
	for i := range f.scene.Entities {
		e := &f.scene.Entities[i]
		if e.Model == nil || len(e.Model.Frames) == 0 || e.Alpha < 1 || e.Flags&unshadowed != 0 || !f.mayShadeView(sphere{e.Origin, 64 * place.Scale(e)}) {
			continue
		}
		p, m := place.ModelOf(e), f.assets.model(e.Model)
		around := sphere{p.Box.Center, p.Box.Extent.Len()}
		if last != nil && last.Origin == e.Origin {
			whole := &s.casters[len(s.casters)-1]
			whole.radius = max(whole.radius, around.center.Sub(whole.center).Len()+around.radius)
		} else if around.radius > smallestCaster {
			s.casters, last = append(s.casters, caster{sphere: around, first: len(s.parts)}), e
		} else {
			continue
		}
		instance := m.instance(e, &p)
		for j := range m.parts {
			part := &m.parts[j]
			instance.pose, instance.poseBefore = part.poseStart(p.Pose), part.poseStart(p.Before)
			s.parts, f.instances = append(s.parts, casterPart{part, uint32(len(f.instances))}), append(f.instances, instance)
		}
		s.casters[len(s.casters)-1].end = len(s.parts)
	}
	f.findBrushCasters()
}

func (f *frame) findBrushCasters() {
	for i := range f.scene.Brushes {
		brush := &f.scene.Brushes[i]
		if f.level == nil || brush.Model < 1 || int(brush.Model) >= len(f.level.mesh.Level.Models) || brush.Alpha < 1 {
			continue
		}
		placement, box := camera.Place(brush.Origin, brush.Angles), cull.BoxOf(f.level.mesh.Level.Models[brush.Model].Bounds)
		if around := (sphere{placement.Apply(box.Center), box.Extent.Len()}); f.mayShadeView(around) {
			f.shadows.casters = append(f.shadows.casters, caster{sphere: around, brush: brush, placement: placement})
		}
	}
}

const (
	smallestCaster = 4   // a radius: shell casings have no shadow
	longestShadow  = 320 // behind its caster
)

func (f *frame) mayShadeView(s sphere) bool {
	return f.eye.Frustum.HoldsSphere(s.center, s.radius+longestShadow)
}

var (
	shadowFacesProgram  = &program{vertex: shader{file: "shadow.vert"}, inputs: []gpu.Input{worldInput.Only(0)}}
	shadowModelsProgram = &program{vertex: shader{"shadow.vert", "model"}, inputs: []gpu.Input{modelInput, instanceInput}}
)

// shadowView is a light's view, and its tile of the atlas.
type shadowView struct {
	camera.Camera
	projection mgl32.Mat4
	tile       image.Rectangle
	lastModel  int // 1 more than the index of its latest draw, if that is of a model; or 0
}

func (f *frame) writeMatrix(m mgl32.Mat4) uint32 {
	at := f.here()
	f.writeFloats(m[:]...)
	return at
}

// drawShadowFaces draws the indices from first on, if there are any.
func (f *frame) drawShadowFaces(v *shadowView, projection mgl32.Mat4, first int) {
	if first < len(f.indices) {
		v.lastModel = 0
		f.add(draw{
			variant: variant{program: shadowFacesProgram}, source: fromIndices, vertices: f.level.vertices,
			first: uint32(first), count: uint32(len(f.indices) - first), pushed: f.writeMatrix(projection), viewport: v.tile,
		})
	}
}

// drawWorldShadow draws the faces that are in a light's view, and reach into a sphere.
func (f *frame) drawWorldShadow(v *shadowView, within sphere) {
	seen := &cull.LightView{Light: v.Origin, Frustum: v.Frustum, Center: within.center, Radius: within.radius}
	if p := f.driven(); p != nil {
		p.casters.draw(f, v, seen)
	} else if f.level != nil {
		first := len(f.indices)
		f.indices = f.level.casters.AppendIndices(f.indices, seen)
		f.drawShadowFaces(v, v.projection, first)
	}
}

func (f *frame) drawCaster(v *shadowView, c *caster) {
	if c.brush != nil {
		first, span := len(f.indices), f.level.mesh.Level.Models[c.brush.Model].Faces
		for face := span.First; face < span.First+span.Count; face++ {
			if f.level.casters.Casts(face) {
				f.indices = append(f.indices, f.level.indicesOf(face)...)
			}
		}
		f.drawShadowFaces(v, v.projection.Mul4(mgl32.Mat4FromRows(c.placement[0], c.placement[1], c.placement[2], mgl32.Vec4{3: 1})), first)
		return
	}
	for _, p := range f.shadows.parts[c.first:c.end] {
		f.drawCasterPart(v, p)
	}
}

// drawCasterPart joins the view's last draw if it can, or else keeps its projection and tile.
func (f *frame) drawCasterPart(v *shadowView, p casterPart) {
	d := draw{
		variant: variant{program: shadowModelsProgram}, source: fromIndices, vertices: p.part.buffer, indices: p.part.buffer,
		first: p.part.firstIndex, count: p.part.indexCount, firstInstance: p.instance,
	}
	d.sets[objectSlot] = p.part.set
	if v.lastModel == 0 {
		d.pushed, d.viewport = f.writeMatrix(v.projection), v.tile
	} else if last := &f.draws[v.lastModel-1]; last.vertices == d.vertices && last.firstInstance+last.instances == p.instance {
		last.instances++
		f.triangles += int(d.count / 3)
		return
	}
	f.add(d)
	v.lastModel = len(f.draws)
}
