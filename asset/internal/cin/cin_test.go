package cin

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

// play returns a file's pictures as RGBA and its sound as 16-bit samples.
func play(file []byte) (video, sound []byte, err error) {
	d, err := Open(bytes.NewReader(file))
	for err == nil {
		err = d.Next()
		if err == nil {
			video = append(video, d.Picture.Expand(d.Picture.Palette).Pix...)
			sound = append(sound, sample.Fields(d.Samples)...)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return video, sound, err
}

func TestRoundTrip(t *testing.T) {
	film := sample.NewFilm(32, 24, 16, 11025, 2, 2)
	var wantVideo, wantSound, palette []byte
	for _, frame := range film.Frames {
		if frame.Palette != nil {
			palette = frame.Palette
		}
		for _, index := range frame.Pix {
			wantVideo = append(append(wantVideo, palette[3*int(index):][:3]...), 255)
		}
		wantSound = append(wantSound, frame.Sound...)
	}
	whole := film.CIN()
	for name, file := range map[string][]byte{"whole": whole, "with no end mark": whole[:len(whole)-4]} {
		if video, sound, err := play(file); err != nil || !bytes.Equal(video, wantVideo) || !bytes.Equal(sound, wantSound) {
			t.Errorf("%s: pictures or sound differ (%v)", name, err)
		}
	}
}

func TestAgreesWithFFmpeg(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	for _, film := range []sample.Film{sample.NewFilm(64, 48, 15, 11025, 1, 1), sample.NewFilm(32, 24, 15, 22050, 2, 2)} {
		dir, file := t.TempDir(), film.CIN()
		if err := os.WriteFile(filepath.Join(dir, "film.cin"), file, 0o600); err != nil {
			t.Fatal(err)
		}
		ffmpeg := exec.Command("ffmpeg", strings.Fields("-v error -f idcin -i film.cin -f rawvideo -pix_fmt rgba video -f s16le sound")...)
		ffmpeg.Dir = dir
		if output, err := ffmpeg.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		video, sound, err := play(file)
		if err != nil {
			t.Fatal(err)
		}
		for name, ours := range map[string][]byte{"video": video, "sound": sound} {
			if theirs, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(ours, theirs) {
				t.Errorf("%s at %d Hz: our %d bytes differ from FFmpeg's %d (%v)", name, film.Rate, len(ours), len(theirs), err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	const firstFrame = headerSize + 256*256
	file := sample.NewFilm(8, 8, 2, 0, 0, 0).CIN()
	for words, file := range map[string][]byte{
		"header":                         file[:1000],
		"limit":                          sample.Patch(file, 0, 1<<20),
		"unknown command 7":              sample.Patch(file, firstFrame, 7),
		"cannot be a picture":            sample.Patch(file, firstFrame+772, 1<<30),
		"ends early":                     sample.Patch(file, firstFrame+772, 5),
		"frame 1: the file is cut short": file[:len(file)-6],
	} {
		_, _, err := play(file)
		sample.WantError(t, err, words)
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	d, err := Open(bytes.NewReader(sample.NewFilm(8, 8, 30, 22050, 2, 1).CIN()))
	if err != nil {
		t.Fatal(err)
	}
	if allocations := allocs.Count(25, func() { err = errors.Join(err, d.Next()) }); allocations > 0 || err != nil {
		t.Errorf("%v allocations in 25 frames, %v", allocations, err)
	}
}

func FuzzDecode(f *testing.F) {
	// Only the header and the frames are fuzzed, since the counts are so long.
	file := sample.NewFilm(4, 4, 3, 1400, 1, 2).CIN()
	counts := file[headerSize:][:256*256]
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		split := min(len(data), headerSize)
		video, _, _ := play(slices.Concat(data[:split], counts, data[split:]))
		if len(video) > 0 && len(video)%(4*field.Int32(data, 0)*field.Int32(data, 4)) != 0 {
			t.Fatalf("%d bytes are not whole pictures", len(video))
		}
	}, slices.Concat(file[:headerSize], file[headerSize+len(counts):]))
}
