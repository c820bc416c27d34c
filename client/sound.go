package client

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/exact"
)

// Mix fills dst with the next samples, left and right in turn, at [SampleRate]. It is
// the one method that another goroutine may call.
func (c *Client) Mix(dst []float32) { c.audio.mixer.Mix(dst) }

// audio plays the sounds and the music.
type audio struct {
	vars    *variables
	level   *levelLoader // has the files
	mixer   mixer.Mixer
	playing musicTrack
}

type musicTrack struct {
	name  string
	music *asset.Music
	err   error // why it does not play
}

var errNoTrack = errors.New("music/ has no such track")

// listen moves the listener to the camera.
func (a *audio) listen(level *replica.Replica, view renderer.View, ready, focused, frozen bool) {
	v := a.vars
	listener := mixer.Listener{Underwater: v.muffle.Bool()}
	if focused || !v.muteUnfocused.Bool() {
		listener.Volume, listener.Music = v.volume.Float(), v.musicVolume.Float()
	}
	if !ready || !level.Ready() {
		listener.Underwater = false
		a.mixer.Update(listener, nil, nil)
		return
	}
	listener.Origin = view.Origin
	_, listener.Right, _ = exact.AngleVectors(view.Angles)
	level.Listen(listener, frozen)
}

// playSound plays a sound that comes from no place in the level.
func (a *audio) playSound(name string) {
	a.mixer.Play(mixer.Cue{Sound: a.level.store.Sound(name), Volume: 1})
}

// playMusic changes to a level's track. Most installs have no music, so one that is absent
// is silence and no warning.
func (a *audio) playMusic(track string) {
	if err := a.changeTrack(track); err != nil && !errors.Is(err, errNoTrack) {
		a.level.warn(err.Error())
	}
}

// changeTrack takes a CD track's number, or a file's name.
func (a *audio) changeTrack(track string) error {
	if track == a.playing.name {
		return a.playing.err
	}
	a.mixer.SetMusic(nil)
	if a.playing.music != nil {
		_ = a.playing.music.Close() // it was only read
	}
	a.playing = musicTrack{name: track}
	stems := []string{"music/" + strings.TrimPrefix(strings.ToLower(track), "music/")}
	switch number, err := strconv.Atoi(track); {
	case track == "" || err == nil && number <= 0:
		return nil
	case err == nil:
		stems = []string{fmt.Sprintf("music/track%02d", number), fmt.Sprintf("music/%02d", number)}
	}
	a.playing.music, a.playing.err = openTrack(a.level.store.Library().Files(), stems)
	if a.playing.err == nil {
		a.mixer.SetMusic(repeating{a.playing.music})
	}
	return a.playing.err
}

// musicExtensions ends in formats that do not play, so that the error can name the file.
var musicExtensions = []string{".ogg", ".wav", "", ".mp3", ".flac", ".opus", ".m4a", ".aac", ".wma", ".aiff", ".mid"}

func openTrack(files fs.FS, stems []string) (*asset.Music, error) {
	var broken error
	for _, extension := range musicExtensions {
		for _, stem := range stems {
			music, err := asset.OpenMusic(files, stem+extension)
			if err == nil {
				return music, nil
			}
			if broken == nil && !errors.Is(err, fs.ErrNotExist) {
				broken = err
			}
		}
	}
	return nil, cmp.Or(broken, errNoTrack)
}

// repeating is a track that starts again when it ends.
type repeating struct{ music *asset.Music }

func (r repeating) Rate() int     { return r.music.Rate }
func (r repeating) Channels() int { return r.music.Channels }

func (r repeating) Read(samples []float32) (int, error) {
	n, err := r.music.Read(samples)
	if n == 0 && errors.Is(err, io.EOF) && r.music.Rewind() == nil {
		return r.music.Read(samples)
	}
	return n, err
}
