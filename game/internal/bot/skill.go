package bot

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
)

// talent is what a skill level means.
type talent struct {
	reaction    time.Duration // from noticing an enemy to turning on it
	lag         time.Duration // between looks at where it has got to
	turnSpeed   float32       // degrees a second, at most
	wobble      float32       // degrees of error in a settled aim
	lead        float32       // the share of a target's motion that it allows for
	dodging     float32       // the chance that it minds a missile that it sees
	viewCos     float32       // the cosine of half its field of view
	rocketJumps bool
}

var talents = [...]talent{
	entity.Easy:      {reaction: 650 * time.Millisecond, lag: 200 * time.Millisecond, turnSpeed: 240, wobble: 6, lead: 0.3, dodging: 0.1, viewCos: 0.64},
	entity.Medium:    {reaction: 420 * time.Millisecond, lag: 150 * time.Millisecond, turnSpeed: 420, wobble: 3.5, lead: 0.65, dodging: 0.4, viewCos: 0.5, rocketJumps: true},
	entity.Hard:      {reaction: 280 * time.Millisecond, lag: 100 * time.Millisecond, turnSpeed: 640, wobble: 1.8, lead: 0.9, dodging: 0.75, viewCos: 0.42, rocketJumps: true},
	entity.Nightmare: {reaction: 180 * time.Millisecond, lag: 50 * time.Millisecond, turnSpeed: 900, wobble: 0.7, lead: 1, dodging: 1, viewCos: 0.34, rocketJumps: true},
}
