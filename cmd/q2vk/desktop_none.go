//go:build !cgo || headless

package main

import (
	"image"

	"github.com/q2vk/q2vk/event"
)

const hasDesktop = false

func openWindow(image.Point, bool, *event.Queue) (window, error) { return nil, leftOut("the window") }

func newSpeaker(func(message string)) speaker { return nil } // there is no window to play in
