// Package version says which build of q2vk this is.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by the linker in release builds.
var release string

// Number is the release, or else the version that the go command recorded.
func Number() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}

// String names the program, its version, its compiler and its platform.
func String() string {
	return fmt.Sprintf("q2vk %s (%s, %s/%s)", Number(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
