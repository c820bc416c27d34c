package client_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
)

func TestMusicPlaysWAVAndNamesOtherFormats(t *testing.T) {
	const header = "RIFF\x88\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x64\x00\x00\x00"
	wav := &fstest.MapFile{Data: append([]byte(header), bytes.Repeat([]byte{0xc0}, 100)...)}
	s := newTestClient(t, asset.Stack(fstest.MapFS{
		"music/track05.wav": wav, "music/06.mp3": {Data: []byte("ID3\x04")}, "music/06.WAV": wav, "music/album/theme.wav": wav,
		"music/Track07.flac": {Data: []byte("fLaC")}, "music/song.mp3": {Data: []byte("ID3\x04")},
	}, builtIn()))
	samples := make([]float32, client.SampleRate/5) // longer than the track, which must repeat
	for _, track := range []string{"5", "6", "album/theme", "music/album/theme.wav", "0"} {
		s.exec("music " + track)
		s.frame(time.Millisecond)
		s.Mix(samples)
		if heard := slices.Min(samples[len(samples)/2:]) > 0; heard != (track != "0") {
			t.Errorf("music %s ends in %v", track, samples[len(samples)-1])
		}
	}
	for track, want := range map[string]string{"7": "music/track07.flac", "song": "music/song.mp3", "song.mp3": "WAV or Ogg", "8": "no such track"} {
		for range 2 {
			if err := s.console.Execute("music " + track); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("music %s: got %v, want %q", track, err, want)
			}
		}
	}
}
