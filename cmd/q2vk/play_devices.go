package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/session"
)

type speaker interface {
	Run(ctx context.Context, buffer time.Duration)
	Restart(buffer time.Duration)
	Play(mix func(samples []float32))
}

// devices are the speaker, and what it and the window were last told.
type devices struct {
	speaker           speaker
	audio             host.Audio
	monitor, monitors int
}

// openDevices starts the pads and the sound. That has a goroutine, so that a slow sound
// server does not hold up the first frame.
func (d *desktop) openDevices(a *app, s *session.Session) {
	const mappings = "gamecontrollerdb.txt"
	home := s.Space.Home
	d.window.UseGamepads([]string{filepath.Join(home.Data, mappings), filepath.Join(home.Config, mappings)}, a.warn)
	d.speaker, d.audio = newSpeaker(a.warn), s.Audio()
	go d.speaker.Run(a.ctx, d.audio.Buffer)
}

func (d *desktop) followAudio(s *session.Session) {
	if audio := s.Audio(); audio != d.audio {
		d.audio = audio
		d.speaker.Restart(audio.Buffer)
	}
}

// followMonitor obeys vid_monitor when it changes, and when a monitor comes or goes.
func (d *desktop) followMonitor(a *app, s *session.Session) {
	names := d.window.Monitors()
	err := s.ListMonitors(names)
	if s.Monitor() != d.monitor || len(names) != d.monitors {
		d.monitor, d.monitors = s.Monitor(), len(names)
		err = errors.Join(err, d.window.ChooseMonitor(d.monitor))
	}
	if err != nil {
		a.warn(fmt.Sprint("vid_monitor: ", err))
	}
}
