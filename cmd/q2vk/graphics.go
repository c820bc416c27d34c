package main

import (
	"fmt"
	"image"
	"io"
	"unsafe"

	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/renderer"
)

// graphics is a renderer that can say what it draws with.
type graphics interface {
	renderer.Renderer
	Device() renderer.Device
	PresentMode() string
	Resize(size image.Point) error
}

// window is what the main loop and a renderer need of one.
type window interface {
	host.Window
	io.Closer
	InstanceExtensions() []string
	CreateSurface(instance unsafe.Pointer) (surface uint64, err error)
	FramebufferSize() image.Point
	Pixels(size image.Point) ([]uint32, error)
	Show() error
	Monitors() []string
	ChooseMonitor(number int) error
	UseGamepads(files []string, warn func(message string))
}

func leftOut(what string) error {
	return fmt.Errorf("%s is left out of this %s build; use the full one, made with cgo and without -tags headless", what, buildName)
}
