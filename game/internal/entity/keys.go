package entity

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Keys reads one entity of a map. A value that makes no sense is a warning, and
// counts as absent. As in Quake 2, so does zero where there is a default.
type Keys struct {
	Flags SpawnFlags // without those that choose skill and mode

	w     *World
	e     *Entity
	pairs world.Entity
	names map[string]bool // every targetname in the map; nil skips the check
}

// SpawnFlags are the boxes that a mapper ticked. Each classname gives them its own meanings.
type SpawnFlags uint32

// Has reports whether any of the given flags is set.
func (f SpawnFlags) Has(flags SpawnFlags) bool { return f&flags != 0 }

// maxNumber keeps times, and products of a few numbers, from overflowing.
const maxNumber = 1 << 30

func value(pairs world.Entity, key string) string {
	for _, pair := range slices.Backward(pairs) {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

// Text returns a key's value, in which \n stands for a line break.
func (k *Keys) Text(key string) string { return strings.ReplaceAll(value(k.pairs, key), `\n`, "\n") }

// Word returns a key's value for comparing: trimmed, and in lower case.
func (k *Keys) Word(key string) string { return word(k.pairs, key) }

func word(pairs world.Entity, key string) string {
	return strings.ToLower(strings.TrimSpace(value(pairs, key)))
}

// Reference returns the name of other entities, and warns if the map has none such.
func (k *Keys) Reference(key string) string {
	name := k.Word(key)
	if name != "" && k.names != nil && !k.names[name] {
		k.w.Warnf(k.e, "its %s %q names no entity", key, name)
	}
	return name
}

// Targets reads the keys that say what an entity does when it fires.
func (k *Keys) Targets() Targets {
	return Targets{
		Target: k.Reference("target"), Kill: k.Reference("killtarget"), Path: k.Reference("pathtarget"),
		Delay: k.Duration("delay", 0), Message: k.Text("message"),
	}
}

// number reads as much of a text as is a number, since maps rely on "1.5s" being 1.5.
func (k *Keys) number(key, text string) float64 {
	for end := min(len(text), 64); end > 0; end-- {
		if n, err := strconv.ParseFloat(text[:end], 64); err == nil {
			if math.IsNaN(n) || math.Abs(n) > maxNumber {
				break
			}
			if end < len(text) {
				k.w.Warnf(k.e, "its %s %q is read as %v", key, text, n)
			}
			return n
		}
	}
	if text != "" {
		k.w.Warnf(k.e, "its %s %q is not a usable number", key, text)
	}
	return 0
}

// Float returns a number.
func (k *Keys) Float(key string, absent float32) float32 {
	if n := float32(k.number(key, k.Word(key))); n != 0 {
		return n
	}
	return absent
}

// Positive returns a number that cannot be negative, such as a speed.
func (k *Keys) Positive(key string, absent float32) float32 {
	n := k.Float(key, absent)
	if n < 0 {
		k.w.Warnf(k.e, "its %s %v is negative", key, n)
		return absent
	}
	return n
}

// Int returns a whole number.
func (k *Keys) Int(key string, absent int) int {
	if n := int(k.number(key, k.Word(key))); n != 0 {
		return n
	}
	return absent
}

// Duration returns a time that the map gives in seconds.
func (k *Keys) Duration(key string, absent time.Duration) time.Duration {
	if seconds := k.Float(key, 0); seconds != 0 {
		return Duration(seconds)
	}
	return absent
}

// Vec3 returns three numbers.
func (k *Keys) Vec3(key string) (v mgl32.Vec3) {
	fields := strings.Fields(value(k.pairs, key))
	if len(fields) != 0 && len(fields) != len(v) {
		k.w.Warnf(k.e, "its %s %q is not three numbers", key, value(k.pairs, key))
	}
	for i := range min(len(fields), len(v)) {
		v[i] = float32(k.number(key, fields[i]))
	}
	return v
}

// Direction turns the entity's angles into the way that it moves or points, and
// clears them.
func (k *Keys) Direction() mgl32.Vec3 {
	angles := k.e.State.Angles
	k.e.State.Angles = mgl32.Vec3{}
	return world.Direction(angles)
}

// Brush gives the entity its brush model. If the map has no such model, it warns,
// removes the entity and returns false.
func (k *Keys) Brush() bool {
	name := k.Word("model")
	number, err := strconv.Atoi(strings.TrimPrefix(name, "*"))
	switch {
	case name == "":
		return k.Reject("it has no brush model")
	case err != nil || name[0] != '*' || number < 1 || number >= len(k.w.Map.Models):
		return k.Reject("the map has no brush model " + strconv.Quote(name))
	}
	bounds, pad := k.w.Map.Models[number].Bounds, mgl32.Vec3{classes.Padding, classes.Padding, classes.Padding}
	k.e.Brush, k.e.Box = int32(number), world.Box{Mins: bounds.Mins.Sub(pad), Maxs: bounds.Maxs.Add(pad)}
	k.e.State.Models[0] = k.w.Model("*" + strconv.Itoa(number))
	return true
}

// Animate has a brush's textures cycle, slowly or fast, if one of two spawn flags is set.
func (k *Keys) Animate(slow, fast SpawnFlags) {
	if k.Flags.Has(slow) {
		k.e.State.Effects |= sim.EffectAnimAll
	}
	if k.Flags.Has(fast) {
		k.e.State.Effects |= sim.EffectAnimAllFast
	}
}

// Reject leaves out an entity that cannot work, says why, and returns false.
func (k *Keys) Reject(reason string) bool {
	k.w.Warnf(k.e, "%s, so it is left out", reason)
	k.w.Remove(k.e)
	return false
}
