package replica

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/renderer"
)

// fallbackModel is drawn for any monster whose own model is missing, so that nothing
// unseen attacks the player. It has a player's size and frames.
const fallbackModel = "models/monsters/standin/tris.md2"

func isMonster(name string) bool {
	return strings.HasPrefix(name, "models/monsters/") && strings.HasSuffix(name, "/tris.md2")
}

// poseFallback fits the fallback model to the monster's box, and guesses its pose.
func (s *Replica) poseFallback(e *renderer.Entity, a *lerpEntity) {
	const (
		feet, height     = -24, 56
		standing, stands = 0, 40
		running, runs    = 40, 6
		lying            = 183
	)
	e.SkinIndex = 0
	if a.Solid == 0 {
		e.Frame, e.OldFrame, e.Back = lying, lying, 0
		return
	}
	box := a.Solid.Box()
	e.Scale = max(box.Maxs[2]-box.Mins[2], 8) / height
	e.Origin[2] += box.Mins[2] - feet*e.Scale

	first, count := time.Duration(standing), time.Duration(stands)
	if a.from.origin != a.Origin && s.now <= a.moving.end {
		first, count = running, runs
	}
	step := max(s.now, 0) / animationTick
	e.OldFrame, e.Frame = int32(first+step%count), int32(first+(step+1)%count)
	e.Back = 1 - float32(s.now-step*animationTick)/float32(animationTick)
}
