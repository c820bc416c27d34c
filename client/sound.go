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
	"github.com/q2vk/q2vk/world/exact"
)

// Mix fills dst with the next samples, left and right in turn, at [SampleRate]. It is
// the one method that another goroutine may call.
func (c *Client) Mix(dst []float32) { c.mixer.Mix(dst) }

// listen moves the ears to the eye.
func (c *Client) listen() {
	v := &c.vars
	ears := mixer.Listener{Underwater: v.muffle.Bool()}
	if c.focused || !v.muteUnfocused.Bool() {
		ears.Volume, ears.Music = clamp(v.volume.Float(), 0, 1), clamp(v.musicVolume.Float(), 0, 1)
	}
	view, ready := c.view()
	if !ready || !c.stage.Ready() {
		ears.Underwater = false
		c.mixer.Update(ears, nil, nil)
		return
	}
	ears.Origin = view.Origin
	_, ears.Right, _ = exact.AngleVectors(view.Angles)
	c.stage.Listen(ears, c.frozen())
}

// playSound plays a sound that comes from no place in the level.
func (c *Client) playSound(name string) {
	c.mixer.Play(mixer.Cue{Sound: c.store.Sound(name), Volume: 1})
}

type jukebox struct {
	track string
	music *asset.Music
	err   error // why it does not play
}

var errNoTrack = errors.New("music/ has no such track")

// playMusic changes to a level's track. Most installs have no music, so one that is absent
// is silence and no warning.
func (c *Client) playMusic(track string) {
	if err := c.changeTrack(track); err != nil && !errors.Is(err, errNoTrack) {
		c.warn(err.Error())
	}
}

// changeTrack takes a CD track's number, or a file's name.
func (c *Client) changeTrack(track string) error {
	if track == c.jukebox.track {
		return c.jukebox.err
	}
	c.mixer.SetMusic(nil)
	if c.jukebox.music != nil {
		_ = c.jukebox.music.Close() // it was only read
	}
	c.jukebox = jukebox{track: track}
	stems := []string{"music/" + strings.TrimPrefix(strings.ToLower(track), "music/")}
	switch number, err := strconv.Atoi(track); {
	case track == "" || err == nil && number <= 0:
		return nil
	case err == nil:
		stems = []string{fmt.Sprintf("music/track%02d", number), fmt.Sprintf("music/%02d", number)}
	}
	c.jukebox.music, c.jukebox.err = openTrack(c.store.Library().Files(), stems)
	if c.jukebox.err == nil {
		c.mixer.SetMusic(repeating{c.jukebox.music})
	}
	return c.jukebox.err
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
