package server

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// readRequests acts on a packet from a client. A fault in it only voids the rest of it.
func (s *Server) readRequests(c *client, arrival netchan.Arrival) {
	const mostRequests = 64
	c.heardAt = s.now
	channel, request, moved := c.channel, &s.request, false
	for i, rest := 0, arrival.Payload; i < mostRequests && len(rest) > 0 && c.channel == channel; i++ {
		var err error
		rest, err = c.version.ReadRequest(rest, request, channel.Received())
		if err != nil {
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
		case protocol.RequestUserinfoKey:
			for key, value := range protocol.Userinfo(request.Text).All() {
				s.changeUserinfo(c, c.userinfo.With("ip", "").With(key, value))
			}
		case protocol.RequestSetting:
			s.changeSetting(c, request.Setting, request.Value)
		case protocol.RequestCommand:
			s.runCommand(c, console.Tokenize(request.Text))
		}
	}
	// A client that is loading need not wait for a tick.
	if c.channel == channel && c.state != playing && channel.ReliableDue() {
		c.transmit(s.now, nil)
	}
}

// mayCommand limits what a client can make the game do, and tell everyone about.
func (c *client) mayCommand(now time.Duration) bool {
	const commandBurst, commandInterval = 40, 50 * time.Millisecond
	return c.local() || c.commands.Allow(now, throttle.Rate{Burst: commandBurst, Interval: commandInterval})
}

func (s *Server) changeUserinfo(c *client, info protocol.Userinfo) {
	if err := info.Validate(); err != nil {
		c.print(err.Error() + "\n")
		return
	}
	if !c.mayCommand(s.now) {
		return
	}
	c.setUserinfo(info)
	if c.admitted {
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
		if s.progress.interlude != "" && args.number(0) == int(s.progress.serial) {
			s.endInterlude()
		}
	case "download":
		s.downloads.start(s.now, c, args.word(0), args.number(1))
	case "nextdl":
		s.downloads.sendPiece(s.now, c)
	case "stopdl":
		c.endDownload()
	case "disconnect":
		s.roster.dropQuietly(c, "Disconnected.")
	case "info":
		if c.mayCommand(s.now) {
			c.print(listing(s.browser.serverinfo()))
		}
	default:
		if c.state == playing && c.mayCommand(s.now) {
			s.game.Command(c.id, words)
		}
	}
}
