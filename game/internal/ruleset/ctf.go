package ruleset

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/sim"
)

// CTF is id's capture the flag, version 1.52.
type CTF struct{ TeamPlay }

func (c CTF) Properties() entity.Properties {
	p := c.TeamPlay.Properties()
	p.AllowedOptions &^= entity.NoFriendlyFire
	p.SafeAllies, p.CostlyShield, p.MostHealth = true, true, 250
	return p
}

// Stocks adds the grapple, the flags and the techs.
func (c CTF) Stocks(w *entity.World, id item.ID) bool {
	return id.Item().Optional || c.TeamPlay.Stocks(w, id)
}

// Begin raises the flags where the map has them, or else at two places that it finds.
func (CTF) Begin(w *entity.World, routes func() *nav.Graph) {
	m := beginMatch(w, teams.CTF)
	w.Preload(soundCapture, soundReturn)
	w.Preload(techSounds[:]...)
	for _, id := range item.OfKinds(item.Flag | item.Tech) {
		item.Preload(w, id)
	}
	if !m.adoptFlags(w) {
		m.placeFlags(w, routes())
	}
	if flags, ok := Flags(w); ok {
		var bases teams.Bases
		for team, flag := range flags {
			bases[team] = [3]int32{int32(flag.Base[0]), int32(flag.Base[1]), int32(flag.Base[2])}
		}
		w.SetConfig(teams.BasesConfig, bases.String())
	}
}

func (c CTF) Tick(w *entity.World) {
	m := matchOf(w)
	if !w.Exit.Intermission {
		m.tendFlags(w)
		m.tendTechs(w)
	}
	c.TeamPlay.Tick(w)
}

// Spawn adds the grapple to the blaster.
func (c CTF) Spawn(w *entity.World, e *entity.Entity) (*entity.Entity, bool) {
	spot, telefrag := c.TeamPlay.Spawn(w, e)
	player.Of(e).Loadout.Bag.Counts[item.Grapple] = 1
	return spot, telefrag
}

// Damage applies the Power Amplifier, and marks whoever strikes a flag's carrier.
func (CTF) Damage(w *entity.World, victim *entity.Entity, blow damage.Blow) int {
	attacker := player.Of(blow.Attacker)
	if attacker == nil {
		return blow.Amount
	}
	friendly := blow.Traits.Has(damage.FriendlyFire)
	if friendly && w.Options.Has(entity.AlliesSpareArmor) && !blow.Traits.Has(damage.Unstoppable) {
		return 0
	}
	if _, carries := matchOf(w).carriedBy(victim); carries && !friendly && blow.Attacker != victim {
		memberOf(w, blow.Attacker).HurtCarrier = w.Now + grudgeTime
	}
	if attacker.Gear.Counts[item.PowerAmplifier] > 0 {
		return 2 * blow.Amount
	}
	return blow.Amount
}

// Shelter applies the Disruptor Shield, and keeps a teammate's fire from costing health.
func (CTF) Shelter(w *entity.World, e *entity.Entity, blow damage.Blow) (stopped int) {
	if kit := item.KitOf(e); kit.Counts[item.DisruptorShield] > 0 && blow.Amount > 0 {
		kit.SoundTech(w, e, "ctf/tech1.wav", 0)
		stopped = blow.Amount - blow.Amount/2
	}
	if blow.Traits.Has(damage.FriendlyFire) && !blow.Traits.Has(damage.Unstoppable) {
		return blow.Amount
	}
	return stopped
}

// Died adds the bonuses to a frag, and has the victim drop its flag and tech.
func (c CTF) Died(w *entity.World, e *entity.Entity, death player.Death) {
	if death.Killer != nil && !death.Enemy { // a telefrag, which nobody can help
		memberOf(w, e).Fielded = false
		death.Culprit.Score(1)
	}
	c.Deathmatch.Died(w, e, death)
	if death.Enemy {
		matchOf(w).rewardKill(w, death.Killer, e)
	}
	c.Leave(w, e)
}

// Leave has a player drop its flag and tech.
func (CTF) Leave(w *entity.World, e *entity.Entity) {
	if w.Exit.Intermission { // they would fall from the camera
		return
	}
	m := matchOf(w)
	m.dropFlag(w, e)
	m.dropTech(w, e, true)
}

// Command lets a player drop its tech, but never a flag.
func (c CTF) Command(w *entity.World, e *entity.Entity, args []string) bool {
	if !strings.EqualFold(args[0], "drop") || w.Exit.Intermission {
		return c.TeamPlay.Command(w, e, args)
	}
	name, held := strings.Join(args[1:], " "), item.KitOf(e).Tech()
	switch {
	case held != item.None && (strings.EqualFold(name, "tech") || item.Named(name) == held):
		matchOf(w).dropTech(w, e, false)
	case strings.EqualFold(name, "tech"):
		tell(w, e, "You have no tech.")
	case strings.EqualFold(name, "flag"):
		tell(w, e, "You cannot drop a flag.")
	default:
		return false
	}
	return true
}

// Over applies the capture limit, the time limit, and the frag limit to single players.
func (c CTF) Over(w *entity.World) string {
	m := matchOf(w)
	if m.Phase == teams.Public && (m.reached(w.CaptureLimit) || c.Deathmatch.Over(w) != "") {
		return m.verdict(w)
	}
	return ""
}

// Dress puts the flag on its carrier's back.
func (c CTF) Dress(w *entity.World, e *entity.Entity) {
	c.TeamPlay.Dress(w, e)
	if team, carries := matchOf(w).carriedBy(e); carries {
		e.State.Models[2] = w.Model(item.Model(flagItems[team]))
		e.State.Effects |= flagEffects[team]
	}
}

// Stats adds the tech's icon.
func (c CTF) Stats(w *entity.World, e *entity.Entity, stats *[32]int16) {
	c.TeamPlay.Stats(w, e, stats)
	stats[statTech] = int16(w.Image(item.KitOf(e).Tech().Item().Icon))
}

// The times of the rules.
const (
	grudgeTime = 8 * time.Second  // for which one who hurt a carrier is worth a bonus
	assistTime = 10 * time.Second // within which a deed assists a capture
	cheerTime  = 5 * time.Second
)

var (
	flagItems   = [2]item.ID{item.RedFlag, item.BlueFlag}
	flagEffects = [2]sim.Effects{sim.EffectRedFlag, sim.EffectBlueFlag}
)
