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
		t[i] = mgl32.Vec4{forward[i], -right[i], up[i], origin[i]}
	}
	return t
}

// Apply transforms a point.
func (t *Transform) Apply(p mgl32.Vec3) mgl32.Vec3 {
	point := p.Vec4(1)
	return mgl32.Vec3{t[0].Dot(point), t[1].Dot(point), t[2].Dot(point)}
}

// InverseDirection takes a direction back, through a transform that does not scale.
func (t *Transform) InverseDirection(d mgl32.Vec3) mgl32.Vec3 {
	return t[0].Vec3().Mul(d[0]).Add(t[1].Vec3().Mul(d[1])).Add(t[2].Vec3().Mul(d[2]))
}

// InversePoint is [Transform.InverseDirection] for a point.
func (t *Transform) InversePoint(p mgl32.Vec3) mgl32.Vec3 {
	return t.InverseDirection(p.Sub(mgl32.Vec3{t[0][3], t[1][3], t[2][3]}))
}
