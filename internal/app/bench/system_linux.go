package bench

import (
	"os"
	"strings"
)

func cpuName() string { return valueIn("/proc/cpuinfo", "model name", ":") }

func osName() string {
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease") // a report can do without it
	name := "Linux " + strings.TrimSpace(string(kernel))
	if distribution := valueIn("/etc/os-release", "PRETTY_NAME", "="); distribution != "" {
		return distribution + ", " + name
	}
	return name
}

// valueIn reads a key from a file of keys and values. It is empty if either is missing.
func valueIn(path, key, separator string) string {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if name, value, _ := strings.Cut(line, separator); strings.TrimSpace(name) == key {
			return strings.Trim(value, " \t\n\"")
		}
	}
	return ""
}
