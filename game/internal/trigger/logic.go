package trigger

import (
	"fmt"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
)

// relay passes a signal on.
type relay struct{ Targets entity.Targets }

func (*relay) Kind() string { return "relay" }

func spawnRelay(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[relay](w, e).Targets = keys.Targets()
}

func (r *relay) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	r.Targets.Fire(w, e, signal.Activator)
}

// spawnAlways fires once, as soon as the level has settled.
func spawnAlways(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	targets := keys.Targets()
	targets.Delay = max(targets.Delay, 2*entity.Frame)
	targets.Fire(w, e, e)
}

// counter fires once it has been used often enough.
type counter struct {
	Targets entity.Targets
	Left    int
	Quiet   bool
}

func (*counter) Kind() string { return "counter" }

func spawnCounter(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	*entity.Attach[counter](w, e) = counter{keys.Targets(), keys.Int("count", 2), keys.Flags.Has(1)}
}

func (c *counter) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	c.Left--
	if !c.Quiet {
		news := "That was the last one."
		if c.Left > 0 {
			news = fmt.Sprintf("%d left.", c.Left)
		}
		w.Notify(signal.Activator, news, "misc/talk1.wav")
	}
	if c.Left <= 0 {
		c.Targets.Fire(w, e, signal.Activator)
		w.Remove(e)
	}
}

// lock passes on one signal, from a player who has its key.
type lock struct {
	Targets entity.Targets
	Key     item.ID
	Nagging entity.Throttle
}

func (*lock) Kind() string { return "lock" }

func spawnLock(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	key := item.OfClass(keys.Word("item"))
	if key == item.None {
		keys.Reject(fmt.Sprintf("its item %q is no item's classname", keys.Word("item")))
		return
	}
	*entity.Attach[lock](w, e) = lock{Targets: keys.Targets(), Key: key}
	w.Preload("misc/keytry.wav", "misc/keyuse.wav")
}

func (l *lock) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	switch kit := item.KitOf(signal.Activator); {
	case kit == nil:
	case kit.Counts[l.Key] > 0:
		w.Play(signal.Activator, protocol.ChannelAuto, "misc/keyuse.wav")
		l.takeKey(w, kit)
		l.Targets.Fire(w, e, signal.Activator)
		w.Remove(e)
	case l.Nagging.Allow(w, 5*time.Second):
		w.Notify(signal.Activator, "This needs the "+l.Key.String()+".", "misc/keytry.wav")
	}
}

// takeKey uses the key up. In co-op, everybody loses their copy of it.
func (l *lock) takeKey(w *entity.World, user *item.Kit) {
	cube := user.Cubes & -user.Cubes
	for e := range w.Players() {
		switch kit := item.KitOf(e); {
		case l.Key == item.PowerCube && kit.Cubes&cube != 0:
			kit.Cubes &^= cube
		case kit == user || w.SharedItems && l.Key != item.PowerCube && kit.Counts[l.Key] > 0:
		default:
			continue
		}
		item.KitOf(e).Spend(l.Key, 1)
	}
}

// timer fires again and again while it is on.
type timer struct {
	Targets      entity.Targets
	Wait, Jitter time.Duration
	Activator    entity.Handle
}

func (*timer) Kind() string { return "timer" }

func spawnTimer(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	t := entity.Attach[timer](w, e)
	t.Targets, t.Wait = keys.Targets(), max(keys.Duration("wait", time.Second), entity.Frame)
	t.Jitter = min(keys.Duration("random", 0).Abs(), t.Wait-entity.Frame)
	if keys.Flags.Has(1) {
		w.After(e, time.Second+keys.Duration("pausetime", 0)+t.Targets.Delay+t.interval(w))
	}
}

func (t *timer) interval(w *entity.World) time.Duration {
	return w.Random.Duration(t.Wait-t.Jitter, t.Wait+t.Jitter)
}

func (t *timer) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	t.Activator = signal.Activator.Handle()
	switch {
	case e.ThinkAt != 0:
		e.ThinkAt = 0
	case t.Targets.Delay > 0:
		w.After(e, t.Targets.Delay)
	default:
		t.Think(w, e)
	}
}

func (t *timer) Think(w *entity.World, e *entity.Entity) {
	w.After(e, t.interval(w))
	t.Targets.Fire(w, e, w.Get(t.Activator))
}
