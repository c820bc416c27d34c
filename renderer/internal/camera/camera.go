// Package camera turns a view, and the origins and angles of things, into axes and matrices.
package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/world/exact"
)

// Near is the distance of the near plane.
const Near = 4

// Camera is a view's position and axes.
type Camera struct {
	Origin, Forward, Right, Up mgl32.Vec3
	Frustum                    cull.Frustum
	Size                       image.Point // in pixels
	TanX, TanY                 float32     // of half the field of view
}

// New takes a horizontal field of view in degrees, and the height of the picture as it is shown over its width.
func New(origin, angles mgl32.Vec3, fov, aspect float32, size image.Point) Camera {
	c := Camera{Origin: origin, Size: size, TanX: float32(math.Tan(float64(min(max(fov, 1), 179)) * math.Pi / 360))}
	c.TanY = c.TanX * aspect
	c.Forward, c.Right, c.Up = exact.AngleVectors(angles)
	c.Frustum = cull.NewFrustum(origin, c.Forward, c.Right, c.Up, c.TanX, c.TanY)
	return c
}

// Toward returns a square camera that looks along a unit vector, with the tangent of half its field of view.
func Toward(origin, forward, right mgl32.Vec3, tangent float32) Camera {
	c := Camera{Origin: origin, Forward: forward, Right: right, Up: right.Cross(forward), TanX: tangent, TanY: tangent}
	c.Frustum = cull.NewFrustum(origin, c.Forward, c.Right, c.Up, tangent, tangent)
	return c
}

// Local returns how far a point is to the right of the camera, below it and ahead of it.
func (c *Camera) Local(p mgl32.Vec3) mgl32.Vec3 {
	offset := p.Sub(c.Origin)
	return mgl32.Vec3{offset.Dot(c.Right), -offset.Dot(c.Up), offset.Dot(c.Forward)}
}

// Cover returns the part of the view, from -1 to 1, that holds a box whose corners are [Camera.Local].
func (c *Camera) Cover(low, high mgl32.Vec3) (from, to mgl32.Vec2) {
	near, far := max(low[2], 0.1), max(high[2], 0.1)
	for i, tangent := range [2]float32{c.TanX, c.TanY} {
		from[i] = mgl32.Clamp(min(low[i]/near, low[i]/far)/tangent, -1, 1)
		to[i] = mgl32.Clamp(max(high[i]/near, high[i]/far)/tangent, -1, 1)
	}
	return from, to
}

// UnitsPerPixel is the width of a pixel one unit away.
func (c *Camera) UnitsPerPixel() float32 { return 2 * c.TanX / float32(c.Size.X) }

// Projection maps a near plane to depth 1 and infinity to farDepth. Depth that falls
// toward 0 is where floating point is most precise, so no far plane is needed.
func (c *Camera) Projection(near, farDepth float32) mgl32.Mat4 {
	along := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(c.Origin)) }
	distance := along(c.Forward)
	depth := distance.Mul(farDepth).Add(mgl32.Vec4{3: near * (1 - farDepth)})
	return mgl32.Mat4FromRows(along(c.Right).Mul(1/c.TanX), along(c.Up).Mul(-1/c.TanY), depth, distance)
}

// Transform takes a model's points to the level. Its rows are as shaders read them.
type Transform [3]mgl32.Vec4

// Place is the transform of a model with an origin and angles.
func Place(origin, angles mgl32.Vec3) (t Transform) {
	forward, right, up := exact.AngleVectors(angles)
	for i := range t {
		t[i][0], t[i][1], t[i][2], t[i][3] = forward[i], -right[i], up[i], origin[i]
	}
	return t
}

// Apply transforms a point.
func (t *Transform) Apply(p mgl32.Vec3) mgl32.Vec3 {
	x, y, z := p[0], p[1], p[2]
	return mgl32.Vec3{t[0][0]*x + t[0][1]*y + t[0][2]*z + t[0][3], t[1][0]*x + t[1][1]*y + t[1][2]*z + t[1][3], t[2][0]*x + t[2][1]*y + t[2][2]*z + t[2][3]}
}

// InverseDirection takes a direction back, through a transform that does not scale.
func (t *Transform) InverseDirection(d mgl32.Vec3) mgl32.Vec3 {
	x, y, z := d[0], d[1], d[2]
	return mgl32.Vec3{t[0][0]*x + t[1][0]*y + t[2][0]*z, t[0][1]*x + t[1][1]*y + t[2][1]*z, t[0][2]*x + t[1][2]*y + t[2][2]*z}
}

// InversePoint is [Transform.InverseDirection] for a point.
func (t *Transform) InversePoint(p mgl32.Vec3) mgl32.Vec3 {
	return t.InverseDirection(p.Sub(mgl32.Vec3{t[0][3], t[1][3], t[2][3]}))
}
