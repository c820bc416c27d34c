package server

import (
	"errors"
	"log/slog"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// recorder writes a demo of the match, as one player sees it. If that player leaves, it
// goes on with another.
type recorder struct {
	console *console.Console
	log     *slog.Logger
	roster  *roster
	home    string

	demo   *protocol.DemoFile // nil unless it is recording
	player sim.EntityID
	opened bool // the demo has been told of this level, for this player
}

func (r *recorder) start(args arguments, gamestate *protocol.Gamestate) (err error) {
	switch {
	case r.demo != nil:
		return errors.New("the server is already recording")
	case len(args) == 0:
		return errors.New("usage: serverrecord NAME [PLAYER]")
	}
	r.player, r.opened = sim.World, false
	if len(args) > 1 {
		c, err := r.roster.findPlayer(args[1])
		if err != nil {
			return err
		}
		r.player = c.id
	}
	r.demo, err = protocol.CreateDemo(r.home, args[0], gamestate)
	if err == nil {
		r.console.Printf("Recording to %s\n", r.demo.Name())
	}
	return err
}

func (r *recorder) stop() {
	if r.demo == nil {
		return
	}
	if err := r.demo.Close(); err != nil {
		r.log.Error("recording failed", "error", err)
	} else {
		r.console.Printf("Recorded %s\n", r.demo.Name())
	}
	r.demo, r.opened = nil, false
}

// client returns the player that is being recorded in this level, or nil.
func (r *recorder) client() *client {
	if c := r.roster.client(r.player); r.opened && c != nil && c.inLevel() {
		return c
	}
	return nil
}

func (r *recorder) write(message protocol.Message) {
	if r.client() != nil && r.demo.Write(message) != nil {
		r.stop() // which reports the error
	}
}

func (r *recorder) writeSnapshot(l *level) {
	if r.demo != nil && r.client() == nil {
		r.openLevel(l)
	}
	if c := r.client(); c != nil {
		r.write(l.view(c.id, true)) // the demo writer merges ticks itself
	}
}

// openLevel tells the demo of a new level or a new player, once there is one to follow.
func (r *recorder) openLevel(l *level) {
	c := r.roster.client(r.player)
	for other := range r.roster.occupied() {
		if c == nil && other.inLevel() {
			c = other
		}
	}
	r.opened = c != nil && c.inLevel()
	if !r.opened {
		return
	}
	r.player = c.id
	r.write(l.server.serverData(c))
	for _, message := range l.gamestate.Messages(0) {
		r.write(message)
	}
}
