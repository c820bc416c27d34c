package effects

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	casingLife    = 4 // seconds, the last of them fading
	casingRadius  = 0.5
	casingGravity = 600
	casingBounce  = 0.45
)

// A casing is a spent cartridge that tumbles, bounces off the level and comes to rest.
type casing struct {
	entity         renderer.Entity
	velocity, spin mgl32.Vec3
	born, moved    time.Duration
	resting        bool
}

// eject throws a shot's casing, if it has one, out to the side of the weapon.
func (s *System) eject(fired *shot, at, forward, right mgl32.Vec3) {
	if !s.Options.Extras || fired.casing == noCasing {
		return
	}
	model := s.brass
	if fired.casing == hull {
		model = s.shotgunHull
	}
	s.casings = push(s.casings, casing{
		entity:   renderer.Entity{Model: model, Origin: at, Angles: aim(forward), Light: s.level.LightAt(at)},
		velocity: right.Mul(70).Add(forward.Mul(30)).Add(up.Mul(110)).Add(s.inBox(cube(20))),
		spin:     s.inBox(cube(900)),
		born:     s.now, moved: s.now,
	})
}

func (s *System) drawCasings(scene *renderer.Scene) {
	s.casings = slices.DeleteFunc(s.casings, func(c casing) bool { return s.age(c.born) >= casingLife })
	for i := range s.casings {
		c := &s.casings[i]
		if elapsed := s.age(c.moved); !c.resting && elapsed > 0 {
			s.tumble(c, min(elapsed, 0.1))
			c.moved = s.now
		}
		c.entity.Alpha = min(casingLife-s.age(c.born), 1)
		scene.Entities = append(scene.Entities, c.entity)
	}
}

func (s *System) tumble(c *casing, seconds float32) {
	e := &c.entity
	c.velocity[2] -= casingGravity * seconds
	hit := s.level.Trace(world.Sweep{
		Start: e.Origin, End: e.Origin.Add(c.velocity.Mul(seconds)),
		Box: world.Box{Mins: cube(-casingRadius), Maxs: cube(casingRadius)}, Mask: world.BlocksAll,
	})
	e.Origin, e.Angles = hit.End, e.Angles.Add(c.spin.Mul(seconds))
	if hit.Fraction == 1 && !hit.StartSolid {
		return
	}
	normal := hit.Plane.Normal
	c.velocity = c.velocity.Sub(normal.Mul(2 * c.velocity.Dot(normal))).Mul(casingBounce)
	e.Light = s.level.LightAt(e.Origin)
	if hit.StartSolid || normal[2] > 0.7 && c.velocity[2] < 20+casingGravity*seconds*casingBounce {
		c.resting, e.Angles = true, mgl32.Vec3{0, e.Angles[1], 0}
	}
}

// casingModels makes the two cartridges, which Quake 2's data has no models for.
func casingModels() (brass, shotgunHull *asset.Model) {
	gold, red := color.NRGBA{96, 72, 30, 255}, color.NRGBA{104, 18, 12, 255}
	return cartridge("brass casing", 0.25, 0.7, gold, gold), cartridge("shotgun hull", casingRadius, 1.3, gold, red)
}

// cartridge is a six-sided rod along X, with a base of one colour and a body of another.
func cartridge(name string, radius, halfLength float32, base, body color.NRGBA) *asset.Model {
	paint := image.NewNRGBA(image.Rect(0, 0, 4, 1))
	for x, c := range []color.NRGBA{base, body, body, body} {
		paint.SetNRGBA(x, 0, c)
	}
	rod := asset.Mesh{Name: name, Skins: []*asset.Texture{{Name: name, Image: paint, Width: 4, Height: 1}}}
	const sides = 6
	for side := range uint32(sides) {
		sin, cos := exact.Sincos(float32(side) * 2 * math.Pi / sides)
		outward := mgl32.Vec3{0, cos, sin}
		rim := outward.Mul(radius)
		rod.Positions = append(rod.Positions, rim.Sub(mgl32.Vec3{halfLength}), rim.Add(mgl32.Vec3{halfLength}))
		rod.Normals = append(rod.Normals, outward, outward)
		rod.UVs = append(rod.UVs, mgl32.Vec2{0.125, 0.5}, mgl32.Vec2{0.875, 0.5})
		this, next := 2*side, 2*((side+1)%sides)
		rod.Indices = append(rod.Indices, this, next, this+1, this+1, next, next+1)
		if side > 0 && side < sides-1 {
			rod.Indices = append(rod.Indices, 0, next, this, 1, this+1, next+1)
		}
	}
	corner := mgl32.Vec3{halfLength, radius, radius}
	return &asset.Model{Name: name, Meshes: []asset.Mesh{rod}, Frames: []asset.Frame{{Mins: corner.Mul(-1), Maxs: corner}}}
}
