//go:build cgo && !headless

package platform

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
)

// mappingLine is a GUID, a name and fields. SDL has a few words in place of GUIDs too.
var mappingLine = regexp.MustCompile(`^([[:xdigit:]]{32}|xinput|hidapi|default)\s*,[^,]*,(.*:.*)$`)

// loadMappings gathers lines for GLFW, where a later one replaces an earlier.
func loadMappings(files []string, warn func(message string)) string {
	var all strings.Builder
	add := func(source, text string) {
		lines, err := translateMappings(text)
		if err != nil {
			warn(fmt.Sprintf("%s:%v", source, err))
		}
		all.WriteString(lines)
	}
	named := os.Getenv("SDL_GAMECONTROLLERCONFIG_FILE")
	for _, name := range slices.Compact(append(slices.Clip(files), named)) {
		content, err := os.ReadFile(name)
		if name == "" || name != named && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		text, decodeErr := console.Decode(content)
		err = errors.Join(err, decodeErr)
		if err != nil {
			warn(fmt.Sprintf("no gamepad mappings from %s: %v", name, err))
		}
		add(name, text)
	}
	add("SDL_GAMECONTROLLERCONFIG", os.Getenv("SDL_GAMECONTROLLERCONFIG"))
	return all.String()
}

// translateMappings keeps of SDL's format what GLFW can take: its binding panics over a
// bad line or a long name. The error names the first bad line.
func translateMappings(text string) (lines string, err error) {
	var out strings.Builder
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(text), "\n") {
		line = strings.TrimSpace(line)
		parts := mappingLine.FindStringSubmatch(line)
		if parts == nil && line != "" && line[0] != '#' && err == nil {
			err = fmt.Errorf("%d: not a gamepad mapping, which is GUID,NAME,a:b0,b:b1 and so on", i+1)
		}
		if parts == nil || len(parts[1]) != 32 {
			continue
		}
		guid := parts[1]
		// Newer SDLs put a checksum of the name into the zeros before the vendor.
		if guid[12:16] == "0000" && guid[20:24] == "0000" {
			guid = guid[:4] + "0000" + guid[8:]
		}
		out.WriteString(guid + ",pad,")
		for field := range strings.SplitSeq(parts[2], ",") {
			// GLFW would drop the line for half an axis as an output, such as +leftx:b3.
			field = strings.TrimSpace(field)
			if field != "" && field[0] != '+' && field[0] != '-' {
				out.WriteString(field + ",")
			}
		}
		out.WriteString("\n")
	}
	return out.String(), err
}
