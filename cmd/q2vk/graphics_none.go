//go:build !cgo

package main

import (
	"image"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/renderer"
)

const hasGraphics = false

func renderPaths() []renderer.Path                { return nil }
func graphicsDevices() ([]renderer.Device, error) { return nil, leftOut("Vulkan") }

func (a *app) newGraphics(folders.Home, window, image.Point, renderer.Settings) (graphics, error) {
	return nil, leftOut("Vulkan")
}
