//go:build cgo && !headless

package platform

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const testRate = 44100

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits until something is so. Only a test that fails uses up its patience.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// hum is a speaker that plays half of full scale, on the device that an ALSA config defines.
type hum struct {
	*Speaker
	warnings      chan string
	mixed, period atomic.Int64 // in frames
}

func startHum(t *testing.T, config string, buffer time.Duration) *hum {
	file := filepath.Join(t.TempDir(), "asound.conf")
	must(t, os.WriteFile(file, []byte(config), 0o666))
	t.Setenv("ALSA_CONFIG_PATH", file)
	h := &hum{warnings: make(chan string, 100)}
	h.Speaker = NewSpeaker(testRate, func(message string) { h.warnings <- message })
	h.Play(func(samples []float32) {
		h.mixed.Add(int64(len(samples) / channels))
		h.period.Store(int64(len(samples) / channels))
		for i := range samples {
			samples[i] = 0.5
		}
	})
	var running sync.WaitGroup
	running.Go(func() { h.Run(t.Context(), buffer) })
	t.Cleanup(running.Wait)
	return h
}

// newPipe returns a named pipe that stays open from writer to writer, and is emptied
// at the end of the test, so that none is left waiting.
func newPipe(t *testing.T) *os.File {
	name := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(name, 0o666))
	pipe, err := os.OpenFile(name, os.O_RDWR, 0)
	must(t, err)
	must(t, pipe.SetReadDeadline(time.Now().Add(90*time.Second)))
	context.AfterFunc(t.Context(), func() { _, _ = io.Copy(io.Discard, pipe) })
	t.Cleanup(func() { _ = pipe.Close() })
	return pipe
}

// listen reads 16-bit stereo, and counts the silent ones among some frames from the first sound on.
func listen(t *testing.T, from io.Reader, frames int) (silent int) {
	t.Helper()
	buffered := bufio.NewReader(from)
	for heard := 0; heard < frames; {
		var frame [channels]int16
		must(t, binary.Read(buffered, binary.LittleEndian, &frame))
		if min(frame[0], frame[1]) > 15000 {
			heard++
		} else if heard > 0 {
			silent++
		}
	}
	return silent
}

// The card takes each period as soon as it is written, so it leaves no time to mix ahead.
func TestNoGapsAtAnyPeriod(t *testing.T) {
	for _, rate := range []int{44100, 48000} {
		for _, period := range []int{256, 441, 940, 1024, 2048} {
			t.Run(fmt.Sprint(period, " at ", rate), func(t *testing.T) {
				pipe := newPipe(t)
				const card = `pcm.default { type plug slave { format S16_LE rate %d pcm { type file file %q slave.pcm.type null } } }`
				h := startHum(t, fmt.Sprintf(card, rate, pipe.Name()), time.Duration(4*period)*time.Second/time.Duration(rate))
				if silent := listen(t, pipe, rate); silent > 0 || len(h.warnings) > 0 {
					t.Errorf("%d silent frames in a second, and %d warnings", silent, len(h.warnings))
				}
				if got := int(h.period.Load()) * rate / testRate; got < period-3 || got > period+3 {
					t.Errorf("the period is %d", got)
				}
			})
		}
	}
}

func TestResamplingKeepsPitchAndSides(t *testing.T) {
	tone := func(frame float64, side int) float32 { return float32(math.Sin(frame * float64(1+side) / 10)) }
	random := rand.New(rand.NewPCG(1, 2))
	for _, rate := range []int{22050, 48000, 192000} {
		mixed, played := 0, 0
		fill := resampled(func(samples []float32) {
			for i := range samples {
				samples[i] = tone(float64(mixed/channels), mixed%channels)
				mixed++
			}
		}, testRate, rate)
		for range 50 {
			samples := make([]float32, random.IntN(2049)*channels)
			fill(samples)
			for _, got := range samples {
				const delay = 3
				frame := float64(played/channels)*testRate/float64(rate) - delay
				if want := tone(frame, played%channels); frame > 1 && math.Abs(float64(got-want)) > 0.001 {
					t.Fatalf("at %d Hz, sample %d is %v, want %v", rate, played, got, want)
				}
				played++
			}
		}
	}
}

func TestRestartChangesTheBuffer(t *testing.T) {
	h := startHum(t, "pcm.default.type null", 40*time.Millisecond)
	eventually(t, "the period is 10 ms", func() bool { return h.period.Load() == 441 })
	h.Restart(time.Second)
	h.Restart(160 * time.Millisecond)
	eventually(t, "the period is 40 ms", func() bool { return h.period.Load() == 4*441 })
	if len(h.warnings) > 0 {
		t.Error(<-h.warnings)
	}
}

func TestSoundsDoNotPileUpWithoutADevice(t *testing.T) {
	h := startHum(t, "", 40*time.Millisecond)
	eventually(t, "two seconds are passed over", func() bool { return h.mixed.Load() >= 2*testRate })
	if len(h.warnings) != 1 || !strings.HasPrefix(<-h.warnings, "no audio device") {
		t.Error("want one warning")
	}
}

func TestSoundReturnsWithTheSoundServer(t *testing.T) {
	if _, err := exec.LookPath("pulseaudio"); err != nil {
		t.Skip("pulseaudio is not installed; scripts/test installs it")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	socket := filepath.Join(home, "socket")
	h := startHum(t, fmt.Sprintf(`pcm.default { type pulse server "unix:%s" }`, socket), 40*time.Millisecond)
	for range 2 {
		eventually(t, "there is a warning", func() bool { return len(h.warnings) > 0 })
		t.Log(<-h.warnings)
		pipe := newPipe(t)
		server := exec.CommandContext(t.Context(), "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
			"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket,
			"-L", "module-pipe-sink format=s16le rate=44100 channels=2 use_system_clock_for_timing=1 file="+pipe.Name())
		server.Env = []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "DBUS_SESSION_BUS_ADDRESS=disabled:"}
		must(t, server.Start())
		listen(t, pipe, 2*testRate)
		must(t, server.Process.Kill())
		_ = server.Wait() // it was killed
	}
}
