//go:build cgo && !headless

package main

import (
	"image"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/platform"
)

const hasDesktop = true

func openWindow(size image.Point, fullscreen bool, queue *event.Queue) (window, error) {
	opened, err := platform.OpenWindow("q2vk", size, fullscreen, queue)
	if err != nil {
		return nil, err
	}
	return opened, nil
}

func newSpeaker(warn func(message string)) speaker {
	return platform.NewSpeaker(client.SampleRate, warn)
}
