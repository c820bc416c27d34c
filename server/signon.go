package server

import (
	"fmt"
	"time"

	"github.com/q2vk/q2vk/protocol"
)

// A client gets into a level by a conversation, each step of which the server prompts:
//
//	client                    server
//	new                       ServerData, some of the gamestate, "cmd configstrings"
//	configstrings SERIAL N    more of it, and in the end "precache"
//	download, nextdl          Download
//	begin SERIAL              snapshots

// recall has a client leave its level and ask for the next. Other engines ignore that
// while they download, and disconnect if their map is refused. So one that is loading
// goes on, and is told when it next asks about its level, or see [Server.cutOff].
func (s *Server) recall(c *client) {
	c.outbox.clear()
	switch {
	case c.state == waiting:
	case c.state == loading && c.version == protocol.Classic && s.journey.interlude == "":
		c.overtaken, c.overtakenAt = true, s.now
	default:
		s.announceChange(c)
	}
	c.state, c.snapshots = waiting, nil
}

func (s *Server) announceChange(c *client) {
	if c.download != nil && c.state == playing { // it can do without the file
		s.tell(c, &protocol.Download{Refused: true})
	}
	c.endDownload()
	c.overtaken = false
	s.tell(c, &protocol.StuffText{Text: "changing\n"})
	s.tell(c, &protocol.StuffText{Text: "reconnect\n"})
	s.keepClientAlive(c)
}

// cutOff has a client connect again, which is all that other engines heed in a download,
// if it takes long over the files of a level that has ended. They resume files later.
func (s *Server) cutOff(c *client) bool {
	const grace = 3 * time.Second
	if !c.overtaken || s.now-c.overtakenAt < grace {
		return false
	}
	c.endDownload()
	s.tell(c, &protocol.Reconnect{})
	return true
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
	c.state, c.overtaken = loading, false
	s.tell(c, s.serverData(c))
	if s.journey.interlude == "" {
		s.sendGamestate(c, int(s.journey.serial), 0)
	}
}

// inStep reports whether a client's request is about the level that it is loading. One
// that is about an earlier level has been overtaken by a recall, of which the client
// may not have heard yet.
func (s *Server) inStep(c *client, serial int) bool {
	if c.overtaken {
		s.announceChange(c)
	}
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
