package client

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/renderer"
)

// A cinematic is what a server shows between levels: a still picture, which stays
// until a key is pressed, or a cinematic. One that is missing is passed over.
type cinematic struct {
	*Client
	shown renderer.Movie
	age   time.Duration
	over  bool

	movie  *asset.Movie
	frames int // of the movie, decoded so far
	sound  *mixer.Pipe
}

// leastShown keeps the key that ended a level from also skipping what follows it.
const leastShown = time.Second

func (c *Client) startCinematic(name string) *cinematic {
	i := &cinematic{Client: c}
	c.audio.playMusic("")
	if !strings.EqualFold(path.Ext(name), ".pcx") {
		i.openMovie("video/" + name)
	} else if picture := c.level.store.Picture("/pics/" + name); picture != nil {
		c.movieSerial++
		i.shown = renderer.Movie{Image: picture.Image, Serial: c.movieSerial}
	} else {
		i.end()
	}
	return i
}

func (i *cinematic) openMovie(name string) {
	movie, err := asset.OpenMovie(i.level.store.Library().Files(), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		i.warnings.warn("missing cinematic " + name)
		i.end()
	case err != nil:
		i.warnings.warn(err.Error())
		i.end()
	default:
		i.movie, i.sound = movie, mixer.NewPipe(movie.Rate, movie.Channels)
		i.audio.mixer.SetSoundtrack(i.sound)
	}
}

func (i *cinematic) advance(elapsed time.Duration) {
	if i.movie != nil && i.input.topLayer() != nil {
		return
	}
	i.age += min(elapsed, time.Second/4)
	for i.movie != nil && time.Duration(i.frames)*time.Second <= i.age*asset.MovieFrameRate {
		if err := i.movie.Next(); err != nil {
			if !errors.Is(err, io.EOF) {
				i.warnings.warn(err.Error())
			}
			i.end()
			return
		}
		i.frames++
		i.movieSerial++
		i.shown = renderer.Movie{Image: i.movie.Image, Serial: i.movieSerial}
		i.sound.Feed(i.movie.Samples)
	}
}

func (i *cinematic) close() {
	if i.movie != nil {
		i.audio.mixer.SetSoundtrack(nil)
		_ = i.movie.Close() // it was only read
		i.movie = nil
	}
}

func (i *cinematic) end() {
	i.close()
	if !i.over {
		i.over = true
		i.link.EndCinematic()
	}
}

// press skips the cinematic. After the last picture of a game, it leads to the menu.
func (i *cinematic) press(key event.Key) bool {
	switch {
	case i.over && key == event.KeyEscape:
		i.input.menu.Open()
	case i.age >= leastShown || key == event.KeyEscape:
		i.end()
	}
	return true
}

func (i *cinematic) draw(scene *renderer.Scene) { scene.Movie = i.shown }
