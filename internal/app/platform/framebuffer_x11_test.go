//go:build cgo && !headless && linux && !wayland

package platform

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/q2vk/q2vk/event"
)

// virtualScreen is an Xvfb of the test's own, with a window that covers it.
type virtualScreen struct {
	*Window
	file string // the server's own pixels, as an XWD picture
}

func openVirtualScreen(t testing.TB, size image.Point, depth int, options ...string) virtualScreen {
	runtime.LockOSThread()
	folder := t.TempDir()
	options = append(options, "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx%d", size.X, size.Y, depth), "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", folder)
	server := exec.Command("Xvfb", options...)
	announced, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Skipf("%v; scripts/test installs it", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	var display int
	if _, err := fmt.Fscanln(announced, &display); err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	t.Setenv("DISPLAY", fmt.Sprint(":", display))
	window, err := OpenWindow("test", size, false, new(event.Queue))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = window.Close() })
	return virtualScreen{window, filepath.Join(folder, "Xvfb_screen0")}
}

// draw shows noise, and returns a copy of it.
func (s virtualScreen) draw(t *testing.T, size image.Point, random *rand.Rand) []uint32 {
	t.Helper()
	pixels, err := s.Pixels(size)
	if err != nil || len(pixels) != size.X*size.Y {
		t.Fatalf("%d pixels for %v: %v", len(pixels), size, err)
	}
	drawn := make([]uint32, len(pixels))
	for i := range drawn {
		drawn[i] = random.Uint32()
	}
	copy(pixels, drawn)
	if err := s.Show(); err != nil {
		t.Fatal(err)
	}
	return drawn
}

// expect compares the screen's corner with a picture, to within the display's precision.
func (s virtualScreen) expect(t *testing.T, size image.Point, want []uint32) {
	t.Helper()
	dump, err := os.ReadFile(s.file)
	if err != nil {
		t.Fatal(err)
	}
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	const headerSize, bitsPerPixel, bytesPerLine, redMask, colors, bytesPerColor = 0, 11, 12, 14, 19, 12
	screen := append(dump[field(headerSize)+bytesPerColor*field(colors):], 0, 0)
	for i, pixel := range want {
		got := binary.LittleEndian.Uint32(screen[i/size.X*field(bytesPerLine)+i%size.X*field(bitsPerPixel)/8:])
		for channel := range 3 {
			mask := uint32(field(redMask + channel))
			shift := bits.TrailingZeros32(mask)
			off := float64(got&mask>>shift) - float64(byte(pixel>>(16-8*channel)))/255*float64(mask>>shift)
			if max(off, -off) > 0.51 {
				t.Fatalf("pixel %d of %v shows %#x for %#x", i, size, got, pixel)
			}
		}
	}
}

// segments lists this process's shared memory, by whether it would go with the process.
func segments(t *testing.T) (removed, lasting int) {
	table, err := os.ReadFile("/proc/sysvipc/shm")
	if err != nil {
		t.Skip(err)
	}
	for line := range strings.Lines(string(table)) {
		const mode, creator, removedMode = 2, 4, "1600"
		switch fields := strings.Fields(line); {
		case fields[creator] != fmt.Sprint(os.Getpid()):
		case fields[mode] == removedMode:
			removed++
		default:
			lasting++
		}
	}
	return removed, lasting
}

func TestPicturesReachTheScreen(t *testing.T) {
	for _, test := range []struct {
		name            string
		depth, segments int
		options         []string
	}{
		{"Shared", 24, 2, nil},
		{"ThroughTheSocket", 24, 0, []string{"-extension", "MIT-SHM"}},
		{"16Bits", 16, 2, nil},
		{"30Bits", 30, 2, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			screen := openVirtualScreen(t, image.Pt(64, 48), test.depth, test.options...)
			random := rand.New(rand.NewPCG(1, 2))
			for _, size := range []image.Point{{64, 48}, {1, 1}, {33, 7}} {
				var last []uint32
				for range 3 + random.IntN(2) {
					last = screen.draw(t, size, random)
				}
				if removed, lasting := segments(t); removed != test.segments || lasting != 0 {
					t.Errorf("%d segments, and %d that a crash would leak", removed, lasting)
				}
				screen.closeFramebuffer() // waits for the server
				screen.expect(t, size, last)
			}
			if removed, _ := segments(t); removed != 0 {
				t.Errorf("%d segments are left", removed)
			}
		})
	}
}

func TestPixelsWaitsUntilTheServerHasCopiedThem(t *testing.T) {
	size := image.Pt(64, 48)
	screen := openVirtualScreen(t, size, 24)
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		want := screen.draw(t, size, random)
		// The other segment is shown too, with the same picture, so that the first comes round again.
		second, _ := screen.Pixels(size)
		copy(second, want)
		_ = screen.Show()
		first, _ := screen.Pixels(size)
		clear(first)
		screen.expect(t, size, want)
	}
}

func TestShowingAllocatesNothing(t *testing.T) {
	size := image.Pt(64, 48)
	screen := openVirtualScreen(t, size, 24)
	if allocations := testing.AllocsPerRun(50, func() { screen.showNext(t, size) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestWhatCannotBeShownIsRefused(t *testing.T) {
	screen := openVirtualScreen(t, image.Pt(64, 48), 8)
	if screen.Show() == nil {
		t.Error("showed a picture before there was one")
	}
	for size, want := range map[image.Point]string{{0, 4}: "each side", {4, -1}: "each side", {maxPictureSide + 1, 4}: "each side", {4, 4}: "too few colours"} {
		if _, err := screen.Pixels(size); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: want %q, and got %v", size, want, err)
		}
	}
}

func (s virtualScreen) showNext(t testing.TB, size image.Point) {
	if _, err := s.Pixels(size); err != nil {
		t.Fatal(err)
	}
	if err := s.Show(); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkShow(b *testing.B) {
	size := image.Pt(1280, 720)
	for name, options := range map[string][]string{"shared": nil, "socket": {"-extension", "MIT-SHM"}} {
		b.Run(name, func(b *testing.B) {
			screen := openVirtualScreen(b, size, 24, options...)
			for b.Loop() {
				screen.showNext(b, size)
			}
		})
	}
}
