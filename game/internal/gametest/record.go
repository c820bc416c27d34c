package gametest

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// Record is what the game has told the server. A test may clear any of it.
type Record struct {
	Warnings []string
	Sounds   []string
	Effects  []protocol.TempEntity
	Flashes  []protocol.MuzzleFlash
	Muzzles  []protocol.MonsterFlash
	Said     []Speech                                         // prints, centre prints, layouts and stuffed text
	Configs  map[sim.EntityID]map[protocol.ConfigIndex]string // sent to one player
	Muted    bool                                             // nothing is recorded, for benchmarks and allocation counts
}

// Speech is text for a player, or for everybody if To is sim.NoEntity.
type Speech struct {
	To   sim.EntityID
	Text string
}

// Heard reports whether a sound has been played.
func (r *Record) Heard(sound string) bool { return slices.Contains(r.Sounds, sound) }

// Shown counts the effects of a kind.
func (r *Record) Shown(kind protocol.TempKind) (count int) {
	for _, effect := range r.Effects {
		if effect.Kind == kind {
			count++
		}
	}
	return count
}

// Told reports whether anybody has been sent some words.
func (r *Record) Told(words string) bool {
	return slices.ContainsFunc(r.Said, func(s Speech) bool { return strings.Contains(s.Text, words) })
}

// Warned reports whether one warning holds all of some phrases.
func (r *Record) Warned(phrases ...string) bool {
	return slices.ContainsFunc(r.Warnings, func(warning string) bool {
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(warning, phrase) })
	})
}

// Config returns a config string that the game has set.
func (s *Stage) Config(index protocol.ConfigIndex) string {
	for _, config := range s.Announced.Configs {
		if config.Index == index {
			return config.Value
		}
	}
	return ""
}

// ModelOf returns the file of an entity's model.
func (s *Stage) ModelOf(e *entity.Entity) string {
	return nameOf(s.Announced.Models, e.State.Models[0])
}

// LoopOf returns the file of an entity's looped sound.
func (s *Stage) LoopOf(e *entity.Entity) string { return nameOf(s.Announced.Sounds, e.State.Sound) }

func nameOf[Index ~uint16](files []entity.File[Index], index Index) string {
	for _, file := range files {
		if file.Index == index {
			return file.Name
		}
	}
	return ""
}

type wholeGame interface {
	server.Game
	server.Saver
	StateHash() string
	World() *entity.World
}

// watchedGame gives the game a watched engine, and moves the puppets.
type watchedGame struct {
	wholeGame
	stage *Stage
}

func (g *watchedGame) Start(engine server.Engine, start server.Start) error {
	return g.watch(engine, func(watched server.Engine) error { return g.wholeGame.Start(watched, start) })
}

func (g *watchedGame) Load(state []byte, start server.Start) (func(server.Engine) error, error) {
	resume, err := g.wholeGame.Load(state, start)
	return func(engine server.Engine) error { return g.watch(engine, resume) }, err
}

func (g *watchedGame) watch(engine server.Engine, start func(server.Engine) error) error {
	s := g.stage
	s.engine = engine
	err := start(&watchedEngine{engine, s})
	s.World = g.World()
	for _, puppet := range s.puppets {
		puppet.begin()
	}
	return err
}

func (g *watchedGame) Disconnect(id sim.EntityID) {
	g.stage.puppets = slices.DeleteFunc(g.stage.puppets, func(p *Puppet) bool { return p.slot == id })
	g.wholeGame.Disconnect(id)
}

func (g *watchedGame) Tick() {
	for _, puppet := range g.stage.puppets {
		puppet.think()
	}
	g.wholeGame.Tick()
}

type watchedEngine struct {
	server.Engine
	stage *Stage
}

func (e *watchedEngine) Warn(message string) { e.stage.Warnings = append(e.stage.Warnings, message) }

func (e *watchedEngine) CheckLevel(target string) error {
	return e.Engine.(interface{ CheckLevel(string) error }).CheckLevel(target)
}

func (e *watchedEngine) Play(sound protocol.Sound, delivery server.Delivery) {
	if s := e.stage; !s.Muted && s.World != nil {
		s.Sounds = append(s.Sounds, nameOf(s.Announced.Sounds, sound.Index))
	}
	e.Engine.Play(sound, delivery)
}

func (e *watchedEngine) Send(player sim.EntityID, message protocol.Message, delivery server.Delivery) {
	e.stage.note(player, message)
	e.Engine.Send(player, message, delivery)
}

func (e *watchedEngine) Multicast(origin mgl32.Vec3, reach server.Reach, message protocol.Message, delivery server.Delivery) {
	e.stage.note(sim.NoEntity, message)
	e.Engine.Multicast(origin, reach, message, delivery)
}

func (r *Record) note(to sim.EntityID, message protocol.Message) {
	if r.Muted {
		return
	}
	switch m := message.(type) {
	case *protocol.TempEntity:
		r.Effects = append(r.Effects, *m)
	case *protocol.MuzzleFlash:
		r.Flashes = append(r.Flashes, *m)
	case *protocol.MonsterFlash:
		r.Muzzles = append(r.Muzzles, *m)
	case *protocol.Print:
		r.Said = append(r.Said, Speech{to, m.Text})
	case *protocol.CenterPrint:
		r.Said = append(r.Said, Speech{to, m.Text})
	case *protocol.Layout:
		r.Said = append(r.Said, Speech{to, m.Text})
	case *protocol.ConfigString:
		if r.Configs == nil {
			r.Configs = map[sim.EntityID]map[protocol.ConfigIndex]string{}
		}
		if r.Configs[to] == nil {
			r.Configs[to] = map[protocol.ConfigIndex]string{}
		}
		r.Configs[to][m.Index] = m.Value
	case *protocol.StuffText:
		r.Said = append(r.Said, Speech{to, m.Text})
	}
}
