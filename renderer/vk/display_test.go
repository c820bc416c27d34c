//go:build cgo && !headless && linux

package vk

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/renderer"
)

// simulatedDisplay describes the layer in testdata/display.c.
type simulatedDisplay struct{ images, presentWait, outOfDate int }

var simulatedDisplays = []simulatedDisplay{{images: 2}, {images: 3}, {images: 2, presentWait: 1}, {images: 3, presentWait: 1}}

// install puts the layer under later renderers, and returns a way to learn when each frame was shown.
func (d simulatedDisplay) install(t testing.TB) (shown func() []time.Duration) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("cc", "-shared", "-fPIC", "-o", filepath.Join(dir, "display.so"), "testdata/display.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s; scripts/test installs what the layer needs", err, output)
	}
	log := filepath.Join(dir, "log")
	t.Setenv("VK_LAYER_PATH", dir)
	t.Setenv("VK_INSTANCE_LAYERS", "VK_LAYER_Q2VK_display")
	t.Setenv("DISPLAY_IMAGES", strconv.Itoa(d.images))
	t.Setenv("DISPLAY_WAIT", strconv.Itoa(d.presentWait))
	t.Setenv("DISPLAY_OUT_OF_DATE", strconv.Itoa(d.outOfDate))
	t.Setenv("DISPLAY_LOG", log)
	return func() (times []time.Duration) {
		text, err := os.ReadFile(log)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.FieldsSeq(string(text)) {
			nanoseconds, _ := strconv.ParseInt(line, 10, 64)
			times = append(times, time.Duration(nanoseconds))
		}
		return times
	}
}

func monotonicTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return time.Duration(now.Nano())
}

func TestAnOutOfDateSwapchainLosesNoFrame(t *testing.T) {
	shown := simulatedDisplay{images: 2, outOfDate: 3}.install(t)
	r, _ := openWindowed(t, 24, renderer.VSync)
	var scene renderer.Scene
	for frame := range 6 {
		if stats, err := r.Draw(&scene); err != nil || stats.Skipped {
			t.Fatalf("frame %d: %+v, %v", frame, stats, err)
		}
	}
	if err := r.Finish(); err != nil || len(shown()) != 6 {
		t.Errorf("%d frames were shown: %v", len(shown()), err)
	}
}

// A slow machine only makes the wait end later.
func TestTheWaitLastsUntilTheLastFrameIsShown(t *testing.T) {
	for _, display := range simulatedDisplays {
		t.Run(fmt.Sprintf("%+v", display), func(t *testing.T) {
			shown := display.install(t)
			r, _ := openWindowed(t, 24, renderer.VSync)
			var scene renderer.Scene
			for frame := range 6 {
				mustDraw(t, r, &scene)
				r.AwaitFrame()
				ended := monotonicTime()
				if early := shown()[frame] - ended; frame > 0 && early > 0 {
					t.Errorf("the wait for frame %d ended %v before it was shown", frame, early)
				}
			}
			if images := len(r.screen.swapchain.Images); images != display.images {
				t.Errorf("the swapchain has %d images", images)
			}
		})
	}
}

// inputTimer notes when the input was read for each frame that is drawn.
type inputTimer struct {
	*Renderer
	polled time.Duration
	inputs []time.Duration
	drawn  func()
}

func (i *inputTimer) Draw(scene *renderer.Scene) (renderer.Stats, error) {
	i.inputs = append(i.inputs, i.polled)
	i.drawn()
	return i.Renderer.Draw(scene)
}

type timedWindow struct {
	host.Window
	timer *inputTimer
}

func (w timedWindow) Poll(timeout time.Duration) {
	w.Window.Poll(timeout)
	w.timer.polled = monotonicTime()
}

// BenchmarkInputToDisplay plays in the real main loop, in a window so small that the device is fast.
func BenchmarkInputToDisplay(b *testing.B) {
	const warmUp = 60
	for _, display := range simulatedDisplays {
		b.Run(fmt.Sprintf("images=%d/wait=%d", display.images, display.presentWait), func(b *testing.B) {
			shown := display.install(b)
			r, window := openWindowed(b, 24, renderer.VSync)
			ctx, stop := context.WithCancel(b.Context())
			defer stop()
			timer := &inputTimer{Renderer: r, drawn: func() {}}
			h := startPlaying(b, builtin.FS(), timer, "map arena")
			timer.inputs, timer.drawn = nil, func() {
				if len(timer.inputs) == warmUp+b.N {
					stop()
				}
			}
			if err := h.Play(ctx, timedWindow{window, timer}); err != nil || r.Finish() != nil {
				b.Fatal(err)
			}
			times := shown()
			times = times[len(times)-b.N:]
			b.ReportMetric(float64(b.N-1)/(times[b.N-1]-times[0]).Seconds(), "fps")
			for i, input := range timer.inputs[warmUp:] {
				times[i] -= input
			}
			slices.Sort(times)
			b.ReportMetric(times[b.N/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[b.N*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
