//go:build cgo

package main

import (
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

const hasVulkan = true

func renderPaths() []renderer.Path              { return vk.Paths() }
func vulkanDevices() ([]renderer.Device, error) { return vk.Devices() }

func (r *renderers) openVulkan(settings renderer.Settings) (graphics, error) {
	a := r.app
	options := vk.Options{Size: r.size, Device: a.Device, Validate: a.Validate, CacheDir: r.home.Cache, Settings: settings, Warn: a.warn}
	if r.window != nil {
		options.Window = r.window
	}
	return vk.New(options)
}
