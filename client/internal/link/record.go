package link

import (
	"errors"

	"github.com/q2vk/q2vk/protocol"
)

func (l *Link) startRecording(args []string) (err error) {
	switch {
	case len(args) != 1:
		return errors.New("usage: record NAME")
	case l.recording != nil:
		return errors.New("a demo is already being recorded")
	case l.state == Idle:
		return errNotConnected
	}
	l.recording, err = protocol.CreateDemo(l.config.Home, args[0], l.Gamestate())
	if err == nil {
		l.console.Printf("Recording to %s\n", l.recording.Name())
	}
	return err
}

func (l *Link) record(message protocol.Message) {
	if l.recording != nil && l.recording.Write(message) != nil {
		l.stopRecording() // which reports the error
	}
}

func (l *Link) stopRecording() {
	if l.recording == nil {
		return
	}
	if err := l.recording.Close(); err != nil {
		l.console.Printf("The recording failed: %v\n", err)
	} else {
		l.console.Printf("Recorded %s\n", l.recording.Name())
	}
	l.recording = nil
}
