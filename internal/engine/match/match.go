// Package match starts a game on the server of a console.
package match

import (
	"errors"
	"strconv"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// Options describe a game. The fields are those of client.Match.
type Options struct {
	Map              string
	Deathmatch, Coop bool
	Listen           bool
	Players          int
	Skill            int
	DMFlags          int
	Bots, FragLimit  int
	Minutes          float32
	Gametype         string
	CaptureLimit     int
}

// Start sets the variables that the mode uses, as a user would, and starts the map.
func (o Options) Start(c *console.Console) error {
	set := func(name string, value int) error { return c.Set(name, strconv.Itoa(value)) }
	err := errors.Join(c.Set(cvar.Listen, cvar.Digit(o.Listen)), c.Set(cvar.Deathmatch, cvar.Digit(o.Deathmatch)),
		c.Set(cvar.Coop, cvar.Digit(o.Coop)), set(cvar.DMFlags, o.DMFlags))
	if o.Deathmatch || o.Coop {
		err = errors.Join(err, set(cvar.MaxClients, o.Players))
	}
	if o.Deathmatch {
		minutes := strconv.FormatFloat(float64(o.Minutes), 'f', -1, 32)
		err = errors.Join(err, set(cvar.Bots, o.Bots), set(cvar.FragLimit, o.FragLimit), c.Set(cvar.TimeLimit, minutes))
	} else {
		err = errors.Join(err, set(cvar.Skill, o.Skill))
	}
	if o.Deathmatch && o.Gametype != "" {
		err = errors.Join(err, c.Set(cvar.Gametype, o.Gametype), set(cvar.CaptureLimit, o.CaptureLimit))
	}
	return errors.Join(err, c.Call("map", o.Map))
}
