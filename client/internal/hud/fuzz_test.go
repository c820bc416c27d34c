package hud

import (
	"strings"
	"testing"

	"github.com/q2vk/q2vk/protocol"
)

func FuzzLayout(f *testing.F) {
	f.Add(`yb -24 xv 0 hnum if 6 xv 50 pic 6 num 3 7 endif stat_string 8`, int16(2))
	f.Add(`client 0 32 1 10 50 3 ctf 0 0 1 5 20 xr -8 cstring2 "two words" picn inventory`, int16(-1))
	f.Fuzz(func(t *testing.T, program string, stat int16) {
		var stats [32]int16
		for i := range stats {
			stats[i] = stat
		}
		stats[protocol.StatLayouts] = protocol.ShowLayout
		h := newHUD(&level{bar: program})
		h.Message(&protocol.CenterPrint{Text: program})
		h.Message(&protocol.Layout{Text: "picn last"})
		if got := describe(h, stats); !strings.Contains(got, "(0,0)<last>") {
			t.Fatalf("the status bar disturbs the next program: %s", got)
		}
	})
}
