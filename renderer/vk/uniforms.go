//go:build cgo

package vk

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/vk/internal/cull"
	"github.com/q2vk/q2vk/world/exact"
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
	_                                                     [3]uint32
}

const (
	nearPlane = 4
	// The view weapon takes the depths above this, where a wall would be under 6 units away.
	weaponDepth = 0.7
)

// camera is the view's position and axes.
type camera struct {
	eye, forward, right, up mgl32.Vec3
	frustum                 cull.Frustum
	size                    image.Point // in pixels
	unitsPerPixel           float32     // one unit away
}

// aim sets up the camera and all the uniforms that follow from the scene's view and time.
func (f *frame) aim(shown, size image.Point) {
	view, c, u := &f.scene.View, &f.camera, &f.uniforms
	aspect := float32(shown.Y) / float32(shown.X)
	tanX, weaponTanX := halfTangent(view.FOV), halfTangent(view.FOV)
	if view.WeaponFOV > 0 {
		weaponTanX = halfTangent(view.WeaponFOV)
	}
	c.eye, c.size = view.Origin, size
	c.forward, c.right, c.up = exact.AngleVectors(view.Angles)
	c.frustum = cull.NewFrustum(c.eye, c.forward, c.right, c.up, tanX, tanX*aspect)
	c.unitsPerPixel = 2 * tanX / float32(size.X)

	u.viewProjection = c.projection(tanX, tanX*aspect, nearPlane, 0)
	u.weaponProjection = c.projection(weaponTanX, weaponTanX*aspect, nearPlane/4, weaponDepth)
	u.eye, u.right, u.up = c.eye.Vec4(1), c.right.Vec4(0), c.up.Vec4(0)

	// Each clock wraps where it repeats, so that it stays precise in a float32.
	seconds, sky := max(f.scene.Time.Seconds(), 0), &f.scene.Sky
	u.waveTime = float32(math.Mod(seconds, 2*math.Pi))
	u.flow, u.liquidFlow = float32(math.Mod(seconds*1.6, 1)), float32(math.Mod(seconds*0.5, 1))
	u.textureFrame = uint32(seconds * 2)
	if u.skyRotation = mgl32.Ident4(); sky.Rotation != 0 && sky.Axis.Len() > 0 {
		u.skyRotation = mgl32.HomogRotate3D(-mgl32.DegToRad(float32(math.Mod(seconds*float64(sky.Rotation), 360))), sky.Axis.Normalize())
	}
}

func halfTangent(fov float32) float32 {
	return float32(math.Tan(float64(min(max(fov, 1), 179)) * math.Pi / 360))
}

// projection maps the near plane to depth 1 and infinity to farDepth. Depth that falls
// toward 0 is where floating point is most precise, so no far plane is needed.
func (c *camera) projection(tanX, tanY, near, farDepth float32) mgl32.Mat4 {
	along := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(c.eye)) }
	distance := along(c.forward)
	depth := distance.Mul(farDepth).Add(mgl32.Vec4{3: near * (1 - farDepth)})
	return mgl32.Mat4FromRows(along(c.right).Mul(1/tanX), along(c.up).Mul(-1/tanY), depth, distance)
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

// transform takes a model's points to the level. Its rows are as shaders read them.
type transform [3]mgl32.Vec4

func placeAt(origin, angles mgl32.Vec3) (t transform) {
	forward, right, up := exact.AngleVectors(angles)
	for i := range t {
		t[i] = mgl32.Vec4{forward[i], -right[i], up[i], origin[i]}
	}
	return t
}

func (t *transform) apply(p mgl32.Vec3) mgl32.Vec3 {
	point := p.Vec4(1)
	return mgl32.Vec3{t[0].Dot(point), t[1].Dot(point), t[2].Dot(point)}
}

// turnBack and undo invert a transform that does not scale, for a direction and a point.
func (t *transform) turnBack(d mgl32.Vec3) mgl32.Vec3 {
	return t[0].Vec3().Mul(d[0]).Add(t[1].Vec3().Mul(d[1])).Add(t[2].Vec3().Mul(d[2]))
}

func (t *transform) undo(p mgl32.Vec3) mgl32.Vec3 {
	return t.turnBack(p.Sub(mgl32.Vec3{t[0][3], t[1][3], t[2][3]}))
}
