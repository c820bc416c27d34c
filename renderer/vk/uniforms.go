//go:build cgo

package vk

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
)

// uniforms has the layout of Frame in shaders/frame.glsl.
type uniforms struct {
	viewProjection, weaponProjection, skyRotation mgl32.Mat4
	frustum                                       cull.Frustum
	cullEye, eye, right, up                       mgl32.Vec4
	tint                                          mgl32.Vec4
	pixelSize                                     mgl32.Vec2
	waveTime, gamma                               float32
	flow, liquidFlow                              float32
	textureFrame                                  uint32
	lightCount, particleCount                     uint32

	placements, lights, lightLists, faceLights, particles uint32
	clusters, areas, styles                               uint32

	previousPlacements, lightClusters, frameNumber   uint32
	previousViewProjection, previousWeaponProjection mgl32.Mat4
	forward, tangents, finalTint, fog                mgl32.Vec4
	viewSize, jitter, noiseShift, atlasTexel         mgl32.Vec2
	historyFrames                                    float32
	stillFrames                                      float32
	tracing                                          uint32
	_                                                uint32
}

// The view weapon takes the depths above this, where a wall would be under 6 units away.
const weaponDepth = 0.7

// setViewUniforms sets up the eye's camera, and all the uniforms that follow from the scene's view and time.
func (f *frame) setViewUniforms(s *screen) {
	view, c, u := &f.scene.View, &f.eye.Camera, &f.uniforms
	aspect := float32(s.size.Y) / float32(s.size.X)
	*c = camera.New(view.Origin, view.Angles, view.FOV, aspect, s.viewSize())
	weapon := *c
	if view.WeaponFOV > 0 {
		weapon = camera.New(view.Origin, view.Angles, view.WeaponFOV, aspect, c.Size)
	}
	u.viewProjection, u.weaponProjection = c.Projection(camera.Near, 0), weapon.Projection(camera.Near/4, weaponDepth)
	u.eye, u.right, u.up = c.Origin.Vec4(1), c.Right.Vec4(0), c.Up.Vec4(0)
	u.forward, u.tangents = c.Forward.Vec4(float32(bit(view.Underwater))), mgl32.Vec4{c.TanX, c.TanY, weapon.TanX, weapon.TanY}
	u.viewSize = mgl32.Vec2{float32(c.Size.X), float32(c.Size.Y)}

	clocks := look.ClocksOf(f.scene)
	u.waveTime, u.flow, u.liquidFlow = clocks.Wave, clocks.Flow, clocks.LiquidFlow
	u.textureFrame, u.skyRotation = clocks.TextureFrame, clocks.Sky
}

func (f *frame) setScreenUniforms(s *screen) {
	u, tint := &f.uniforms, f.scene.Tint
	alpha := min(max(tint[3], 0), 1)
	u.tint = tint.Vec3().Mul(alpha).Vec4(1 - alpha)
	u.pixelSize = mgl32.Vec2{2 / float32(s.size.X), 2 / float32(s.size.Y)}
	u.gamma = s.gammaExponent(f.settings.Gamma)
}

// background is black as a shader would emit it.
func (u *uniforms) background() (color [3]float32) {
	for i := range color {
		color[i] = float32(math.Pow(float64(max(u.tint[i], 0)), float64(u.gamma)))
	}
	return color
}
