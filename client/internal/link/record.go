package link

import (
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
)

// foreignRecordOptions choose a demo's format in Q2PRO.
var foreignRecordOptions = []string{"-z", "--compress", "-e", "--extended", "-s", "--standard"}

// startRecording takes the place of a recording that is automatic or began on an earlier
// level, so that a command which is run for each level gives a demo of each.
func (l *Link) startRecording(args []string) (err error) {
	args = slices.DeleteFunc(slices.Clone(args), func(word string) bool { return slices.Contains(foreignRecordOptions, word) })
	switch {
	case len(args) != 1:
		return errors.New("usage: record NAME")
	case l.recording != nil && l.recording != l.automatic && l.recording != l.carriedOver:
		return errors.New("a demo is already being recorded")
	case l.state == Idle:
		return errNotConnected
	}
	l.stopRecording()
	l.recording, err = protocol.CreateDemo(l.config.Home, args[0], l.Gamestate())
	if err == nil {
		l.console.Printf("Recording to %s\n", l.recording.Name())
	}
	return err
}

// recordMatch starts a demo with a level's first snapshot, if the player wants one of each match.
func (l *Link) recordMatch(first *protocol.Snapshot) {
	level := l.Gamestate()
	if !l.vars.autoRecord.Bool() || l.recording != nil || level.Config(protocol.ConfigMaxPlayers) == "1" || !l.mayRecordAgain() {
		return
	}
	// The date comes as a look at the user's folders does, so that a replay reads no clock.
	date := l.config.Recall(func() []string { return []string{time.Now().Format("2006-01-02_15-04")} })
	name := strings.Join(append(date, strings.TrimSuffix(path.Base(level.Config(protocol.ConfigMap)), ".bsp")), "_")
	if err := l.startRecording([]string{demoName(name)}); err != nil {
		l.console.Printf("The match is not recorded: %v\n", err)
	}
	l.automatic = l.recording
	l.record(first)
}

// mayRecordAgain keeps a server that changes level without end from filling the folder.
func (l *Link) mayRecordAgain() bool {
	const demoBurst, demoInterval = 10, 60 * time.Second
	l.recordingDebt = max(l.recordingDebt, l.now)
	if l.recordingDebt-l.now >= demoBurst*demoInterval {
		return false
	}
	l.recordingDebt += demoInterval
	return true
}

func (l *Link) stopAutomaticRecording() {
	if l.recording == l.automatic {
		l.stopRecording()
	}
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
