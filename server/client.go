package server

import (
	"cmp"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

type clientState uint8

const (
	vacant clientState = iota
	bot
	waiting // to ask for the level
	loading // the level
	playing
)

// client is one player's slot.
type client struct {
	id       sim.EntityID
	state    clientState
	name     string
	admitted bool // the game knows of it

	eye  mgl32.Vec3
	leaf *world.Leaf // that holds eye

	connection
}

// connection is the part of a slot that a bot does without.
type connection struct {
	channel    *protocol.Channel
	version    protocol.Version
	qport      uint16
	challenged time.Duration // when it got the challenge that it connected with
	heardAt    time.Duration
	sentAt     time.Duration
	fault      error // why it is to be dropped after the tick

	userinfo   protocol.Userinfo
	printLevel protocol.PrintLevel
	commands   throttle.Bucket
	download   *download

	overtaken   bool // it is loading a level that has ended, and has not been told
	overtakenAt time.Duration

	snapshots *protocol.SnapshotEncoder
	outbox    outbox
	bandwidth bandwidth
	moves     moves
	ping      pingMeter
}

func (c *client) local() bool { return c.channel != nil && !c.channel.Address.IsValid() }

func (c *client) address() string {
	switch {
	case c.state == bot:
		return "bot"
	case c.local():
		return "loopback"
	}
	return c.channel.Address.String()
}

// client returns a player's slot, or nil if it is vacant.
func (s *Server) client(id sim.EntityID) *client {
	if id == sim.World || int(id) > len(s.clients) || s.clients[id-1].state == vacant {
		return nil
	}
	return &s.clients[id-1]
}

func (s *Server) slotsFrom(least clientState) iter.Seq[*client] {
	return func(yield func(*client) bool) {
		for i := 0; i < len(s.clients); i++ { //nolint:intrange // the server may stop meanwhile
			if c := &s.clients[i]; c.state >= least && !yield(c) {
				return
			}
		}
	}
}

// occupied yields the slots of humans and bots, and connected those of humans.
func (s *Server) occupied() iter.Seq[*client]  { return s.slotsFrom(bot) }
func (s *Server) connected() iter.Seq[*client] { return s.slotsFrom(waiting) }

func (s *Server) localClient() *client {
	for c := range s.connected() {
		if c.local() {
			return c
		}
	}
	return nil
}

func (s *Server) freeSlot() *client {
	for i := range s.clients {
		if c := &s.clients[i]; c.state == vacant {
			*c = client{id: sim.EntityID(i + 1)}
			return c
		}
	}
	return nil
}

// admit asks the game to take a client, as soon as there is a level.
func (s *Server) admit(c *client) error {
	if c.admitted || s.level == nil {
		return nil
	}
	err := s.game.Connect(c.id, c.userinfo)
	c.admitted = err == nil
	return err
}

// dismiss takes a client out of the game, and leaves it connected.
func (s *Server) dismiss(c *client) {
	if c.admitted {
		c.admitted = false
		s.game.Disconnect(c.id)
	}
}

// drop frees a slot, and shows its client the reason.
func (s *Server) drop(c *client, reason string) {
	if c.channel != nil {
		farewell := c.version.Append(nil, &protocol.Print{Level: protocol.PrintHigh, Text: reason + "\n"})
		farewell = c.version.Append(farewell, &protocol.Disconnect{})
		for range 3 { // nobody will be here to repeat it
			c.channel.Transmit(farewell)
		}
	}
	s.dropQuietly(c, reason)
}

func (s *Server) dropQuietly(c *client, reason string) {
	if c.channel != nil {
		s.log.Info("client left", "name", protocol.PlainText(c.name), "address", c.address(), "reason", reason)
		c.endDownload()
		c.state, c.connection = bot, connection{} // so that the game's farewells are not sent to it
	}
	s.dismiss(c)
	*c = client{}
}

func (s *Server) dropFailed() {
	// A client that has never spoken gives up its slot sooner.
	const firstWord = 10 * time.Second
	timeout := time.Duration(max(s.vars.timeout.Int(), 1)) * time.Second
	for c := range s.connected() {
		silence := s.now - c.heardAt
		switch {
		case c.fault != nil:
			s.drop(c, "Overflow: "+c.fault.Error()+".")
		case !c.local() && (silence > timeout || silence > firstWord && c.channel.Received() == 0):
			s.drop(c, "Timed out.")
		}
	}
}

// shortName cuts a name to the bytes that Quake 2 allows, between two letters.
func shortName(name string) string {
	const longestName = 15
	name = strings.TrimSpace(name)
	end := min(len(name), longestName)
	for end < len(name) && !utf8.RuneStart(name[end]) && utf8.ValidString(name) {
		end--
	}
	return strings.TrimSpace(name[:end])
}

// setUserinfo takes a list that has been validated.
func (c *client) setUserinfo(info protocol.Userinfo) {
	c.name = cmp.Or(shortName(info.Get("name")), "unnamed")
	c.userinfo = info.With("name", c.name).With("ip", c.address())
	level, _ := strconv.Atoi(info.Get("msg"))
	c.printLevel = protocol.PrintLevel(min(max(level, 0), int(protocol.PrintChat)))
	rate, _, _ := strings.Cut(info.Get("rate"), ".")
	c.bandwidth.wanted, _ = strconv.Atoi(rate)
}
