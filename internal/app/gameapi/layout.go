package gameapi

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// The API's C structures. Go lays these out as C does, so a mod's memory is used in place.

// pointer is a C pointer in a WebAssembly module or in a 64-bit library.
type pointer interface{ uint32 | uint64 }

// boolean is C's, in four bytes.
type boolean int32

func truth(value bool) boolean {
	if value {
		return 1
	}
	return 0
}

const apiVersion = 3

// exportTable is game_export_t.
type exportTable[P pointer] struct {
	_         int32            // the version
	_         [ServerCommand]P // the functions
	edicts    P
	edictSize int32
	numEdicts int32
	maxEdicts int32
}

// entityState is entity_state_t.
type entityState struct {
	number                    int32
	origin, angles, oldOrigin mgl32.Vec3
	models                    [4]int32
	frame                     int32
	skin                      uint32
	effects                   uint32
	render                    uint32
	solid, sound, event       int32
}

// edict is the start of an edict_t, which the engine shares.
type edict[P pointer] struct {
	state     entityState
	client    P
	inUse     boolean
	linkCount int32
	link      [2]P      // not null while it is in a collision list
	_         [18]int32 // clusters, which only an engine reads
	areas     [2]int32
	flags     edictFlags
	box       world.Box
	bounds    world.Box
	size      mgl32.Vec3
	solid     solidity
	_         int32 // clipmask
	owner     P
}

type edictFlags int32

const (
	flagNoClient edictFlags = 1 << iota
	flagDeadMonster
)

type solidity int32

const (
	solidNot solidity = iota
	solidTrigger
	solidBox
	solidBrush
)

// moveState is pmove_state_t.
type moveState struct {
	kind             int32
	origin, velocity [3]int16
	flags, timer     uint8
	gravity          int16
	deltaAngles      [3]int16
}

func (m *moveState) motion() sim.Motion {
	widen := func(v [3]int16) [3]int32 { return [3]int32{int32(v[0]), int32(v[1]), int32(v[2])} }
	return sim.Motion{
		Type: sim.MoveType(min(uint32(m.kind), uint32(sim.MoveFrozen))), Origin: widen(m.origin), Velocity: widen(m.velocity),
		Flags: sim.MoveFlags(m.flags), Timer: m.timer, Gravity: m.gravity, DeltaAngles: m.deltaAngles,
	}
}

func (m *moveState) setMotion(motion *sim.Motion) {
	for axis := range 3 {
		m.origin[axis], m.velocity[axis] = int16(motion.Origin[axis]), int16(motion.Velocity[axis])
	}
	m.flags, m.timer = uint8(motion.Flags), motion.Timer
}

// userCommand is usercmd_t.
type userCommand struct {
	msec, buttons       uint8
	angles              [3]int16
	forward, side, up   int16
	impulse, lightLevel uint8
}

func userCommandOf(c sim.Command) userCommand {
	return userCommand{c.Msec, uint8(c.Buttons), c.Angles, c.Forward, c.Side, c.Up, c.Impulse, c.LightLevel}
}

func (c *userCommand) command() sim.Command {
	return sim.Command{
		Msec: c.msec, Buttons: sim.Buttons(c.buttons), Angles: c.angles, Forward: c.forward, Side: c.side, Up: c.up,
		Impulse: c.impulse, LightLevel: c.lightLevel,
	}
}

// gameClient is the start of a gclient_t.
type gameClient struct {
	move                               moveState
	viewAngles, viewOffset, kickAngles mgl32.Vec3
	gunAngles, gunOffset               mgl32.Vec3
	gunModel, gunFrame                 int32
	tint                               mgl32.Vec4
	fov                                float32
	viewFlags                          int32
	stats                              [32]int16
	ping                               int32
	eyes                               int32 // a slot, with featureClientNumber
}

// surface is csurface_t.
type surface struct {
	name  [16]byte
	flags world.SurfaceFlags
	value int32
}

// traceResult is trace_t.
type traceResult[P pointer] struct {
	allSolid, startSolid boolean
	fraction             float32
	end                  mgl32.Vec3
	plane                world.Plane
	planeType, signBits  uint8
	surface              P
	contents             world.Contents
	entity               P
}

// playerMove is pmove_t.
type playerMove[P pointer] struct {
	state           moveState
	command         userCommand
	displaced       boolean
	touches         int32
	touched         [32]P
	viewAngles      mgl32.Vec3
	viewHeight      float32
	box             world.Box
	ground          P
	waterType       world.Contents
	waterLevel      int32
	trace, contents P
}

// variable is cvar_t, with the two fields that Q2PRO adds.
type variable[P pointer] struct {
	name, text, pending P
	flags               variableFlags
	modified            boolean
	value               float32
	_                   P // the next variable
	integer             int32
	initial             P
}

type variableFlags int32

const (
	variableArchive variableFlags = 1 << iota
	variableUserinfo
	variableServerinfo
	variableNoSet
	variableLatched
)

// features are Q2PRO's bits, of sv_features and g_features.
type features int32

const (
	featureClientNumber   features = 1
	featureProperInUse    features = 2
	featureAllDisconnects features = 8
	featureSafeSaves      features = 1024
	featureVariableTick   features = 2048
	featureExtraUserinfo  features = 4096
	featureIPv6           features = 8192
	featureIndexOverflow  features = 16384
	featureExtendedLimits features = 32768

	offeredFeatures = featureClientNumber | featureProperInUse | featureAllDisconnects | featureSafeSaves |
		featureVariableTick | featureExtraUserinfo | featureIPv6 | featureIndexOverflow
)

// at returns a structure in a mod's memory. It is valid until the mod next runs, even to allocate.
func at[T any](code Code, address Address) *T {
	var value T
	return (*T)(unsafe.Pointer(unsafe.SliceData(code.Bytes(address, int(unsafe.Sizeof(value))))))
}

func sizeOf[T any]() int {
	var value T
	return int(unsafe.Sizeof(value))
}

// finite returns a vector from a mod with every number within the range that geometry can
// work with. Games do produce NaN, and other engines carry on.
func finite(v mgl32.Vec3) mgl32.Vec3 {
	const farthest = 1 << 24
	for axis, x := range v {
		if !(x >= -farthest && x <= farthest) {
			v[axis] = float32(math.Copysign(farthest, float64(x)))
		}
	}
	return v
}

func finiteBox(box world.Box) world.Box {
	return world.Box{Mins: finite(box.Mins), Maxs: finite(box.Maxs)}
}
