package server

import (
	"fmt"
	"time"

	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// A client gets into a level in steps, each of which the server prompts:
//
//	client                    server
//	new                       ServerData, some of the gamestate, "cmd configstrings"
//	configstrings SERIAL N    more of it, and in the end "precache"
//	download, nextdl          Download
//	begin SERIAL              snapshots

// leaveLevel has a client leave its level and ask for the next. Other engines ignore that
// while they download, and disconnect if their map is refused. So one that is loading
// goes on, and is told when it next asks about its level, or see [client.forceReconnect].
func (c *client) leaveLevel(now time.Duration, inInterlude bool) {
	c.outbox.clear()
	switch {
	case c.state == waiting:
	case c.state == loading && !c.dialect.InterruptsLoading && !inInterlude:
		c.stale, c.staleAt = true, now
	default:
		c.announceChange(now)
	}
	c.state, c.snapshots = waiting, nil
}

func (c *client) announceChange(now time.Duration) {
	if c.download != nil && c.state == playing { // it can do without the file
		c.tell(&protocol.Download{Refused: true})
	}
	c.endDownload()
	c.stale = false
	c.tell(&protocol.StuffText{Text: "changing\n"})
	c.tell(&protocol.StuffText{Text: "reconnect\n"})
	c.keepAlive(now)
}

// forceReconnect has a client connect again, which is all that other engines heed in a download,
// if it takes long over the files of a level that has ended. They resume files later.
func (c *client) forceReconnect(now time.Duration) bool {
	const grace = 3 * time.Second
	if !c.stale || now-c.staleAt < grace {
		return false
	}
	c.endDownload()
	c.tell(&protocol.Reconnect{})
	return true
}

func (s *Server) serverData(c *client) *protocol.ServerData {
	data := &protocol.ServerData{Serial: s.progress.serial, Title: s.progress.interlude, Tick: s.match.tick}
	if mod := cvar.String(s.console, cvar.Game); mod != "baseq2" {
		data.GameDir = mod
	}
	if s.progress.interlude == "" {
		data.Player, data.Title = c.id, s.level.gamestate.Config(protocol.ConfigLevelName)
	}
	return data
}

func (s *Server) openLevel(c *client) {
	if c.state == playing {
		return
	}
	c.state, c.stale, c.everyTick = loading, false, c.dialect.EveryTick
	opening := s.serverData(c)
	c.tweaks = s.tweaksFor(c)
	opening.Tweaks = c.tweaks
	c.tell(opening)
	if s.progress.interlude == "" {
		s.sendGamestate(c, int(s.progress.serial), 0)
	}
}

// isLoading reports whether a client's request is about the level that it is loading. One
// that is about an earlier level came after a level change, of which the client
// may not have heard yet.
func (s *Server) isLoading(c *client, serial int) bool {
	if c.stale {
		c.announceChange(s.now)
	}
	return c.state == loading && s.progress.interlude == "" && serial == int(s.progress.serial)
}

// sendGamestate sends a packet's worth. Other engines answer only when prompted while
// they load, so each packet ends with a prompt.
func (s *Server) sendGamestate(c *client, serial, from int) {
	if !s.isLoading(c, serial) {
		return
	}
	const promptRoom = 48
	prompt := fmt.Sprintf("precache %d\n", serial)
	room := c.channel.ReliableLimit() - promptRoom
	c.encoded = c.encoded[:0]
	for position, message := range s.level.gamestate.Messages(from) {
		longer := c.version.Append(c.encoded, message)
		if len(longer) > room && len(c.encoded) > 0 {
			prompt = fmt.Sprintf("cmd configstrings %d %d\n", serial, position)
			break
		}
		c.encoded = longer
	}
	c.queue(c.pack(c.encoded))
	c.tell(&protocol.StuffText{Text: prompt})
}

func (s *Server) begin(c *client, serial int) {
	if !s.isLoading(c, serial) {
		return
	}
	c.endDownload()
	c.state, c.snapshots = playing, protocol.NewSnapshotEncoder(c.version, &s.level.gamestate)
	c.ping, c.bandwidth.credit = pingMeter{}, 0
	c.moves = moves{credit: maxMoveCredit, creditAt: s.now}
	if game, able := s.game.(tweaker); able {
		game.SetTweaks(c.id, c.tweaks)
	}
	s.game.Begin(c.id)
}
