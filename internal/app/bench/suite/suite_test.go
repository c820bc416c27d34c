package suite

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
)

func named(t *testing.T, name string) *Suite {
	t.Helper()
	s, err := Named(name, image.Point{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryWorkloadHasASizeAndItsOwnReferences(t *testing.T) {
	for _, s := range []*Suite{named(t, "quick"), named(t, "full")} {
		for _, kind := range stress.Kinds() {
			if size := s.sceneSizes[kind.Name]; size < 1 || size > kind.Limit {
				t.Errorf("%s: the size of %s is %d", s.Name, kind.Name, size)
			}
		}
		for _, w := range s.workloads() {
			expected, err := readReferences(s.Name, w.name)
			if err != nil {
				t.Fatal(err)
			}
			// Or a renderer that is stuck on one frame would pass.
			if worstPatch(expected[0].colors, expected[1].colors) <= sameSize.patch && detailError(expected[0].detail, expected[1].detail) <= sameSize.detail {
				t.Errorf("%s: the frames of %s are alike", s.Name, w.name)
			}
		}
	}
}

func TestFlightStaysClearOfWalls(t *testing.T) {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	for frame := range fightFrames {
		if eye := tourAt(float32(frame) / fightFrames).Origin; level.Contents(eye)&(world.Solid|world.Liquid) != 0 {
			t.Errorf("frame %d is in a wall or in water at %v", frame, eye)
		}
	}
}

// Pictures are taken after the timed runs, and their references without any.
func TestFightIsTheSameInEveryLap(t *testing.T) {
	content, err := fight(renderer.Enhanced, 3)
	if err != nil {
		t.Fatal(err)
	}
	content.viewer.Resize(checkSize)
	var laps [2][]string
	for lap := range laps {
		for number := range content.Frames {
			scene, err := content.Frame(number)
			if err != nil {
				t.Fatal(err)
			}
			laps[lap] = append(laps[lap], fmt.Sprintf("%+v", *scene))
		}
	}
	for _, number := range checkedFrames(content.Frames) {
		if laps[0][number] != laps[1][number] {
			t.Errorf("frame %d differs in the second lap", number)
		}
	}
}

// textured is a picture with both colour and fine detail.
func textured() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: checkSize})
	for i := range picture.Pix {
		x, y, channel := i/4%checkSize.X, i/picture.Stride, i%4
		picture.Pix[i] = [...]uint8{uint8(60 + x/5), uint8(60 + y/3), 90, 235}[channel] + uint8((x+y)%2*20)
	}
	return picture
}

func TestCheckTellsBrokenPicturesFromOtherDrivers(t *testing.T) {
	want, random := digestOf(textured()), rand.New(rand.NewPCG(1, 2))
	for name, test := range map[string]struct {
		change func(x, y, channel int, value uint8) uint8
		want   bench.Fault
	}{
		"rounded otherwise": {func(_, _, _ int, v uint8) uint8 { return v + uint8(random.IntN(5)) - 2 }, ""},
		"black":             {func(_, _, _ int, _ uint8) uint8 { return 0 }, bench.Blank},
		"a tenth darker":    {func(_, _, _ int, v uint8) uint8 { return v - v/10 }, bench.Wrong},
		"untextured":        {func(x, y, _ int, v uint8) uint8 { return v - uint8((x+y)%2*20) + 10 }, bench.Wrong},
		"noisy":             {func(_, _, _ int, v uint8) uint8 { return v + uint8(random.IntN(101)) - 50 }, bench.Wrong},
	} {
		picture := textured()
		for i, value := range picture.Pix {
			picture.Pix[i] = test.change(i/4%checkSize.X, i/picture.Stride, i%4, value)
		}
		if got := want.check(bench.Still{Picture: picture}); got.Fault != test.want {
			t.Errorf("%s: %+v, want %q", name, got, test.want)
		}
	}
	for range 10 {
		holed, corner := textured(), image.Pt(random.IntN(checkSize.X-20), random.IntN(checkSize.Y-20))
		draw.Draw(holed, image.Rect(0, 0, 20, 20).Add(corner), image.Black, image.Point{}, draw.Src)
		if got := want.check(bench.Still{Picture: holed}); got.Fault != bench.Wrong {
			t.Errorf("a small hole at %v: %+v", corner, got)
		}
	}
}

// brokenDevice draws nothing, lacks the deferred looks, and is lost in the classic one.
type brokenDevice struct {
	renderer.Renderer
	size   image.Point
	look   renderer.Look
	closed *int
}

func (d *brokenDevice) Configure(s renderer.Settings) error { d.look = s.Look; return nil }
func (d *brokenDevice) Resize(size image.Point) error       { d.size = size; return nil }
func (d *brokenDevice) Size() image.Point                   { return d.size }
func (d *brokenDevice) Finish() error                       { return nil }
func (d *brokenDevice) Close() error                        { *d.closed++; return nil }

func (d *brokenDevice) Draw(*renderer.Scene) (renderer.Stats, error) {
	if d.look == renderer.Classic {
		return renderer.Stats{}, errors.New("the device was lost")
	}
	return renderer.Stats{}, nil
}

func (d *brokenDevice) Picture(*renderer.Scene) (*image.NRGBA, error) {
	return image.NewNRGBA(image.Rectangle{Max: d.size}), nil
}

func TestBrokenDeviceGetsAReportButNoScore(t *testing.T) {
	s, opened, closed := named(t, "quick"), 0, 0
	s.pace = bench.Pace{Runs: 1}
	report, err := s.Run(t.Context(), Options{
		Open:  func() (Device, error) { opened++; return &brokenDevice{closed: &closed}, nil },
		Paths: []renderer.Path{"only"}, Blank: new(bench.Report), Progress: func(int, int, string) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	var lost []string
	for _, w := range report.Workloads {
		if w.Error != "" {
			lost = append(lost, w.Name)
		}
		if w.Verified || w.Error == "" && w.Results[0].References[0].Fault != bench.Blank {
			t.Errorf("%s: verified is %v, with %+v", w.Name, w.Verified, w.Results[0].References)
		}
	}
	if report.Score != nil || !slices.Equal(lost, []string{"flight-classic", "fight-classic"}) || len(report.Skipped) != 6 || opened != 3 || closed != 3 {
		t.Errorf("score %v; lost in %v; skipped %v; opened %d and closed %d", report.Score, lost, report.Skipped, opened, closed)
	}
}

func TestADeviceThatStaysLostStillGetsAReport(t *testing.T) {
	s, closed := named(t, "quick"), 0
	report, err := s.Run(t.Context(), Options{
		Open: func() (Device, error) {
			if closed > 0 {
				return nil, errors.New("no device is left")
			}
			return &brokenDevice{closed: &closed}, nil
		},
		Paths: []renderer.Path{"only"}, Blank: new(bench.Report), Progress: func(int, int, string) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	lost := func(w bench.SuiteResult) bool { return w.Error == "the device was lost" }
	if all := report.Workloads; report.Score != nil || closed != 1 || len(all) != len(s.workloads()) ||
		!slices.ContainsFunc(all, lost) || !strings.Contains(all[len(all)-1].Error, "no device is left") {
		t.Errorf("closed %d times, with the warnings %q", closed, report.Warnings)
	}
}
