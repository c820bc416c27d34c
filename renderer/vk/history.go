//go:build cgo

package vk

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/place"
)

// history is what the deferred looks remember of the last frame, to say where each pixel was.
type history struct {
	number uint32 // of the frame
	frames int    // since the last cut
	still  int    // how many of them in a row were still

	eye                              camera.Camera
	level                            *level
	viewProjection, weaponProjection mgl32.Mat4 // without jitter

	placements   []pastPlacement // by brush model
	models, next []pastModel     // that were in view
	cursor       int             // where in models the last match was
}

type pastPlacement struct {
	camera.Transform
	number uint32 // of its frame
}

// pastModel is how an entity stood.
type pastModel struct {
	model        *asset.Model
	origin       mgl32.Vec3
	placement    camera.Transform
	pose, before uint32
	back         float32
}

// A view that moves this far in one frame has been teleported.
const cutDistance = 192

// jitters are eight points of the Halton sequence, in pixels. A frame without history takes the first.
var jitters = [...]mgl32.Vec2{{0, 0}, {-0.25, 1.0 / 6}, {0.25, -7.0 / 18}, {-0.375, -1.0 / 18}, {0.125, 5.0 / 18}, {-0.125, -5.0 / 18}, {0.375, 1.0 / 18}, {0.0625, 7.0 / 18}}

// advance starts a frame whose view's uniforms are set, and jitters them.
func (h *history) advance(f *frame) {
	u := &f.uniforms
	if h.level != f.level || f.eye.Origin.Sub(h.eye.Origin).Len() > cutDistance || f.eye.Forward.Dot(h.eye.Forward) < 0.3 {
		h.frames = 0
	}
	if h.frames == 0 {
		h.viewProjection, h.weaponProjection, h.next, h.placements = u.viewProjection, u.weaponProjection, h.next[:0], h.placements[:0]
	}
	if f.level != nil && len(h.placements) == 0 {
		h.placements = emptied(h.placements, len(f.level.mesh.Level.Models))[:len(f.level.mesh.Level.Models)]
		clear(h.placements)
	}
	h.number++
	h.still = min(h.still+1, h.frames) * int(bit(f.scene.Still))
	u.stillFrames = float32(h.still)
	h.models, h.next, h.cursor = h.next, emptied(h.models, usualEntities), 0
	u.previousViewProjection, u.previousWeaponProjection = h.viewProjection, h.weaponProjection
	h.viewProjection, h.weaponProjection, h.eye, h.level = u.viewProjection, u.weaponProjection, f.eye.Camera, f.level
	u.frameNumber, u.historyFrames, u.jitter, u.noiseShift = uint32(h.frames), float32(h.frames), mgl32.Vec2{}, mgl32.Vec2{}
	if f.settings.Disabled&renderer.EffectAntialiasing == 0 {
		jitter, shift := jitters[h.frames%len(jitters)], 5.588238*float32(h.frames%64)
		u.jitter, u.noiseShift = mgl32.Vec2{jitter[0] / u.viewSize[0], jitter[1] / u.viewSize[1]}, mgl32.Vec2{shift, shift}
		moved := mgl32.Translate3D(2*u.jitter[0], 2*u.jitter[1], 0)
		u.viewProjection, u.weaponProjection = moved.Mul4(u.viewProjection), moved.Mul4(u.weaponProjection)
	}
	h.frames++
}

// swapPlacement notes where a brush model is, and returns where it was.
func (h *history) swapPlacement(model int32, now *camera.Transform) camera.Transform {
	was := h.placements[model]
	h.placements[model] = pastPlacement{*now, h.number}
	if was.number == 0 || was.number != h.number-1 {
		return *now
	}
	return was.Transform
}

// swapModel notes how an entity stands, and returns how it stood. Entities have no numbers,
// but keep their order: it is the nearest one of the same model at about the same place in the list.
func (h *history) swapModel(now pastModel) pastModel {
	const window, farthest = 24, 96
	h.next = append(h.next, now)
	best, least := now, float32(farthest*farthest)
	for i, end := max(h.cursor-window, 0), min(h.cursor+window, len(h.models)); i < end && least > 0; i++ {
		if was := &h.models[i]; was.model == now.model && was.origin.Sub(now.origin).LenSqr() < least {
			best, least, h.cursor = *was, was.origin.Sub(now.origin).LenSqr(), i
		}
	}
	return best
}

// keyLights is KEY_LIGHTS in shaders/moving.glsl.
const keyLights = 3

// keyLightsAt returns the way to each lamp that lights a point most, as long as its share.
func (f *frame) keyLightsAt(point mgl32.Vec3) (ways [keyLights]mgl32.Vec3) {
	if f.level == nil {
		return [keyLights]mgl32.Vec3{place.Sun.Mul(0.5)}
	}
	var memory [keyLights]emitters.KeyLight
	for i, key := range f.level.lighting.KeyLights(point, &f.scene.Styles, memory[:0]) {
		toward, _ := wayTo(&f.level.lighting.Lamps[key.Lamp], point)
		ways[i] = toward.Mul(key.Share)
	}
	return ways
}

// wayTo returns the direction and distance of a lamp. A sun is taken to be merely far.
func wayTo(lamp *emitters.Emitter, from mgl32.Vec3) (toward mgl32.Vec3, distance float32) {
	offset := lamp.Position.Sub(from)
	if lamp.Kind == emitters.Sun || offset.Len() < 1 {
		return lamp.Direction.Mul(-1), 2000
	}
	return offset.Normalize(), offset.Len()
}

// writeModelHistory writes what shaders/model.vert needs of one part besides its instance.
func (f *frame) writeModelHistory(was *pastModel, part *modelPart, keys *[keyLights]mgl32.Vec3) uint32 {
	at := f.here()
	for _, row := range was.placement {
		f.writeFloats(row[:]...)
	}
	f.words = append(f.words, part.poseStart(was.pose), part.poseStart(was.before))
	f.writeFloats(was.back)
	for _, way := range keys {
		f.writeFloats(way[:]...)
	}
	return at
}
