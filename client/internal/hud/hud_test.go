package hud

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

type level struct {
	bar string
	now time.Duration
}

var configs = map[protocol.ConfigIndex]string{
	protocol.ImageConfig(2): "i_health", protocol.ItemConfig(7): "Blaster", protocol.ItemConfig(9): "Cells", protocol.PlayerConfig(1): `Bo\male/grunt`,
}

func (*level) Server() *protocol.ServerData             { return &protocol.ServerData{Player: 2} }
func (*level) Config(index protocol.ConfigIndex) string { return configs[index] }
func (l *level) StatusBar() string                      { return l.bar }
func (l *level) Time() time.Duration                    { return l.now }
func (l *level) Player(n int) (string, *asset.Texture)  { return fmt.Sprint("p", n), l.Picture("face") }

func (*level) Picture(name string) *asset.Texture {
	if name == "" {
		return nil
	}
	return &asset.Texture{Name: name, Width: 16, Height: 16}
}

// describe lists pictures and runs of text, each with its place on a 640x480 screen.
// Text in the second colour is led by a star.
func describe(h *HUD, stats [32]int16) string {
	var scene renderer.Scene
	var c canvas.Canvas
	c.Begin(&scene, image.Pt(640, 480), &level{})
	h.Draw(&c, &sim.PlayerState{Stats: stats})
	var out strings.Builder
	var next image.Point
	for _, quad := range scene.Overlay {
		at, glyph := image.Pt(int(quad.Min[0]), int(quad.Min[1])), byte(quad.UVMin[0]*16+quad.UVMin[1]*256)
		if quad.Texture.Name != "conchars" {
			fmt.Fprintf(&out, " %v<%s>", at, quad.Texture.Name)
			continue
		}
		if at != next {
			fmt.Fprintf(&out, " %v%s", at, strings.Repeat("*", int(glyph>>7)))
		}
		out.WriteByte(glyph & 0x7f)
		next = at.Add(image.Pt(8, 0))
	}
	return strings.TrimSpace(out.String())
}

func newHUD(l *level) *HUD {
	c := console.New(nil)
	h := New(c, l, input.NewBindings(c))
	h.crosshair.number.Set("0")
	return h
}

func TestLayoutLanguage(t *testing.T) {
	stats := [32]int16{0: 2, protocol.StatHealth: 20, protocol.StatAmmo: -1, protocol.StatArmor: 5, protocol.StatFlashes: 2, 20: -1234}
	stats[21] = int16(protocol.PlayerConfig(1))
	for program, want := range map[string]string{
		"yb\t-24 xv 50 pic 0":                       "(210,456)<i_health>",
		"xr -40 yt 2 picn tag1 pic 2 pic 99 pic -1": "(600,2)<tag1>",
		`xl 8 yv 8 string "a b" yt 0 string2 c`:     "(8,128)a (24,128)b (8,0)*c",
		"xv 0 cstring \"ab\nc\"":                    "(312,0)ab (316,8)c",
		"hnum anum":                                 "(18,0)<anum_2> (34,0)<anum_0>",
		"rnum":                                      "(0,0)<field_3> (34,0)<num_5>",
		"num 2 20":                                  "(2,0)<num_minus> (18,0)<num_1>",
		"yt 8 if 2 string no endif if 1 string yes endif": "(0,8)yes",
		"yt 8 stat_string 21 stat_string 20":              "(0,8)Bo",
		"nonsense 5 ctf 0 0 1 12 5000":                    "(168,120)*12 (192,120)*999 (224,120)*p1",
		"client 0 32 3 7 50 2": "(192,152)*p3 (192,160)Score: (248,160)*7 (192,168)Ping: (248,168)50 " +
			"(192,176)Time: (248,176)2 (160,152)<face>",
	} {
		if got := describe(newHUD(&level{program, 400 * time.Millisecond}), stats); got != want {
			t.Errorf("%q draws\n%s, want\n%s", program, got, want)
		}
	}
}

func TestInventoryAndCentrePrint(t *testing.T) {
	l := new(level)
	h := newHUD(l)
	h.Message(&protocol.Inventory{Counts: [protocol.MaxItems]int16{7: 1, 9: 50}})
	h.Message(&protocol.CenterPrint{Text: "Door"})
	stats := [32]int16{protocol.StatLayouts: protocol.ShowInventory, protocol.StatSelectedItem: 9}
	for _, want := range []string{"(256,160)*1 (288,160)*1 (304,160)*Blaster", "(280,168)50 (304,168)Cells", "(304,168)Door"} {
		if got := describe(h, stats); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	l.now = 3 * time.Second
	if describe(h, [32]int16{}) != "" {
		t.Error("the centre print stays")
	}
}

func TestAnyProgramRunsAndLeavesTheNextAlone(t *testing.T) {
	words := strings.Fields(`xl xr xv yt yb yv pic picn client ctf num hnum anum rnum stat_string string string2 cstring
		cstring2 if endif " -1 0 1 5 31 32 255 256 99999999999999999999 -32768`)
	rapid.Check(t, func(t *rapid.T) {
		h := newHUD(&level{bar: strings.Join(rapid.SliceOf(rapid.SampledFrom(words)).Draw(t, "program"), " ")})
		h.Message(&protocol.Layout{Text: "picn last"})
		stats := [32]int16(rapid.SliceOfN(rapid.Int16(), 32, 32).Draw(t, "stats"))
		stats[protocol.StatLayouts] = protocol.ShowLayout
		if got := describe(h, stats); !strings.HasSuffix(got, "(0,0)<last>") {
			t.Fatalf("it draws %s", got)
		}
	})
}
