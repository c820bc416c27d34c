package place

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
)

// Flat is an unlit parallelogram: its top left corner, and its sides.
type Flat struct {
	Corner, Across, Down mgl32.Vec3
	Color                color.NRGBA
}

// SpriteFrame is the picture of an entity whose model is a sprite.
func SpriteFrame(e *renderer.Entity) *asset.SpriteFrame {
	return &e.Model.Sprite[int(max(e.Frame, 0))%len(e.Model.Sprite)]
}

// SeesSprite reports whether a sprite may be in the frustum.
func SeesSprite(c *camera.Camera, e *renderer.Entity) bool {
	sprite := SpriteFrame(e)
	return c.Frustum.HoldsSphere(e.Origin, (sprite.Size.Len()+sprite.Origin.Len())*Scale(e))
}

// Sprite turns a sprite to a camera.
func Sprite(c *camera.Camera, e *renderer.Entity) Flat {
	sprite, right, up := SpriteFrame(e), c.Right.Mul(Scale(e)), c.Up.Mul(Scale(e))
	corner := e.Origin.Sub(right.Mul(sprite.Origin[0])).Add(up.Mul(sprite.Size[1] - sprite.Origin[1]))
	return Flat{corner, right.Mul(sprite.Size[0]), up.Mul(-sprite.Size[1]), color.NRGBA{255, 255, 255, uint8(min(e.Alpha, 1) * 255)}}
}

// Beam is a ribbon that faces a camera. Seen end on, there is none.
func Beam(c *camera.Camera, beam *renderer.Beam) (flat Flat, shown bool) {
	along := beam.End.Sub(beam.Start)
	side := along.Cross(c.Origin.Sub(beam.Start))
	if side.Len() > 0 {
		side = side.Mul(beam.Width / side.Len())
		return Flat{beam.Start.Sub(side.Mul(0.5)), side, along, beam.Color}, true
	}
	return Flat{}, false
}

// A shadow fades out as its model rises this far above the ground.
const shadowReach = 160

// Shadow is where [ShadowDisc] lies under an entity, if it casts a shadow that a camera sees.
func Shadow(c *camera.Camera, e *renderer.Entity) (flat Flat, shown bool) {
	if e.Flags&renderer.Shadow == 0 || e.Model == nil || len(e.Model.Frames) == 0 {
		return Flat{}, false
	}
	pose := &e.Model.Frames[orFirst(e.Frame, len(e.Model.Frames))]
	radius := pose.Maxs.Sub(pose.Mins).Vec2().Len() * 0.45 * Scale(e)
	strength := min(1-(e.Origin[2]+pose.Mins[2]-e.GroundZ)/shadowReach, 1)
	center := mgl32.Vec3{e.Origin[0], e.Origin[1], e.GroundZ + 0.25}
	flat = Flat{center.Sub(mgl32.Vec3{radius, radius, 0}), mgl32.Vec3{2 * radius, 0, 0}, mgl32.Vec3{0, 2 * radius, 0}, color.NRGBA{A: uint8(150 * strength)}}
	return flat, strength > 0 && c.Frustum.HoldsSphere(center, radius)
}

// ShadowDisc makes the picture of a soft shadow.
func ShadowDisc() *image.NRGBA {
	const side = 32
	disc := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			distance := math.Hypot(float64(x)-(side-1)/2.0, float64(y)-(side-1)/2.0) / (side/2 - 1)
			disc.SetNRGBA(x, y, color.NRGBA{A: uint8(255 * min(max(1.6*(1-distance), 0), 1))})
		}
	}
	return disc
}

// A particle grows with distance, as Quake 2's do, so that far sparks stay visible.
const (
	particleRadius = 0.55
	particleGrowth = 0.003 // for each unit of distance
)

// Particle returns a particle's radius, and whether a camera sees it.
func Particle(c *camera.Camera, p *renderer.Particle) (radius float32, shown bool) {
	// A frame has thousands, and Go is several times quicker with numbers than with vectors.
	x, y, z := p.Origin[0]-c.Origin[0], p.Origin[1]-c.Origin[1], p.Origin[2]-c.Origin[2]
	distance := x*c.Forward[0] + y*c.Forward[1] + z*c.Forward[2]
	if distance < camera.Near || p.Color.A == 0 {
		return 0, false
	}
	radius = particleRadius * p.Size * (1 + particleGrowth*distance)
	if least := 0.6 * c.UnitsPerPixel() * distance; radius < least {
		radius = least
	}
	right, up := x*c.Right[0]+y*c.Right[1]+z*c.Right[2], x*c.Up[0]+y*c.Up[1]+z*c.Up[2]
	width, height := distance*c.TanX+radius, distance*c.TanY+radius
	return radius, right*right < width*width && up*up < height*height
}

// Movie fits a picture of some size into the middle of a screen.
func Movie(size, screen image.Point) Flat {
	scale := min(float32(screen.X)/float32(size.X), float32(screen.Y)/float32(size.Y))
	width, height := scale*float32(size.X), scale*float32(size.Y)
	corner := mgl32.Vec3{(float32(screen.X) - width) / 2, (float32(screen.Y) - height) / 2, 0}
	return Flat{corner, mgl32.Vec3{width, 0, 0}, mgl32.Vec3{0, height, 0}, color.NRGBA{255, 255, 255, 255}}
}
