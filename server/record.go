package server

import (
	"errors"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// recording is a demo of the match, as one player sees it. If that player leaves, it
// goes on with another.
type recording struct {
	demo   *protocol.DemoFile
	player sim.EntityID
	serial int32 // of the level that the demo has been told of, for this player
}

func (s *Server) startRecording(args arguments) error {
	switch {
	case s.recording != nil:
		return errors.New("the server is already recording")
	case len(args) == 0:
		return errors.New("usage: serverrecord NAME [PLAYER]")
	}
	r := new(recording)
	if len(args) > 1 {
		c, err := s.findPlayer(args[1])
		if err != nil {
			return err
		}
		r.player = c.id
	}
	var err error
	if r.demo, err = protocol.CreateDemo(s.config.Home, args[0], &s.level.gamestate); err != nil {
		return err
	}
	s.recording = r
	s.console.Printf("Recording to %s\n", r.demo.Name())
	return nil
}

func (s *Server) stopRecording() {
	if s.recording == nil {
		return
	}
	demo := s.recording.demo
	s.recording = nil
	if err := demo.Close(); err != nil {
		s.log.Error("recording failed", "error", err)
	} else {
		s.console.Printf("Recorded %s\n", demo.Name())
	}
}

// recordedClient returns the player that is being recorded in this level, or nil.
func (s *Server) recordedClient() *client {
	if s.recording == nil || s.recording.serial != s.journey.serial {
		return nil
	}
	if c := s.client(s.recording.player); c != nil && c.inLevel() {
		return c
	}
	return nil
}

func (c *client) inLevel() bool { return c.state == playing || c.state == bot }

func (s *Server) record(message protocol.Message) {
	if s.recordedClient() != nil && s.recording.demo.Write(message) != nil {
		s.stopRecording() // which reports the error
	}
}

func (s *Server) recordSnapshot() {
	if s.recording != nil && s.recordedClient() == nil {
		s.openRecordedLevel()
	}
	if c := s.recordedClient(); c != nil {
		s.record(s.level.view(c.id, protocol.Wide))
	}
}

// openRecordedLevel tells the demo of a new level or a new player, once there is one to follow.
func (s *Server) openRecordedLevel() {
	c := s.client(s.recording.player)
	for other := range s.occupied() {
		if c == nil && other.inLevel() {
			c = other
		}
	}
	if c == nil || !c.inLevel() {
		s.recording.serial = 0
		return
	}
	s.recording.player, s.recording.serial = c.id, s.journey.serial
	s.record(s.serverData(c))
	for _, message := range s.level.gamestate.Messages(0) {
		s.record(message)
	}
}
