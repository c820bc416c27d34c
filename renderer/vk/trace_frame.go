//go:build cgo

package vk

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// rayFrame is what a rayScene makes anew for each frame. Its memory is reused.
type rayFrame struct {
	number   uint32
	input    *buildInputs
	builds   []gpu.Build // of bottom levels
	topBuild [1]gpu.Build
	nearest  []nearEntity

	styles, styleChanges [256]float32
}

type nearEntity struct {
	*renderer.Entity
	distance float32 // squared
}

// The masks of instances, and the mark of a model's number, as in shaders/trace_rays.glsl.
const (
	maskWorld uint8 = 1 << iota
	maskBrushes
	maskBrushShadows
	maskBodies
	maskLiquids
	maskGlowingBodies

	isModel = 1 << 23
)

var unmoved = camera.Transform{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}

func (f *frame) listRayScene() {
	f.uniforms.tracing = 0
	if f.level != nil && f.level.rays != nil {
		f.level.rays.list(f)
	}
}

// list places all that rays can meet, and writes the frame's table of shaders/traced.glsl.
func (r *rayScene) list(f *frame) {
	r.number++
	r.input, r.builds = &r.inputs[f.slot], emptied(r.builds, mostTracedModels)
	r.input.coordinates, r.input.placements = r.input.coordinates[:0], r.input.placements[:0]
	r.pictures.setSky(f.scene.Sky.Sides)

	origin, width, size := r.level.lighting.Cells()
	f.uniforms.tracing = f.here()
	f.writeFloats(origin[0], origin[1], origin[2], width, float32(size[0]), float32(size[1]), float32(size[2]))
	f.words = append(f.words, uint32(len(r.level.mesh.Faces)))
	f.writeFloats(r.level.lighting.Ceiling)
	r.writeStyles(f)
	r.placeModels(f)
	r.placeLevel(f)
	r.topBuild[0] = r.top.From(r.input.placementsAt, len(r.input.placements))
}

// brightestStyle is where look.StyleLevels stops, and so the lightmap that traced light is a ratio to.
const brightestStyle = 16

func (r *rayScene) writeStyles(f *frame) {
	for style, brightness := range f.scene.Styles {
		if !(brightness > 0) {
			brightness = 0
		}
		brightness = min(brightness, brightestStyle)
		// A change lingers for a few frames, for the pixels whose rays did not meet it at once.
		change := max(mgl32.Abs(brightness-r.styles[style]), r.styleChanges[style]/3-0.01)
		if f.uniforms.historyFrames == 0 {
			change = 0
		}
		r.styles[style], r.styleChanges[style] = brightness, change
		f.writeFloats(brightness, change)
	}
}

func (r *rayScene) place(s levelStructure, at *camera.Transform, mask uint8) {
	if in := r.input; s.Structure != nil && len(in.placements) < cap(in.placements) {
		in.placements = append(in.placements, s.Place(*at, s.firstTriangle, mask, mask != maskBrushShadows))
	}
}

func (r *rayScene) placeLevel(f *frame) {
	if len(r.brushes) > 0 {
		r.place(r.brushes[0], &unmoved, maskWorld)
	}
	r.place(r.liquids, &unmoved, maskLiquids)
	for i := range f.scene.Brushes {
		if brush := &f.scene.Brushes[i]; brush.Model > 0 && int(brush.Model) < len(r.brushes) && brush.Alpha >= 1 {
			at := camera.Place(brush.Origin, brush.Angles)
			r.place(r.brushes[brush.Model], &at, maskBrushes)
			r.place(r.brushes[brush.Model], &at, maskBrushShadows)
		}
	}
}

// placeModels places the opaque models that are nearest to the eye, in view or not, and writes a thing for each.
func (r *rayScene) placeModels(f *frame) {
	r.nearest = emptied(r.nearest, usualEntities)
	for i := range f.scene.Entities {
		e := &f.scene.Entities[i]
		if e.Model != nil && len(e.Model.Frames) > 0 && len(e.Model.Meshes) > 0 && e.Alpha >= 1 && e.Flags&(renderer.Shell|renderer.ViewWeapon) == 0 {
			r.nearest = append(r.nearest, nearEntity{e, f.eye.distanceTo(e)})
		}
	}
	slices.SortFunc(r.nearest, func(a, b nearEntity) int { return cmp.Compare(a.distance, b.distance) })
	for _, e := range r.nearest {
		if len(r.input.placements) < mostTracedModels {
			r.placeModel(f, e.Entity)
		}
	}
}

func (r *rayScene) placeModel(f *frame, e *renderer.Entity) {
	p, mask, glow := place.ModelOf(e), maskBodies, float32(0)
	if e.Flags&renderer.Fullbright != 0 {
		mask, glow = maskGlowingBodies, 0.5
	} else if p.Box.Extent.Len() <= smallestCaster {
		return
	}
	m := r.model(e.Model)
	structure := r.posed(m, poseOf(p.Pose, p.Before, e.Back))
	if structure == nil {
		return
	}
	in := r.input
	in.placements = append(in.placements, structure.Place(p.Placement, isModel|uint32(len(in.placements)), mask, false))
	f.words = append(f.words, m.firstCorner, uint32(r.pictures.layerOf(place.Skin(e, &e.Model.Meshes[0]), true)))
	f.writeFloats(e.Light[0], e.Light[1], e.Light[2], glow)
}

// record builds the frame's structures. Validation does not check these barriers.
func (r *rayScene) record(c *gpu.Commands) {
	// The last frame may still be tracing what is rebuilt here, and its builds wrote the same memory.
	c.Barrier(gpu.Traced, gpu.Built)
	c.Barrier(gpu.Built, gpu.Built)
	c.Build(r.builds)
	c.Barrier(gpu.Built, gpu.Built) // the top level reads the bottom ones
	c.Build(r.topBuild[:])
	c.Barrier(gpu.Built, gpu.Traced)
}
