package target

import (
	"cmp"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/protocol"
)

// exit ends the level.
type exit struct{ Map string }

func (*exit) Kind() string { return "exit" }

func spawnExit(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	destination := strings.TrimSpace(keys.Text("map"))
	if destination == "" {
		keys.Reject("it has no map")
		return
	}
	entity.Attach[exit](w, e).Map = destination
}

// FirstExit returns where the level's first exit leads, or "".
func FirstExit(w *entity.World) string {
	for e := range w.All() {
		if x, ok := e.Behaviour.(*exit); ok {
			return x.Map
		}
	}
	return ""
}

func (x *exit) Use(w *entity.World, _ *entity.Entity, signal entity.Signal) {
	switch leaver := signal.Activator; {
	case w.Exit.Target != "" || w.GameOver():
	case !w.GuardedExits:
		w.Exit.Target = x.Map
	case w.Options.Has(entity.AllowExit):
		w.Exit.Target = x.Map
		if player.Of(leaver) != nil {
			w.Broadcast(protocol.PrintHigh, player.Of(leaver).Profile.Name+" has taken the exit.\n")
		}
	}
}

// achievement is a secret or a goal, which the help computer counts.
type achievement struct {
	Targets entity.Targets
	Sound   string
	Goal    bool
}

func (*achievement) Kind() string { return "achievement" }

func spawnSecret(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	w.Secrets.Total++
	newAchievement(w, e, keys)
}

func spawnGoal(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	w.Goals.Total++
	newAchievement(w, e, keys).Goal = true
}

func newAchievement(w *entity.World, e *entity.Entity, keys *entity.Keys) *achievement {
	a := entity.Attach[achievement](w, e)
	a.Targets, a.Sound = keys.Targets(), cmp.Or(keys.Word("noise"), "misc/secret.wav")
	a.Targets.Sound = a.Sound
	w.Sound(a.Sound)
	return a
}

func (a *achievement) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	w.Play(e, protocol.ChannelVoice, a.Sound)
	if a.Goal {
		w.Goals.Done++
	} else {
		w.Secrets.Done++
	}
	if a.Goal && w.Goals.Done == w.Goals.Total {
		w.SetConfig(protocol.ConfigMusic, "0")
	}
	a.Targets.Fire(w, e, signal.Activator)
	w.Remove(e)
}

// help changes one of the help computer's two objectives.
type help struct {
	Text    string
	Primary bool
}

func (*help) Kind() string { return "help" }

func spawnHelp(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Text("message") == "" {
		keys.Reject("it has no message")
		return
	}
	*entity.Attach[help](w, e) = help{keys.Text("message"), keys.Flags.Has(1)}
}

func (h *help) Use(w *entity.World, _ *entity.Entity, _ entity.Signal) {
	objective := &w.Unit.Help[1]
	if h.Primary {
		objective = &w.Unit.Help[0]
	}
	if *objective != h.Text {
		*objective = h.Text
		w.Unit.HelpChanges++
	}
}

// crossTrigger tells the unit's other levels that something has happened here.
type crossTrigger struct{ Triggers uint8 }

func (*crossTrigger) Kind() string { return "cross-level trigger" }

func spawnCrossTrigger(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[crossTrigger](w, e).Triggers = uint8(keys.Flags)
}

func (c *crossTrigger) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	w.Unit.Triggers |= c.Triggers
	w.Remove(e)
}

// crossTarget fires soon after players enter the level, once all its triggers are set.
type crossTarget struct {
	Targets  entity.Targets
	Triggers uint8
}

func (*crossTarget) Kind() string { return "cross-level target" }

func spawnCrossTarget(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	c := entity.Attach[crossTarget](w, e)
	c.Targets, c.Triggers = keys.Targets(), uint8(keys.Flags)
	c.Targets.Delay = cmp.Or(c.Targets.Delay, time.Second)
	c.Reenter(w, e)
}

func (c *crossTarget) Reenter(w *entity.World, e *entity.Entity) { w.After(e, c.Targets.Delay) }

func (c *crossTarget) Think(w *entity.World, e *entity.Entity) {
	if w.Unit.Triggers&c.Triggers == c.Triggers {
		c.Targets.Fire(w, e, e)
		w.Remove(e)
	}
}
