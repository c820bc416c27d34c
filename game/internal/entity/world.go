package entity

import (
	"fmt"
	"reflect"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// World is a level that is being played.
type World struct {
	State
	Rules
	Map        *world.Level
	Catalog    *Catalog
	Tick       time.Duration
	MaxPlayers int

	engine  server.Engine
	slots   slots
	loading bool
	noKeys  Keys // of the entity that is being spawned during play
	named   map[string][]Handle
	firing  chain
	found   found
	files   announced
	outbox  outbox
	warned  map[string]bool

	spare   map[reflect.Type][]Behaviour
	retired []Behaviour
}

// State is all that a level remembers besides its entities.
type State struct {
	Now     time.Duration
	Random  Random
	Title   string
	NextMap string
	// Entrance is the name of the start that players arrive at.
	Entrance string
	Gravity  float32

	Monsters, Secrets, Goals Tally
	PowerCubes               int // placed so far; co-op tells them apart
	Delays                   int // targets that wait to be fired
	Corpses                  [8]Handle
	Unit                     Unit
	Exit                     Exit
	Clues                    Clues
	Announced                Announcements

	Match         Behaviour     // the ruleset's own state, if it has any
	Truce         bool          // nothing loses health, and nothing can be picked up
	PromptRespawn bool          // the dead come back without asking
	PlayBegan     time.Duration // the time limit counts from here, so that a warm-up uses none of it
}

// Tally counts what a player has found or killed.
type Tally struct{ Done, Total int }

// Unit is what passes from one level to the next.
type Unit struct {
	Triggers    uint8     // the cross-level triggers that have fired
	Help        [2]string // the help computer's objectives
	HelpChanges int
}

// Exit is the end of a level.
type Exit struct {
	Target         string // as the gamemap command names it; empty while play goes on
	Intermission   bool   // players look on from Origin
	Since          time.Duration
	Origin, Angles mgl32.Vec3
	Due            bool // nobody needs to look any longer
	Retry          bool // the only player has died, and goes back to the last save
}

// New returns a level with nothing in it but the terrain.
func New(engine server.Engine, start server.Start, catalog *Catalog, rules Rules) *World {
	w := &World{
		State: State{Random: Random(start.Seed), Title: start.Level.Name},
		Rules: rules, Map: start.Level, Catalog: catalog, Tick: start.Tick, MaxPlayers: start.MaxPlayers,
		engine: engine, named: map[string][]Handle{}, warned: map[string]bool{},
		files: newAnnounced(), spare: map[reflect.Type][]Behaviour{},
	}
	for range start.MaxPlayers + 1 {
		w.slots.grow()
	}
	terrain := w.Terrain()
	terrain.reset("worldspawn")
	terrain.Shape = server.ShapeBrush
	return w
}

// Advance moves the clock on by a tick.
func (w *World) Advance() {
	w.recycle()
	w.Now += w.Tick
}

// Every reports whether this tick is the first in a period of the level's clock.
func (w *World) Every(period time.Duration) bool { return w.Now%period < w.Tick }

// After has e think after a delay, and not at any time set before.
func (w *World) After(e *Entity, delay time.Duration) { e.ThinkAt = max(w.Now+delay, 1) }

// Think lets e think if its time has come.
func (w *World) Think(e *Entity) {
	if e.ThinkAt == 0 || e.ThinkAt > w.Now {
		return
	}
	e.ThinkAt = 0
	if thinker, ok := e.Behaviour.(Thinker); ok {
		thinker.Think(w, e)
	}
}

// maxWarnings keeps a hopeless map from flooding the console.
const maxWarnings = 200

// Warnf tells the operator, once, of a fault in an entity or, for nil, in the level.
func (w *World) Warnf(e *Entity, format string, args ...any) {
	if len(w.warned) > maxWarnings {
		return
	}
	message := fmt.Sprintf(format, args...)
	if e != nil {
		message = e.describe() + ": " + message
	}
	if w.warned[message] {
		return
	}
	w.warned[message] = true
	if len(w.warned) > maxWarnings {
		message = "further warnings are left out"
	}
	w.engine.Warn(w.Map.Name + ": " + message)
}

// describe names an entity so that a mapper can find it.
func (e *Entity) describe() string {
	text := e.Class
	if e.Name != "" {
		text += fmt.Sprintf(" %q", e.Name)
	}
	if e.Brush > 0 {
		return fmt.Sprintf("%s (model *%d)", text, e.Brush)
	}
	at := e.State.Origin
	return fmt.Sprintf("%s at (%.0f %.0f %.0f)", text, at[0], at[1], at[2])
}
