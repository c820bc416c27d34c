package ruleset

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/world/exact"
)

var techs = [...]item.ID{item.DisruptorShield, item.PowerAmplifier, item.TimeAccel, item.AutoDoc}

var techSounds = [...]string{"ctf/tech1.wav", "ctf/tech2.wav", "ctf/tech2x.wav", "ctf/tech3.wav", "ctf/tech4.wav"}

const (
	techsAppear = 2 * time.Second // into the level
	techLife    = time.Minute     // after which one that nobody took appears elsewhere
	techClaim   = time.Second     // before its dropper can take it again
)

// Tech is a tech that lies in the level.
type Tech struct {
	Item    item.ID
	Dropper entity.Handle
	Claim   time.Duration
}

// Kind implements [entity.Behaviour].
func (*Tech) Kind() string { return "tech" }

// Think takes the tech away, for the match to bring it back.
func (*Tech) Think(w *entity.World, e *entity.Entity) { w.Remove(e) }

// Touch gives the tech to a living player who has none.
func (t *Tech) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	taker := contact.Other
	switch p := player.Of(taker); {
	case p == nil || taker.Health <= 0 || w.Truce || taker.Handle() == t.Dropper && w.Now < t.Claim:
	case (item.Offer{Item: t.Item}).Give(w, taker):
		memberOf(w, taker).Pulse = 0
		w.Remove(e)
	case !p.Bot && memberOf(w, taker).Refusal.Allow(w, 2*time.Second):
		w.Notify(taker, "You can carry only one tech.", "")
	}
}

func (m *match) newTech(w *entity.World, id item.ID) (*entity.Entity, *Tech) {
	e := w.Create(id.Item().Class)
	item.Shape(w, e, id)
	w.After(e, techLife)
	m.Techs[slices.Index(techs[:], id)] = e.Handle()
	t := entity.Attach[Tech](w, e)
	t.Item = id
	return e, t
}

// tendTechs works the AutoDoc, and brings back any tech that is nowhere.
func (m *match) tendTechs(w *entity.World) {
	if !w.Every(entity.Frame) {
		return
	}
	var held [item.Count]bool
	for e := range w.Players() {
		tech := item.KitOf(e).Tech()
		held[tech] = true
		if tech == item.AutoDoc {
			regenerate(w, e)
		}
	}
	if w.Now < techsAppear || w.Options.Has(entity.NoTechs) {
		return
	}
	for i, id := range techs {
		if !held[id] && w.Get(m.Techs[i]) == nil {
			m.scatterTech(w, id)
		}
	}
}

// scatterTech throws a tech from a start.
func (m *match) scatterTech(w *entity.World, id item.ID) {
	var spot *entity.Entity
	for _, class := range [...]string{player.ClassDeathmatch, player.TeamStarts[w.Random.Intn(2)], player.ClassStart} {
		if spot == nil {
			spot = w.Choose(w.OfClass(class))
		}
	}
	if spot == nil {
		return
	}
	e, _ := m.newTech(w, id)
	forward, _, _ := exact.AngleVectors(mgl32.Vec3{0, w.Random.Between(0, 360), 0})
	e.State.Origin = spot.State.Origin.Add(mgl32.Vec3{0, 0, 16})
	e.State.OldOrigin, e.Velocity = e.State.Origin, exact.Scale(forward, 100).Add(mgl32.Vec3{0, 0, 300})
	w.Link(e)
}

// dropTech tosses a player's tech ahead, or for one who is lost to the game, anywhere.
func (m *match) dropTech(w *entity.World, holder *entity.Entity, lost bool) {
	p := player.Of(holder)
	id := p.Gear.Tech()
	if id == item.None {
		return
	}
	p.Gear.Counts[id] = 0
	e, t := m.newTech(w, id)
	t.Dropper, t.Claim = holder.Handle(), w.Now+techClaim
	item.Toss(w, e, holder, p.View)
	if lost {
		e.Velocity = w.Random.Scatter(mgl32.Vec3{300, 300, 0}).Add(mgl32.Vec3{0, 0, 300})
	}
}

// regenerate is the AutoDoc's pulse, which takes longer when it mends both health and armour.
func regenerate(w *entity.World, e *entity.Entity) {
	const dose, most = 5, 150
	self, kit := memberOf(w, e), item.KitOf(e)
	if w.Now < time.Duration(self.Pulse) {
		return
	}
	var pause time.Duration
	mend := func(value *int) {
		if *value > 0 && *value < most {
			*value, pause = min(*value+dose, most), pause+time.Second/2
		}
	}
	mend(&e.Health)
	mend(&kit.Counts[kit.Armor()])
	if pause > 0 {
		self.Pulse.Allow(w, pause+entity.Frame)
		kit.SoundTech(w, e, "ctf/tech4.wav", time.Second)
	}
}
