package matchhud

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
)

func TestNewsOfTheFlags(t *testing.T) {
	home := teams.Side{Flag: teams.Home}
	carried := func(by int) teams.Side { return teams.Side{Flag: teams.Taken, Carrier: by} }
	scored := teams.Side{Flag: teams.Home, Score: 1}
	for want, states := range map[string][2][2]teams.Side{
		"Your flag is taken":  {{home, home}, {carried(2), home}},
		"Their flag is loose": {{home, carried(3)}, {home, {Flag: teams.Dropped}}},
		"Your flag is back":   {{{Flag: teams.Dropped}, home}, {home, home}},
		"Your team scores":    {{home, carried(3)}, {scored, home}},
		"Blue scores":         {{carried(2), home}, {home, scored}},
		"":                    {{home, home}, {home, carried(1)}},
	} {
		h, level := matchOf(0, 0, 0)
		level[protocol.PlayerConfig(0)] = `P1\male/ctf_r`
		for _, sides := range states {
			teams.State{Rules: teams.CTF, Phase: teams.Public, Sides: sides}.Write(func(index protocol.ConfigIndex, value string) {
				level[index] = value
				h.Message(&protocol.ConfigString{Index: index, Value: value})
			})
		}
		if h.news.text != want {
			t.Errorf("it says %q, and not %q", h.news.text, want)
		}
	}
}

func TestTheMarkerPointsTheWay(t *testing.T) {
	screen, within := image.Pt(640, 480), image.Rect(20, 100, 620, 380)
	for way, want := range map[mgl32.Vec3]image.Point{
		{100, 0, 0}: {320, 240}, {100, -50, 25}: {480, 160}, {100, 900, 0}: {20, 240}, {-100, -1, 500}: {620, 240},
	} {
		if got := project(&renderer.View{FOV: 90}, way, screen, within); !got.Sub(want).In(image.Rect(-1, -1, 2, 2)) {
			t.Errorf("%v is at %v, and not %v", way, got, want)
		}
	}
}

func TestAStatusFromAnOlderDemoIsRead(t *testing.T) {
	if status, ok := hudinfo.ParseStatus("q2vk-hud true 2 0 20 3 0 false"); !ok || status.FragLimit != 20 {
		t.Errorf("it is read as %+v", status)
	}
}
