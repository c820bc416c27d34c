// Package vk draws scenes with Vulkan, to a window or offscreen. It needs cgo.
//
// A frame is made in two steps. First the scene becomes plain lists: draws, and the
// bytes that they read (frame.go). Then the bytes are copied to the device at once and
// the draws are recorded (record.go). Render paths, one to a file, differ only in how
// they list the world's faces.
package vk
