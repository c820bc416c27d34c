//go:build cgo

package main

import (
	"strings"
	"testing"
)

func TestBareCommandIsAMatchAgainstBots(t *testing.T) {
	u := newUser(t)
	for extra, bots := range map[string]int{"": 3, " +bots 1": 1} {
		result := u.succeed(strings.Fields("--offscreen out.png +set vid_size 96x64" + extra + " +wait 25 +status")...)
		if !strings.Contains(result.stdout, "map: arena") || strings.Count(result.stdout, " bot\n") != bots || colorsIn(readPicture(t, u.path("out.png"))) < 100 {
			t.Errorf("want a picture, and %d bots in:\n%s", bots, result.stdout)
		}
	}
}

func TestGameCommandsWaitForThePlayerToArrive(t *testing.T) {
	result := newUser(t).succeed(strings.Fields("arena --offscreen out.png +set vid_size 32x32 +set bots 0 +say early")...)
	if !strings.Contains(result.stdout, ": early") {
		t.Errorf("+say was lost:\n%s", result.stdout)
	}
}
