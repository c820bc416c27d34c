package server

import (
	"fmt"

	"github.com/q2vk/q2vk/protocol"
)

// A client gets into a level by a conversation, each step of which the server prompts:
//
//	client                    server
//	new                       ServerData, some of the gamestate, "cmd configstrings"
//	configstrings SERIAL N    more of it, and in the end "precache"
//	download, nextdl          Download
//	begin SERIAL              snapshots

// recall has a client leave its level and ask for the next.
func (s *Server) recall(c *client) {
	c.endDownload()
	c.outbox.clear()
	if c.state != waiting {
		s.tell(c, &protocol.StuffText{Text: "changing\n"})
		s.tell(c, &protocol.StuffText{Text: "reconnect\n"})
		s.keepClientAlive(c)
	}
	c.state, c.snapshots = waiting, nil
}

func (s *Server) serverData(c *client) *protocol.ServerData {
	data := &protocol.ServerData{Serial: s.journey.serial, Title: s.journey.interlude, Tick: s.match.tick}
	if mod := s.setting("game"); mod != "baseq2" {
		data.GameDir = mod
	}
	if s.journey.interlude == "" {
		data.Player, data.Title = c.id, s.level.gamestate.Config(protocol.ConfigLevelName)
	}
	return data
}

func (s *Server) openLevel(c *client) {
	if c.state == playing {
		return
	}
	c.state = loading
	s.tell(c, s.serverData(c))
	if s.journey.interlude == "" {
		s.sendGamestate(c, int(s.journey.serial), 0)
	}
}

// inStep reports whether a client's request is about the level that it is loading. One
// that is about an earlier level has been overtaken by a recall.
func (s *Server) inStep(c *client, serial int) bool {
	return c.state == loading && s.journey.interlude == "" && serial == int(s.journey.serial)
}

// sendGamestate sends a packet's worth. Other engines answer only when prompted while
// they load, so each packet ends with a prompt.
func (s *Server) sendGamestate(c *client, serial, from int) {
	if !s.inStep(c, serial) {
		return
	}
	const promptRoom = 48
	prompt := fmt.Sprintf("precache %d\n", serial)
	room := c.channel.ReliableLimit() - promptRoom
	for position, message := range s.level.gamestate.Messages(from) {
		s.encoded = c.version.Append(s.encoded[:0], message)
		if room -= len(s.encoded); room < 0 && position > from {
			prompt = fmt.Sprintf("cmd configstrings %d %d\n", serial, position)
			break
		}
		c.queue(s.encoded)
	}
	s.tell(c, &protocol.StuffText{Text: prompt})
}

func (s *Server) begin(c *client, serial int) {
	if !s.inStep(c, serial) {
		return
	}
	c.endDownload()
	c.state, c.snapshots = playing, protocol.NewSnapshotEncoder(c.version, &s.level.gamestate)
	c.ping, c.bandwidth.credit = pingMeter{}, 0
	c.moves = moves{credit: maxMoveCredit, creditAt: s.now}
	s.game.Begin(c.id)
}
