package server

import (
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
)

func (s *Server) answerQuery(from netip.AddrPort, verb string) {
	switch verb {
	case "ping":
		s.reply(from, "ack")
	case "status":
		if s.vars.access.statusShow.Int() > 0 && !s.vars.access.hideStatus.Bool() {
			s.reply(from, "print\n%s", s.statusText())
		}
	case "info":
		name := protocol.Userinfo("").With("n", s.vars.hostname.String()).Get("n")
		s.reply(from, "info\n%16s %8s %2d/%2d\n", name, s.vars.mapName.String(), len(s.Standings()), len(s.clients))
	}
}

// statusText is the server's settings and as many of its players as fit in a packet.
func (s *Server) statusText() string {
	const room = 1380
	text := string(s.serverinfo())
	text = text[:min(len(text), room/2)] + "\n"
	if s.vars.access.statusShow.Int() < 2 || s.vars.access.hidePlayers.Bool() || s.vars.access.hideStatus.Bool() {
		return text
	}
	for _, p := range s.Standings() {
		line := fmt.Sprintf("%d %d \"%s\"\n", p.Frags, p.Ping.Milliseconds(), p.Name)
		if len(text)+len(line) <= room {
			text += line
		}
	}
	return text
}

// heartbeat keeps the server on the master servers' lists.
type heartbeat struct {
	setting string // the value of sv_masters that was resolved
	masters []netip.AddrPort
	due     time.Duration
}

func (s *Server) beat() {
	const interval, masterPort = 5 * time.Minute, 27900
	h := &s.heartbeat
	if !s.Running() || !s.vars.public.Bool() || s.match.mode == Single {
		h.due = 0
		return
	}
	if setting := s.vars.masters.String(); setting != h.setting {
		*h = heartbeat{setting: setting}
		for _, name := range strings.Fields(setting) {
			if master, err := protocol.ParseAddress(name, masterPort, s.config.Resolve); err != nil {
				s.log.Warn("master server skipped", "error", err)
			} else {
				h.masters = append(h.masters, master)
			}
		}
	}
	if s.now >= h.due {
		h.due = s.now + interval
		s.tellMasters("heartbeat\n" + s.statusText())
	}
}

func (s *Server) tellMasters(text string) {
	if s.heartbeat.due == 0 {
		return
	}
	for _, master := range s.heartbeat.masters {
		s.reply(master, "%s", text)
	}
}
