package ruleset

import (
	"cmp"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

// campaign is what single play and co-op share.
type campaign struct{ plain }

func (campaign) Properties() entity.Properties {
	return entity.Properties{
		AllowedOptions: entity.InfiniteAmmo | entity.NoFriendlyFire,
		HasMonsters:    true, KeepsProgress: true, AnyKeyRespawns: true, MuzzleClimb: true, AdrenalineMaxBonus: 1,
	}
}

func (campaign) Team(*entity.World, *player.Player) (player.Team, bool)    { return "", false }
func (campaign) Allied(*entity.World, *player.Player, *player.Player) bool { return true }
func (campaign) Stocks(_ *entity.World, id item.ID) bool                   { return !id.Item().Optional }
func (campaign) Over(*entity.World) string                                 { return "" }

func (campaign) Excludes(w *entity.World, flags entity.SpawnFlags) bool {
	return flags.Has(entity.NotEasy << min(w.Skill, entity.Hard))
}

func (campaign) Damage(w *entity.World, _ *entity.Entity, blow damage.Blow) int {
	if w.Skill == entity.Easy && blow.Amount > 1 {
		return blow.Amount / 2
	}
	return blow.Amount
}

// Spawn picks the start that the last level's exit named.
func (campaign) Spawn(w *entity.World, _ *entity.Entity) (*entity.Entity, bool) {
	start := namedStart(w, w.Entrance)
	if start == nil && w.Entrance != "" {
		w.Warnf(nil, "no info_player_start is named %q", w.Entrance)
	}
	return cmp.Or(start, namedStart(w, ""), player.FirstSpot(w, player.ClassStart, player.ClassCoop, player.ClassDeathmatch)), false
}

func namedStart(w *entity.World, name string) *entity.Entity {
	for spot := range w.OfClass(player.ClassStart) {
		if spot.Name == name {
			return spot
		}
	}
	return nil
}

// Single is the campaign for one player.
type Single struct{ campaign }

func (s Single) Properties() entity.Properties {
	p := s.campaign.Properties()
	p.FreeCheats, p.DeathEndsGame, p.RocketDebris = true, true, true
	return p
}

func (Single) HUD() player.HUD {
	return player.HUD{Help: player.Computer, Intermission: player.Computer}
}

func (Single) Died(w *entity.World, e *entity.Entity, death player.Death) {
	w.Print(e, protocol.PrintHigh, death.Obituary)
}

// Coop is the campaign for several players.
type Coop struct{ campaign }

func (c Coop) Properties() entity.Properties {
	p := c.campaign.Properties()
	p.SharedItems, p.MonstersScore, p.MonstersRetarget = true, true, true
	return p
}

func (Coop) HUD() player.HUD {
	return player.HUD{Score: player.Scores, Help: player.Computer, Intermission: player.Scores}
}

// Died lets the player respawn with its keys.
func (Coop) Died(w *entity.World, e *entity.Entity, death player.Death) {
	w.Broadcast(protocol.PrintMedium, death.Obituary)
	p := player.Of(e)
	p.Loadout.Bag.CopyKeys(&p.Gear.Bag)
}

// Spawn gives later players the co-op starts that have the first one's name, or are near
// it, since id's maps misname many.
func (c Coop) Spawn(w *entity.World, e *entity.Entity) (*entity.Entity, bool) {
	const near = 384
	start, _ := c.campaign.Spawn(w, e)
	turn := int(e.ID()) - 1
	for spot := range w.OfClass(player.ClassCoop) {
		if spot.Name == start.Name || exact.Distance(spot.State.Origin, start.State.Origin) < near {
			turn--
			if turn == 0 {
				return spot, false
			}
		}
	}
	return start, false
}
