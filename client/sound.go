package client

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"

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
}

// playMusic changes to a CD track's number, or a file's name. Most installs have no
// music, so a track that is absent is silence and no warning.
func (c *Client) playMusic(track string) {
	if track == c.jukebox.track {
		return
	}
	c.mixer.SetMusic(nil)
	if c.jukebox.music != nil {
		_ = c.jukebox.music.Close() // it was only read
	}
	c.jukebox = jukebox{track: track}
	for _, name := range trackFiles(track) {
		music, err := asset.OpenMusic(c.store.Library().Files(), name)
		if err == nil {
			c.jukebox.music = music
			c.mixer.SetMusic(repeating{music})
			return
		}
		if !errors.Is(err, fs.ErrNotExist) {
			c.warn(err.Error())
		}
	}
}

func trackFiles(track string) []string {
	switch number, err := strconv.Atoi(track); {
	case track == "" || err == nil && number <= 0:
		return nil
	case err == nil:
		return []string{fmt.Sprintf("music/track%02d.ogg", number), fmt.Sprintf("music/%02d.ogg", number)}
	}
	return []string{inFolder("music/", track, ".ogg")}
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
