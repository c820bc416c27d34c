//go:build !cgo || headless

package main

import (
	"image"

	"github.com/q2vk/q2vk/event"
)

const hasDesktop = false

func openWindow(image.Point, bool, *event.Queue) (window, error) { return nil, leftOut("the window") }

func openSpeaker(func(message string)) func(mix func(samples []float32)) {
	return func(func([]float32)) {}
}
