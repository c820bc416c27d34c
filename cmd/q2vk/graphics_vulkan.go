//go:build cgo

package main

import (
	"fmt"
	"image"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

const hasGraphics = true

func renderPaths() []renderer.Path                { return vk.Paths() }
func graphicsDevices() ([]renderer.Device, error) { return vk.Devices() }

// newGraphics draws to a window or, if that is nil, to a picture of some size.
func (a *app) newGraphics(home folders.Home, to window, size image.Point, settings renderer.Settings) (graphics, error) {
	options := vk.Options{Size: size, Device: a.Device, Validate: a.Validate, CacheDir: home.Cache, Settings: settings, Warn: a.warn}
	if to != nil {
		options.Window = to
	}
	made, err := vk.New(options)
	if err != nil {
		return nil, err
	}
	if device := made.Device(); a.crashes != nil {
		a.crashes.SetDevice(fmt.Sprintf("%s, %s, Vulkan %s", device.Name, device.Driver, device.API))
	}
	return made, nil
}
