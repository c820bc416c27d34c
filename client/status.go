package client

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// State is what a client is doing.
type State uint8

// The states.
const (
	Idle     State = iota
	Joining        // connecting to a server, or loading its level
	Playing        // in a server's level, or shown its cinematic or picture
	Watching       // a demo
	Finished       // a demo has reached its end, and stands on its last frame
	Flying         // through a level, with no server
)

func (s State) String() string {
	return [...]string{"idle", "joining", "playing", "watching", "finished", "flying", "unknown"}[min(s, Flying+1)]
}

// Status is a client's situation at one moment.
type Status struct {
	State State
	// Still says that nothing moves, as in a pause, so frames may be drawn seldom.
	Still bool
	// Downloading says that files are coming. By UDP each piece waits for an answer to the
	// last, so events should be handled more often than frames are drawn.
	Downloading bool
	// Level is the level's name, or "" while none is shown.
	Level string
	// View is the camera, and Origin the player's own origin below it.
	View   renderer.View
	Origin mgl32.Vec3
	// Misses counts the snapshots of this level that differed from the prediction.
	Misses int
	// Err is why the client is Idle, if something went wrong.
	Err error
}

// Status returns the client's situation. It allocates nothing.
func (c *Client) Status() Status {
	status := Status{Err: c.problem, Still: c.frozen() && !c.input.dropDown.Sliding() && !c.input.menu.Moving()}
	view, ready := c.view()
	if ready {
		status.View, status.Level, status.Origin = view, c.level.current.Level.Name, view.Origin
	}
	switch s := c.session.(type) {
	case *live:
		status.State, status.Misses, status.Origin = Joining, s.predictor.Misses(), s.origin
		status.Downloading = c.link.Downloading()
		if ready || s.cinematic != nil {
			status.State = Playing
		}
	case *playback:
		status.State, status.Origin = Watching, c.replica.View().Origin
		status.Still = status.Still && !c.WantsMouse() // the free camera flies through a pause
		if s.ended {
			status.State = Finished
		}
	case *flight:
		status.State = Flying
	}
	return status
}

// frozen reports whether the level's time stands still, or there is no level.
func (c *Client) frozen() bool { return c.session == nil || c.session.paused() }
