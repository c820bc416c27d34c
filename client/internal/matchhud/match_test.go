package matchhud

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// configs is a level in which the viewer is the first player.
type configs map[protocol.ConfigIndex]string

func (configs) Server() *protocol.ServerData               { return &protocol.ServerData{Player: 1} }
func (c configs) Config(index protocol.ConfigIndex) string { return c[index] }
func (configs) Player(int) (string, *asset.Texture)        { return "", nil }
func (configs) PlayerState() *sim.PlayerState              { return new(sim.PlayerState) }
func (configs) Time() time.Duration                        { return time.Minute }

func matchOf(scores ...int) (*HUD, configs) {
	level := configs{hudinfo.StatusConfig: hudinfo.Status{Match: true}.String()}
	for i, score := range scores {
		level[hudinfo.RowConfig(sim.EntityID(i+1))] = hudinfo.Row{Score: score}.String()
		level[protocol.PlayerConfig(i)] = fmt.Sprintf(`P%d\male/grunt`, i+1)
	}
	return &HUD{Config: Config{Level: level, Picture: func(string) *asset.Texture { return nil }, KeyFor: strings.ToUpper, ShowsMarker: func() bool { return true }}}, level
}

func TestRankLeadAndVerdict(t *testing.T) {
	for want, scores := range map[string][]int{
		"1st of 3, 2 ahead, You win":     {5, 3, -1},
		"2nd of 3, 4 behind, P3 wins":    {5, 5, 9},
		"1st of 2, tied, A draw":         {4, 4},
		"1st of 1, , You win":            {0},
		"12th of 12, 11 behind, P2 wins": {0, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1},
	} {
		h, level := matchOf(scores...)
		h.read(level)
		if got := h.words.place + ", " + h.words.lead + ", " + h.words.verdict; got != want {
			t.Errorf("%v: %q, and not %q", scores, got, want)
		}
	}
}

func TestAModsUseOfTheSameStringsShowsNothing(t *testing.T) {
	h, level := matchOf(1, 2)
	level[hudinfo.StatusConfig] = "Round 2 of 5"
	level[hudinfo.ArsenalConfig] = hudinfo.Arsenal{}.String()
	h.OpenWheel()
	var scene renderer.Scene
	h.Draw(&scene, image.Pt(640, 480), Guest)
	if stats, layout, all := h.Replaces(); len(scene.Overlay) > 0 || stats != 0 || layout || all {
		t.Errorf("it draws %d quads, and replaces %b, %v and %v", len(scene.Overlay), stats, layout, all)
	}
}

func TestAnyNumbersFromAServerStayOnTheScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := func(count int) (text string) {
		for range count {
			text += fmt.Sprint([]int{0, 1, 2, 5, 12, 240, 241, -1, 1 << 40}[random.IntN(9)], " ")
		}
		return text
	}
	h, level := matchOf(make([]int, hudinfo.MaxPlayers)...)
	for range 300 {
		level[hudinfo.StatusConfig] = fmt.Sprintf("q2vk-hud true %d %strue", random.IntN(7), numbers(4))
		level[hudinfo.ArsenalConfig] = numbers(13)
		level[hudinfo.RowConfig(1)] = numbers(4) + "false"
		h.Message(&protocol.ConfigString{Index: hudinfo.KillConfig, Value: numbers(3)})
		h.Message(&protocol.ConfigString{Index: hudinfo.BlowsConfig, Value: numbers(3)})
		h.ScoresKey = event.Key(random.IntN(2))
		h.OpenWheel()
		var scene renderer.Scene
		h.Draw(&scene, image.Pt(640, 480), Host)
		h.CloseWheel()
		for _, quad := range scene.Overlay {
			if quad.Min[0] < 0 || quad.Min[1] < 0 || quad.Max[0] > 641 || quad.Max[1] > 481 {
				t.Fatalf("with %q a quad goes from %v to %v", level[hudinfo.StatusConfig], quad.Min, quad.Max)
			}
		}
	}
}
