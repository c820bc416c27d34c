package builtin_test

import (
	"testing"
	"time"
)

func TestCaptureTheFlagAsksForNoMissingFile(t *testing.T) {
	m := startMatch(t)
	m.play("sv_gametype ctf; bots 1; map reactor", 3*time.Second)
	m.play("cmd team red; cmd use grapple", 2*time.Second)
	m.play("+attack", time.Second)
	m.play("-attack; cmd score", time.Second)
	for _, name := range []string{"pics/i_ctf2.pcx", "pics/i_ctfj.pcx", "pics/ctfsb1.pcx", "models/weapons/grapple/tris.md2", "models/ctf/segment/tris.md2"} {
		if !m.drawn[name] {
			t.Errorf("%s was never drawn", name)
		}
	}
}
