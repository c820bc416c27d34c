// Package place works out where a scene's models, sprites, beams, shadows, particles and movie
// lie, and what they wear, so that every renderer agrees.
package place

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/world"
)

const (
	shellThickness       = 4
	weaponShellThickness = 0.5
)

// Sun is the direction that models are shaded from.
var Sun = mgl32.Vec3{math.Sqrt2 / 2, 0, math.Sqrt2 / 2}

// Model is an entity's model in the level.
type Model struct {
	Placement    camera.Transform
	Pose, Before uint32
	TowardSun    mgl32.Vec3 // in the model's space
	Box          cull.Box
}

// ModelOf places an entity whose model has frames.
func ModelOf(e *renderer.Entity) (m Model) {
	m.Pose, m.Before = orFirst(e.Frame, len(e.Model.Frames)), orFirst(e.OldFrame, len(e.Model.Frames))
	m.Placement = camera.Place(e.Origin, e.Angles)
	m.TowardSun = m.Placement.InverseDirection(Sun)
	applyScale(&m.Placement, Scale(e), e.Flags&renderer.Mirrored != 0)
	m.Box = boundsOf(e, &m.Placement, &e.Model.Frames[m.Pose], &e.Model.Frames[m.Before])
	return m
}

// MaySeeModel is a quick test, which errs toward yes, of whether a camera sees an entity whose model has frames.
func MaySeeModel(c *camera.Camera, e *renderer.Entity) bool {
	frames := e.Model.Frames
	a, b := &frames[orFirst(e.Frame, len(frames))], &frames[orFirst(e.OldFrame, len(frames))]
	var squared float32
	for i := range 3 {
		farthest := max(-a.Mins[i], a.Maxs[i], -b.Mins[i], b.Maxs[i]) + shellThickness
		squared += farthest * farthest
	}
	return c.Frustum.HoldsSphere(e.Origin, float32(math.Sqrt(float64(squared)))*Scale(e))
}

// Scale is an entity's, with the default filled in.
func Scale(e *renderer.Entity) float32 {
	if e.Scale > 0 {
		return e.Scale
	}
	return 1
}

// Inflation is how far an entity's vertices move along their normals.
func Inflation(e *renderer.Entity) float32 {
	switch {
	case e.Flags&renderer.Shell == 0:
		return 0
	case e.Flags&renderer.ViewWeapon != 0:
		return weaponShellThickness
	default:
		return shellThickness
	}
}

// Skin is what a part of an entity's model wears, or nil.
func Skin(e *renderer.Entity, part *asset.Mesh) *asset.Texture {
	switch {
	case e.Flags&renderer.Shell != 0:
		return nil
	case e.Skin != nil || len(part.Skins) == 0:
		return e.Skin
	default:
		return part.Skins[orFirst(e.SkinIndex, len(part.Skins))]
	}
}

func orFirst(index int32, count int) uint32 {
	if index < 0 || int(index) >= count {
		return 0
	}
	return uint32(index)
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

// Skins returns those of a list, and of its models and sprites. Some may be nil.
func Skins(list *renderer.Assets) []*asset.Texture {
	skins := slices.Clone(list.Skins)
	for _, m := range list.Models {
		if m == nil {
			continue
		}
		for _, part := range m.Meshes {
			skins = append(skins, part.Skins...)
		}
		for _, frame := range m.Sprite {
			skins = append(skins, frame.Texture)
		}
	}
	return skins
}
