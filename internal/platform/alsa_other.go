//go:build cgo && !headless && !linux

package platform

func quietenDriver() {}
