package target

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

// firstSwitchedStyle is the first light style that the map compiler gives to named lights.
const firstSwitchedStyle = 32

// levels are the brightnesses of a light style, from dark to double.
const levels = "abcdefghijklmnopqrstuvwxyz"

// light switches one style of the level's baked light.
type light struct {
	Style uint8
	Off   bool
}

func (*light) Kind() string { return "light" }

func spawnLight(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if e.Name == "" {
		w.Remove(e)
		return
	}
	if style := keys.Int("style", 0); style >= firstSwitchedStyle && style < protocol.MaxLightStyles {
		l := entity.Attach[light](w, e)
		l.Style, l.Off = uint8(style), keys.Flags.Has(1)
		l.show(w)
	}
}

func (l *light) Use(w *entity.World, _ *entity.Entity, _ entity.Signal) {
	l.Off = !l.Off
	l.show(w)
}

func (l *light) show(w *entity.World) {
	pattern := "m"
	if l.Off {
		pattern = "a"
	}
	w.SetConfig(protocol.LightConfig(int(l.Style)), pattern)
}

// lightRamp fades lights from one brightness to another.
type lightRamp struct {
	Lights        string
	From, To      uint8 // indices into levels
	Length, Since time.Duration
	Toggle        bool // it goes back the next time
}

func (*lightRamp) Kind() string { return "light ramp" }

func spawnLightRamp(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	ramp, lights := keys.Word("message"), keys.Reference("target")
	if len(ramp) != 2 || ramp[0]-'a' > 'z'-'a' || ramp[1]-'a' > 'z'-'a' || lights == "" {
		keys.Reject("it needs a target, and two letters for a message")
		return
	}
	*entity.Attach[lightRamp](w, e) = lightRamp{
		Lights: lights, From: ramp[0] - 'a', To: ramp[1] - 'a', Length: keys.Duration("speed", 0), Toggle: keys.Flags.Has(1),
	}
}

func (r *lightRamp) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	r.Since = w.Now
	r.Think(w, e)
}

func (r *lightRamp) Think(w *entity.World, e *entity.Entity) {
	level := int(r.To)
	if passed := w.Now - r.Since; passed < r.Length {
		level = int(r.From) + int(time.Duration(level-int(r.From))*passed/r.Length)
		w.After(e, entity.Frame)
	} else if r.Toggle {
		r.From, r.To = r.To, r.From
	}
	level = min(max(level, 0), len(levels)-1)
	for target := range w.Named(r.Lights) {
		if l, ok := target.Behaviour.(*light); ok {
			w.SetConfig(protocol.LightConfig(int(l.Style)), levels[level:level+1])
		} else {
			w.Warnf(e, "its target %s is not a switchable light", target.Class)
		}
	}
}
