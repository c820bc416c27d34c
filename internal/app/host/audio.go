package host

import (
	"fmt"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// The limits of s_buffer, in milliseconds.
const shortestBuffer, longestBuffer = 10, 500

// Audio is what the user asks of the audio device. Any change calls for opening it again.
type Audio struct {
	Buffer   time.Duration
	restarts int
}

type audioVars struct {
	buffer   *console.Var
	restarts int
}

func (a *audioVars) declare(c *console.Console) {
	a.buffer = c.Var(cvar.SoundBuffer, "40", console.Archive,
		fmt.Sprintf("The milliseconds of sound that are mixed ahead, from %d to %d. Raise it if sound crackles.", shortestBuffer, longestBuffer))
	c.Command("snd_restart", "Open the audio device again.", func([]string) error {
		a.restarts++
		return nil
	})
}

// Audio is the audio device that the variables ask for.
func (h *Host) Audio() Audio {
	asked := h.audio.buffer.Int()
	ms := min(max(asked, shortestBuffer), longestBuffer)
	if ms != asked {
		h.warn(fmt.Sprintf("s_buffer is in milliseconds, from %d to %d: using %d", shortestBuffer, longestBuffer, ms))
		h.audio.buffer.SetInt(ms)
	}
	return Audio{time.Duration(ms) * time.Millisecond, h.audio.restarts}
}
