// Package platform is the window, the gamepad and the audio device. What they report
// leaves it as events. It needs cgo, and is left out of a headless build.
package platform
