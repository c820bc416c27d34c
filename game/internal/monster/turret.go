package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world/exact"
)

// turretDriver is an enforcer who sits at a turret_breach. Any death tears him apart.
var turretDriver = species{
	class: "turret_driver", files: []string{"weapons/rocklf1a.wav"},
	box: manSized, mass: 200, health: 100, remains: remains{gibs: flesh},

	prepare: func(m beast, _ *entity.Keys) {
		m.Holding, m.Flags, m.e.Movement, m.e.EyeHeight = true, m.Flags&^triggered, entity.Fixed, 24
	},
	walk:  play("stand"),
	run:   play("stand"),
	moves: moves{"stand": {frames: span{0, 0}, gait: manning}},
}

// cannon is a turret_breach: the barrel, which pitches, and turns its whole team with it.
type cannon struct {
	Speed              float32 // degrees a second
	Damage             int     // to what is in its way
	MinPitch, MaxPitch float32 // positive is down
	MinYaw, MaxYaw     float32
	MuzzleName         string     // of the marker that Muzzle is read from
	Muzzle             mgl32.Vec3 // forward, right and up
	Aim                mgl32.Vec3 // the angles that it is turning to
	Driver             entity.Handle
	Seat               mgl32.Vec3 // forward, right and up, when it is level
}

func (*cannon) Kind() string { return "turret" }

// turretBase is the part of a turret that only turns.
type turretBase struct{}

func (*turretBase) Kind() string { return "turret base" }

func spawnTurretPart(w *entity.World, e *entity.Entity, keys *entity.Keys) bool {
	if !keys.Brush() {
		return false
	}
	e.Movement = entity.Pusher
	w.Show(e, server.ShapeBrush)
	return true
}

func spawnTurretBase(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if spawnTurretPart(w, e, keys) {
		entity.Attach[turretBase](w, e)
	}
}

func spawnCannon(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if !spawnTurretPart(w, e, keys) {
		return
	}
	*entity.Attach[cannon](w, e) = cannon{
		Speed: keys.Positive("speed", 50), Damage: keys.Int("dmg", 10),
		MinPitch: -keys.Float("maxpitch", 30), MaxPitch: -keys.Float("minpitch", -30),
		MinYaw: keys.Float("minyaw", 0), MaxYaw: keys.Float("maxyaw", 360),
		MuzzleName: keys.Reference("target"), Aim: mgl32.Vec3{0, e.State.Angles[1], 0},
	}
}

func cannonOf(e *entity.Entity) *cannon {
	if e == nil {
		return nil
	}
	c, _ := e.Behaviour.(*cannon)
	return c
}

// Start finds the muzzle. A map draws every turret pointing along +X.
func (c *cannon) Start(w *entity.World, e *entity.Entity) {
	if marker := w.Pick(c.MuzzleName); marker != nil {
		c.Muzzle = marker.State.Origin.Sub(e.State.Origin)
	} else if c.MuzzleName == "" {
		w.Warnf(e, "it has no target to mark its muzzle")
	}
	w.After(e, entity.Frame)
}

// Think turns the turret towards its aim, within its limits.
func (c *cannon) Think(w *entity.World, e *entity.Entity) {
	w.After(e, entity.Frame)
	aim := mgl32.Vec3{mgl32.Clamp(c.Aim[0], c.MinPitch, c.MaxPitch), c.limitYaw(c.Aim[1])}
	for axis := range 2 {
		e.Spin[axis] = mgl32.Clamp(exact.WrapAngle(aim[axis]-e.State.Angles[axis])/entity.Seconds(entity.Frame), -c.Speed, c.Speed)
	}
	for part := range w.Team(e) {
		part.Spin[1] = e.Spin[1]
	}
}

// limitYaw returns the yaw in the turret's arc that is nearest to one.
func (c *cannon) limitYaw(yaw float32) float32 {
	half := exact.Mul(c.MaxYaw-c.MinYaw, 0.5)
	if half < 0 {
		half += 180 // the arc passes through zero
	}
	middle := c.MinYaw + half
	return middle + mgl32.Clamp(exact.WrapAngle(yaw-middle), -half, half)
}

