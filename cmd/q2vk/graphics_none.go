//go:build !cgo

package main

import "github.com/q2vk/q2vk/renderer"

const hasVulkan = false

func renderPaths() []renderer.Path              { return nil }
func vulkanDevices() ([]renderer.Device, error) { return nil, leftOut("Vulkan") }

func (*renderers) openVulkan(renderer.Settings) (graphics, error) { return nil, leftOut("Vulkan") }
