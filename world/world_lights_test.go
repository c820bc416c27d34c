package world_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/world/internal/bsptest"
)

func TestSourceEmbedsItsLights(t *testing.T) {
	const ldr, hdr = 15, 54
	for _, lump := range []int{ldr, hdr} {
		file := bsptest.Room(32).Source(bsptest.SourceOptions{Version: 20})
		file.Lumps[lump] = bsptest.Compress([]byte("lights"))
		if got := parsed(t, file.Bytes()).Embedded("worldlights.0"); string(got) != "lights" {
			t.Errorf("lump %d is embedded as %q", lump, got)
		}
		file.Lumps[lump] = file.Lumps[lump][:8]
		level := parsed(t, file.Bytes())
		if !slices.ContainsFunc(level.Warnings, func(w string) bool { return strings.Contains(w, "world lights") }) {
			t.Errorf("with lump %d cut short: %q", lump, level.Warnings)
		}
	}
}