// Tick keeps the driver in his seat, as it will be when the turret has moved.
func (c *cannon) Tick(w *entity.World, e *entity.Entity) {
	driver := w.Get(c.Driver)
	if driver == nil {
		return
	}
	angles := exact.MulAdd(e.State.Angles, entity.Seconds(w.Tick), e.Spin)
	forward, right, _ := exact.AngleVectors(angles)
	if seat := attack.Offset(e.State.Origin, forward, right, c.Seat); seat != driver.State.Origin {
		driver.State.Origin, driver.State.Angles = seat, angles
		w.Link(driver)
	}
}

func (c *cannon) fire(w *entity.World, e, driver *entity.Entity) {
	forward, right, up := exact.AngleVectors(e.State.Angles)
	from := exact.MulAdd(exact.MulAdd(exact.MulAdd(e.State.Origin, c.Muzzle[0], forward), c.Muzzle[1], right), c.Muzzle[2], up)
	amount := 100 + w.Random.Intn(50)
	rocket := attack.Rocket{Damage: amount, SplashDamage: amount, Radius: 150, Speed: float32(550 + 50*int(w.Skill))}
	// The turret is between the driver and the muzzle, and would stop a shot that came from his seat.
	seat := driver.State.Origin
	driver.State.Origin = from
	rocket.Fire(w, attack.Muzzle{Shooter: driver, Origin: from, Direction: forward})
	driver.State.Origin = seat
	w.PlayAt(from, "weapons/rocklf1a.wav", protocol.AttenuationNormal)
}

// Blocked implements [physics.Blockable].
func (c *cannon) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	if w.Every(entity.Frame) {
		damage.Deal(w, obstacle, damage.Blow{Amount: c.Damage, Knockback: 10, Cause: damage.Crush, Inflictor: e, Attacker: w.Get(c.Driver)})
	}
}

// Blocked implements [physics.Blockable].
func (*turretBase) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	for part := range w.Team(e) {
		if c := cannonOf(part); c != nil {
			c.Blocked(w, part, obstacle)
			return
		}
	}
}

// mount seats a driver at the turret that he targets.
func (m beast) mount() {
	turret := m.w.Pick(m.Route)
	c := cannonOf(turret)
	m.Route = ""
	if c == nil {
		m.w.Warnf(m.e, "its target is not a turret_breach")
		return
	}
	seat := m.e.State.Origin.Sub(turret.State.Origin)
	c.Driver, c.Seat = m.e.Handle(), mgl32.Vec3{seat[0], -seat[1], seat[2]}
	m.Turret, m.e.State.Angles = turret.Handle(), turret.State.Angles
}

// dismount leaves a turret to level out.
func (m beast) dismount() {
	if c := cannonOf(m.w.Get(m.Turret)); c != nil {
		c.Driver, c.Aim[0] = entity.Handle{}, 0
	}
}

// manTurret is a frame of a driver's. He fires once he has had his enemy in sight for
// a time that skill shortens.
func (m beast) manTurret() {
	turret := m.w.Get(m.Turret)
	c := cannonOf(turret)
	if !enemyAlive(m) {
		m.calmDown()
	}
	if m.enemy() == nil || m.Heard {
		m.look()
	}
	if c == nil || m.enemy() == nil {
		return
	}
	if m.Heard || !enemyInSight(m) {
		m.LeadAt = m.w.Now
		if m.Heard {
			c.Aim = exact.VectorAngles(m.Lead.Sub(turret.State.Origin))
		}
		return
	}
	c.Aim = exact.VectorAngles(eyeOf(m.enemy()).Sub(turret.State.Origin))
	reaction := time.Duration(entity.Nightmare-m.w.Skill) * time.Second
	if m.w.Now >= m.AttackAt && m.w.Now >= m.LeadAt+reaction {
		m.AttackAt = m.w.Now + reaction + time.Second
		c.fire(m.w, turret, m.e)
	}
}
