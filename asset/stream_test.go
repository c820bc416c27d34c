package asset_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestMusicStreamsFromAZipAndRewinds(t *testing.T) {
	tone, err := os.ReadFile("internal/ogg/testdata/tone.ogg")
	if err != nil {
		t.Fatal(err)
	}
	files, err := asset.OpenZip("music.pkz", sample.Zip(zip.Deflate, "music/02.ogg", string(tone)))
	if err != nil {
		t.Fatal(err)
	}
	whole, err := asset.NewLibrary(files, asset.Options{}).Sound("music/02.wav")
	if err != nil {
		t.Fatal(err)
	}
	music, err := asset.OpenMusic(files, "music/02.ogg")
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []int{2, 333, 100000} {
		var got []int16
		buffer := make([]float32, size)
		for err = nil; err == nil; {
			var n int
			n, err = music.Read(buffer)
			for _, v := range buffer[:n] {
				got = append(got, int16(v*32767))
			}
		}
		if !errors.Is(err, io.EOF) || !slices.Equal(got, whole.Samples) {
			t.Errorf("in reads of %d: %d samples, want %d; %v", size, len(got), len(whole.Samples), err)
		}
		if err := music.Rewind(); err != nil {
			t.Fatal(err)
		}
	}
	if err := music.Close(); err != nil {
		t.Error(err)
	}
}

func TestMovie(t *testing.T) {
	film := sample.NewFilm(8, 4, 2, 1400, 1, 2)
	file := film.CIN()
	movie, err := asset.OpenMovie(fstest.MapFS{"cut.cin": {Data: file[:len(file)-9]}}, "cut.cin")
	if err != nil {
		t.Fatal(err)
	}
	if err := movie.Next(); err != nil || len(movie.Samples) != movie.Channels*movie.Rate/asset.MovieFrameRate {
		t.Fatalf("%d samples, %v", len(movie.Samples), err)
	}
	if first := film.Frames[0]; !bytes.Equal(movie.Image.Pix[:3], first.Palette[3*int(first.Pix[0]):][:3]) {
		t.Errorf("the first pixel is %v", movie.Image.Pix[:4])
	}
	sample.WantError(t, movie.Next(), "cut.cin: frame 1: the file is cut short")
	if err := movie.Close(); err != nil {
		t.Error(err)
	}
}
