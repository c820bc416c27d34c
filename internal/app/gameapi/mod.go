package gameapi

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// Config is what a mod is run with.
type Config struct {
	// Name is what messages call the mod, such as "xatrix (game.so)".
	Name string
	// Folder is the name of the mod's folder in its working directory, such as "xatrix".
	Folder  string
	Program Program
	Console *console.Console
	// Dedicated tells the mod that the server has no player of its own.
	Dedicated bool
	// Stuck, if not nil, is called on another goroutine when the mod has hung and cannot be
	// interrupted. All that it can do is to end the process.
	Stuck func(err error)
}

// Mod is a mod as a server sees it.
type Mod interface {
	server.Game
	server.Mod
	server.Saver
}

// New returns a mod that is loaded once a game begins, and declares its variables.
func New(config Config) Mod {
	if config.Program.PointerSize() == 4 {
		return newMod[uint32](config)
	}
	return newMod[uint64](config)
}

// mod is what outlasts a game.
type mod[P pointer] struct {
	config   Config
	settings *settings
	commands *commandQueue
	err      error
	players  [protocol.MaxPlayers + 1]server.Player

	*game[P] // nil unless it is open
}

// game is a mod from Init to Shutdown.
type game[P pointer] struct {
	code     Code
	watchdog *watchdog
	running  Export // the outermost call
	serving  Import // the innermost, if inImport
	inImport bool

	table     Address // of exports
	features  features
	match     server.Start
	heap      heap
	scratch   Address
	variables variables
	arguments []Address // of the command that is running: its words, and then all but the first as one
	callArgs  [2]uint64 // so that a move allocates nothing
	outgoing  outgoing
	clients   [protocol.MaxPlayers + 1]clientState
	mover     mover[P]

	level   *level[P]             // nil before the first
	visited map[string]savedLevel // the unit's other levels
}

// scratch is the memory through which the engine passes arguments to a mod.
type scratch[P pointer] struct {
	_        traceResult[P] // first, so that its address is that of the whole
	sweep    [4][3]float32  // start, mins, maxs, end
	command  userCommand
	empty    [4]byte
	userinfo [2 * maxUserinfo]byte
}

func newMod[P pointer](config Config) *mod[P] {
	m := &mod[P]{config: config, settings: declareSettings(config.Console)}
	m.commands = newCommandQueue(&m.config)
	config.Console.Watch(m.noteChange)
	return m
}

func (m *mod[P]) Kind() string { return m.config.Program.Kind() }

func (m *mod[P]) Err() error { return m.err }

func (m *mod[P]) Open(start server.Start) (time.Duration, error) {
	m.Close()
	if err := m.settings.refuseBots(m.config.Name); err != nil {
		return 0, err
	}
	code, err := m.config.Program.Start(m.serve)
	if err != nil {
		return 0, fmt.Errorf("%s cannot be loaded: %w", m.config.Name, err)
	}
	start.Tick = m.settings.offeredTick(start.Tick)
	m.err = nil
	m.game = &game[P]{code: code, match: start, heap: newHeap(code), variables: newVariables(), visited: map[string]savedLevel{}}
	m.watchdog = startWatchdog(code, m.stuck)
	m.guard(GetGameAPI, m.load)
	m.run(Init)
	m.guard(Init, m.agree)
	if m.err != nil {
		m.Close()
		return 0, m.err
	}
	return m.match.Tick, nil
}

// load finds the export table, and sets up what Init will ask for.
func (m *mod[P]) load() {
	m.pinVariables()
	m.table = Address(m.code.Call(GetGameAPI))
	if m.table == 0 {
		Faultf("returned no table of exports")
	}
	if version := *at[int32](m.code, m.table); version != apiVersion {
		Faultf("is for game API %d; get a build of it for API %d, as Yamagi Quake II runs", version, apiVersion)
	}
	m.scratch = m.heap.allocate(sizeOf[scratch[P]](), engineTag)
}

// agree takes up the features that the mod has asked for in Init.
func (m *mod[P]) agree() {
	m.features = features(m.settings.gameFeatures.Int())
	if m.features&featureExtendedLimits != 0 {
		Faultf("needs Q2PRO's extended limits; get a build of it without protocol extensions")
	}
	if m.features&featureVariableTick == 0 {
		m.match.Tick = protocol.ClassicTick
	}
	if slots := m.edicts().max; slots <= m.match.MaxPlayers {
		Faultf("has room for %d entities, which is too few for %d players", slots, m.match.MaxPlayers)
	}
}

func (m *mod[P]) Close() {
	if m.game == nil {
		return
	}
	m.run(Shutdown)
	m.guard(Shutdown, m.heap.freeAll)
	m.watchdog.stop()
	if m.err == nil { // after a fault, none of its code may run
		m.code.Close()
	}
	m.game = nil
}

// run calls one of the API's exports, unless the mod has failed.
func (m *mod[P]) run(function Export, args ...uint64) {
	m.guard(function, func() { m.code.Call(function, args...) })
}

// guard does something that enters the mod or its memory, and turns a fault into the mod's
// error. It brings the variables up to date before, and runs the mod's commands after.
func (m *mod[P]) guard(during Export, do func()) {
	if m.err != nil || m.game == nil {
		return
	}
	m.running = during
	m.watchdog.enter(during, m.settings.timeout.Int())
	defer m.leave(debug.SetPanicOnFault(true))
	m.refreshVariables()
	do()
}

func (m *mod[P]) leave(panicOnFault bool) {
	m.watchdog.leave()
	debug.SetPanicOnFault(panicOnFault)
	cause := recover()
	if cause == nil {
		m.commands.flush(m.engine())
		return
	}
	if unmapped, ok := cause.(interface{ Addr() uintptr }); ok {
		cause = Fault(fmt.Sprintf("passed the bad pointer %#x", unmapped.Addr()))
	}
	err, _ := cause.(error)
	fault, isFault := errors.AsType[Fault](err)
	switch {
	case !isFault:
		panic(cause)
	case fault == Interrupted:
		m.err = m.hangError(m.running, m.settings.timeout.Int())
	case m.inImport && m.serving != importError:
		m.err = fmt.Errorf("%s %w, in a call of %v from %v", m.config.Name, fault, m.serving, m.running)
	default:
		m.err = fmt.Errorf("%s %w, in %v", m.config.Name, fault, m.running)
	}
}

func (m *mod[P]) hangError(during Export, seconds int) error {
	return fmt.Errorf("%s hangs: %v has not returned in %d s, the limit of %s", m.config.Name, during, seconds, TimeoutVariable)
}

func (m *mod[P]) stuck(during Export, seconds int) {
	if m.config.Stuck != nil {
		m.config.Stuck(m.hangError(during, seconds))
	}
}

// engine is nil before the first level.
func (m *mod[P]) engine() server.Engine {
	if m.level == nil {
		return nil
	}
	return m.level.engine
}

func (m *mod[P]) Tick() {
	m.guard(RunFrame, func() {
		m.sharePings()
		m.code.Call(RunFrame)
		m.level.played = true
		m.mirror()
	})
	m.dropKicked()
}

func (m *mod[P]) Player(id sim.EntityID) *server.Player { return &m.players[id] }
