package source

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

type lightKind int32

const (
	surfaceLight lightKind = iota
	pointLight
	spotLight
	sunLight
	linearLight
	skyLight
)

// Light is one that shines on models directly.
type Light struct {
	Style uint8

	kind                  lightKind
	origin, color, normal mgl32.Vec3
	inner, outer, radius  float32
	falloff               mgl32.Vec3
	inAmbient             bool
}

// Lights returns those that the ambient samples do not hold already.
func (e Embedded) Lights() []Light {
	const size, shadowOffsetSize, mostLights = 88, 12, 8192
	read := func(extra int) func(*bsp.Reader) Light {
		return func(r *bsp.Reader) Light {
			l := Light{origin: r.Vec3(), color: r.Vec3(), normal: r.Vec3()}
			r.Skip(extra + 4) // and its cluster
			l.kind, l.Style, l.inner, l.outer = lightKind(r.Int32()), uint8(r.Int32()), r.Float(), r.Float()
			r.Skip(4) // the cone's exponent
			l.radius, l.falloff, l.inAmbient = r.Float(), r.Vec3(), r.Int32()&1 != 0
			return l
		}
	}
	lights := append(records(e("worldlights.0"), size, read(0)), records(e("worldlights.1"), size+shadowOffsetSize, read(shadowOffsetSize))...)
	return slices.DeleteFunc(lights[:min(len(lights), mostLights)], func(l Light) bool {
		return l.kind == skyLight || l.inAmbient || !bsp.InRange(l.origin) || !bsp.InRange(l.normal)
	})
}

// IsSun reports whether the light comes from beyond the sky's faces.
func (l *Light) IsSun() bool { return l.kind == sunLight }

// At returns the linear light on a surface that faces it, and the way to it. The light of a
// damaged record may not be a number.
func (l *Light) At(point mgl32.Vec3) (light, way mgl32.Vec3) {
	const farAway = 1 << 16
	if l.IsSun() {
		return l.color, l.normal.Mul(-farAway)
	}
	way = l.origin.Sub(point)
	distance := max(way.Len(), 1)
	cosine := -way.Dot(l.normal) / distance
	share := 1 / l.falloff.Dot(mgl32.Vec3{1, distance, distance * distance})
	switch {
	case l.radius > 0 && distance > l.radius:
		share = 0
	case l.kind == surfaceLight:
		share = max(cosine, 0) / (distance * distance)
	case l.kind == linearLight:
		share = max(l.falloff[1]-distance, 0)
	case l.kind == spotLight:
		share *= max(cosine, 0) * mgl32.Clamp((cosine-l.outer)/max(l.inner-l.outer, 0.01), 0, 1)
	}
	return l.color.Mul(share), way
}
