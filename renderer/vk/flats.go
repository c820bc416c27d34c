//go:build cgo

package vk

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Flats are unlit triangles and lines that are made anew for each frame.

// flatVertex has the layout of flatInput.
type flatVertex struct {
	position mgl32.Vec3
	uv       mgl32.Vec2
	color    color.NRGBA
}

var wholeTexture = [2]mgl32.Vec2{{0, 0}, {1, 1}}

// addQuad adds a parallelogram, from its top left corner and its sides.
func (f *frame) addQuad(corner, across, down mgl32.Vec3, uv [2]mgl32.Vec2, c color.NRGBA) {
	topLeft := flatVertex{corner, uv[0], c}
	topRight := flatVertex{corner.Add(across), mgl32.Vec2{uv[1][0], uv[0][1]}, c}
	bottomLeft := flatVertex{corner.Add(down), mgl32.Vec2{uv[0][0], uv[1][1]}, c}
	bottomRight := flatVertex{topRight.position.Add(down), uv[1], c}
	f.vertices = append(f.vertices, topLeft, bottomLeft, topRight, topRight, bottomLeft, bottomRight)
}

// drawFlats draws the vertices from first on, as part of the last draw if it is alike.
func (f *frame) drawFlats(first int, t traits, texture *gpu.Set) {
	d := draw{variant: variant{program: flatProgram, traits: t}, first: uint32(first), count: uint32(len(f.vertices) - first)}
	d.sets[textureSlot] = texture
	if d.count == 0 {
		return
	}
	if len(f.draws) > f.passStarts[len(f.passStarts)-1] {
		if last := &f.draws[len(f.draws)-1]; last.variant == d.variant && last.sets == d.sets && last.first+last.count == d.first {
			last.count += d.count
			f.triangles += int(d.count / 3)
			return
		}
	}
	f.add(d)
}

func spriteFrame(e *renderer.Entity) *asset.SpriteFrame {
	return &e.Model.Sprite[int(max(e.Frame, 0))%len(e.Model.Sprite)]
}

func (f *frame) drawSprite(listed *listedEntity) {
	e, first := listed.entity, len(f.vertices)
	sprite, right, up := spriteFrame(e), f.eye.Right.Mul(scaleOf(e)), f.eye.Up.Mul(scaleOf(e))
	corner := e.Origin.Sub(right.Mul(sprite.Origin[0])).Add(up.Mul(sprite.Size[1] - sprite.Origin[1]))
	f.addQuad(corner, right.Mul(sprite.Size[0]), up.Mul(-sprite.Size[1]), wholeTexture, color.NRGBA{255, 255, 255, uint8(min(e.Alpha, 1) * 255)})
	f.drawFlats(first, translucent, listed.skin.set)
}

// listBeams draws each beam as a ribbon that faces the eye.
func (f *frame) listBeams() {
	first := len(f.vertices)
	for _, beam := range f.scene.Beams {
		along := beam.End.Sub(beam.Start)
		if side := along.Cross(f.eye.Origin.Sub(beam.Start)); side.Len() > 0 {
			side = side.Mul(beam.Width / side.Len())
			f.addQuad(beam.Start.Sub(side.Mul(0.5)), side, along, wholeTexture, beam.Color)
		}
	}
	f.drawFlats(first, translucent|untextured, f.assets.layouts.blank)
}

func (f *frame) listLines() {
	first := len(f.vertices)
	for _, line := range f.scene.Lines {
		f.vertices = append(f.vertices, flatVertex{position: line.Start, color: line.Color}, flatVertex{position: line.End, color: line.Color})
	}
	f.drawFlats(first, translucent|untextured|lineList, f.assets.layouts.blank)
}

// A shadow fades out as its model rises this far above the ground.
const shadowReach = 160

// listShadows lays a soft disc under each model that casts a shadow.
func (f *frame) listShadows() {
	if !f.settings.Shadows {
		return
	}
	first := len(f.vertices)
	for i := range f.scene.Entities {
		e := &f.scene.Entities[i]
		if e.Flags&renderer.Shadow == 0 || e.Model == nil || len(e.Model.Frames) == 0 {
			continue
		}
		pose := &e.Model.Frames[orFirst(e.Frame, len(e.Model.Frames))]
		radius := pose.Maxs.Sub(pose.Mins).Vec2().Len() * 0.45 * scaleOf(e)
		strength := min(1-(e.Origin[2]+pose.Mins[2]-e.GroundZ)/shadowReach, 1)
		if center := (mgl32.Vec3{e.Origin[0], e.Origin[1], e.GroundZ + 0.25}); strength > 0 && f.eye.Frustum.HoldsSphere(center, radius) {
			f.addQuad(center.Sub(mgl32.Vec3{radius, radius, 0}), mgl32.Vec3{2 * radius, 0, 0}, mgl32.Vec3{0, 2 * radius, 0},
				wholeTexture, color.NRGBA{A: uint8(150 * strength)})
		}
	}
	f.drawFlats(first, translucent, f.assets.shadowSet())
}

func (a *assets) shadowSet() *gpu.Set {
	if a.shadow == nil {
		const side = 32
		disc := image.NewNRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			for x := range side {
				distance := math.Hypot(float64(x)-(side-1)/2.0, float64(y)-(side-1)/2.0) / (side/2 - 1)
				disc.SetNRGBA(x, y, color.NRGBA{A: uint8(255 * min(max(1.6*(1-distance), 0), 1))})
			}
		}
		a.shadow = a.layouts.textureSet(a.scope, a.mipmapped(disc), a.sampler)
	}
	return a.shadow
}
