// Package files turns strangers' names into safe file names, and writes a set of
// files whole or not at all.
package files

import (
	"fmt"
	"regexp"
	"strings"
)

const maxNameLength = 96

var (
	unsafeRun     = regexp.MustCompile(`[^A-Za-z0-9_+-]+`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// Plain returns a name that is one word to any parser, needs no escaping in a URI,
// stays in its folder and is valid on Windows. It has no extension.
func Plain(name string) string {
	name = unsafeRun.ReplaceAllString(name, "_")
	name = strings.TrimLeft(name[max(0, len(name)-maxNameLength):], "_-")
	switch {
	case name == "":
		return "unnamed"
	case windowsDevice.MatchString(name):
		return name + "_"
	}
	return name
}

// Names hands out names that differ in more than case.
type Names map[string]int

// Unique returns name, with a number added if it has been handed out before.
func (n Names) Unique(name string) string {
	wanted, unique := strings.ToLower(name), name
	for n[strings.ToLower(unique)] > 0 {
		n[wanted]++
		unique = fmt.Sprintf("%s_%d", name, n[wanted])
	}
	n[strings.ToLower(unique)] = 1
	return unique
}
