//go:build !linux && !windows

package bench

func cpuName() string { return "" }
func osName() string  { return "" }
