package server

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// readRequests acts on a packet from a client. A fault in it only voids the rest of it.
func (s *Server) readRequests(c *client, arrival protocol.Arrival) {
	const mostRequests = 64
	c.heardAt = s.now
	channel, request, moved := c.channel, &s.request, false
	for i, rest := 0, arrival.Payload; i < mostRequests && len(rest) > 0 && c.channel == channel; i++ {
		var err error
		if rest, err = c.version.ReadRequest(rest, request, channel.Received()); err != nil {
			s.log.Debug("bad packet", "address", c.address(), "error", err)
			break
		}
		switch request.Kind {
		case protocol.RequestMove:
			if c.state == playing && !moved {
				s.runMove(c, request, arrival.Lost)
			}
			moved = true
		case protocol.RequestUserinfo:
			s.changeUserinfo(c, protocol.Userinfo(request.Text))
		case protocol.RequestCommand:
			s.runCommand(c, console.Tokenize(request.Text))
		}
	}
	// Loading is a conversation, and need not wait for a tick.
	if c.channel == channel && c.state != playing && channel.ReliableDue() {
		s.transmit(c, nil)
	}
}

// mayCommand limits what a client can make the game do, and tell everyone about.
func (s *Server) mayCommand(c *client) bool {
	const commandBurst, commandInterval = 40, 50 * time.Millisecond
	return c.local() || c.commands.Allow(s.now, throttle.Rate{Burst: commandBurst, Interval: commandInterval})
}

func (s *Server) changeUserinfo(c *client, info protocol.Userinfo) {
	if err := info.Validate(); err != nil {
		s.tell(c, &protocol.Print{Level: protocol.PrintHigh, Text: err.Error() + "\n"})
		return
	}
	if !s.mayCommand(c) {
		return
	}
	if c.setUserinfo(info); c.admitted {
		s.game.UserinfoChanged(c.id, c.userinfo)
	}
}

func (s *Server) runCommand(c *client, words []string) {
	if len(words) == 0 {
		return
	}
	switch name, args := strings.ToLower(words[0]), arguments(words[1:]); name {
	case "new":
		s.openLevel(c)
	case "configstrings", "baselines":
		s.sendGamestate(c, args.number(0), args.number(1))
	case "begin":
		s.begin(c, args.number(0))
	case "nextserver":
		if s.journey.interlude != "" && args.number(0) == int(s.journey.serial) {
			s.endInterlude()
		}
	case "download":
		s.startDownload(c, args.word(0), args.number(1))
	case "nextdl":
		s.continueDownload(c)
	case "stopdl":
		c.endDownload()
	case "disconnect":
		s.dropQuietly(c, "Disconnected.")
	case "info":
		if s.mayCommand(c) {
			s.tell(c, &protocol.Print{Level: protocol.PrintHigh, Text: listing(s.serverinfo())})
		}
	default:
		if c.state == playing && s.mayCommand(c) {
			s.game.Command(c.id, words)
		}
	}
}
