package client

import (
	"path"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/renderer"
)

// An interlude is what a server shows between levels: a still picture or a cinematic.
type interlude struct {
	*Client
	movie renderer.Movie
	age   time.Duration
	over  bool
}

// leastShown keeps the key that ended a level from also skipping what follows it.
const leastShown = time.Second

func (c *Client) startInterlude(name string) *interlude {
	i := &interlude{Client: c}
	c.playMusic("")
	if strings.EqualFold(path.Ext(name), ".pcx") {
		if picture := c.store.Picture("/pics/" + name); picture != nil {
			c.movieSerial++
			i.movie = renderer.Movie{Image: picture.Image, Serial: c.movieSerial}
		}
	}
	if i.movie.Image == nil {
		i.end()
	}
	return i
}

func (i *interlude) end() {
	if !i.over {
		i.over = true
		i.link.EndInterlude()
	}
}

func (i *interlude) advance(elapsed time.Duration) { i.age += elapsed }

// press skips the interlude. One that the server has nothing after leads to the menu.
func (i *interlude) press(key event.Key) bool {
	switch {
	case i.over && key == event.KeyEscape:
		i.openMenu()
	case i.age >= leastShown || key == event.KeyEscape:
		i.end()
	}
	return true
}

func (i *interlude) draw(scene *renderer.Scene) { scene.Movie = i.movie }
