package ruleset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

// Deathmatch is players against each other, alone or in the teams of the dmflags.
type Deathmatch struct{ plain }

func (Deathmatch) Properties() entity.Properties {
	return entity.Properties{
		AllowedOptions: ^entity.Options(0), AllowsBots: true, AllowsSpectators: true, AirControl: true,
		SpawnPads: true, FastDoors: true,
		GuardedExits: true, IntermissionAlways: true, LongestIntermission: 30 * time.Second,
		WeakerWeapons: true, ItemsRespawn: true, KeepsHeldWeapon: true, AutoPowerArmor: true,
	}
}

func (Deathmatch) HUD() player.HUD {
	return player.HUD{Score: player.Scores, Help: player.Scores, Intermission: player.Scores, Fields: []player.Field{
		{X: -50, Y: 2, Draw: fmt.Sprint("num 3 ", protocol.StatFrags), ShownWith: player.Always},
		{Y: -58, Draw: "string2 SPECTATING", ShownWith: protocol.StatSpectator},
		{Y: -68, Draw: "string Following", ShownWith: protocol.StatChase},
		{X: 80, Y: -68, Draw: fmt.Sprint("stat_string ", protocol.StatChase), ShownWith: protocol.StatChase},
	}}
}

// Team is a player's model or skin.
func (Deathmatch) Team(w *entity.World, p *player.Player) (player.Team, bool) {
	if !w.Options.Has(entity.Teams) {
		return "", false
	}
	model, name, ok := strings.Cut(p.Profile.Skin, "/")
	if w.Options.Has(entity.ModelTeams) || !ok {
		name = model
	}
	return player.Team(strings.ToLower(name)), true
}

// Allied asks the level's ruleset for the teams, so that it serves one that embeds this.
func (Deathmatch) Allied(w *entity.World, p, other *player.Player) bool {
	ours, teams := player.RulesetOf(w).Team(w, p)
	theirs, _ := player.RulesetOf(w).Team(w, other)
	return teams && ours == theirs
}

func (Deathmatch) Damage(_ *entity.World, _ *entity.Entity, blow damage.Blow) int { return blow.Amount }

func (Deathmatch) Excludes(_ *entity.World, flags entity.SpawnFlags) bool {
	return flags.Has(entity.NotDeathmatch)
}

// Stocks leaves out what the dmflags ban.
func (Deathmatch) Stocks(w *entity.World, id item.ID) bool {
	banned := w.Options.Has(entity.NoArmor) && id.Is(item.Armor|item.PowerArmor) ||
		w.Options.Has(entity.NoPowerups) && id.Is(item.Powerup) ||
		w.Options.Has(entity.NoHealth) && (id.Is(item.Medicine) || id == item.Adrenaline || id == item.AncientHead) ||
		w.Options.Has(entity.InfiniteAmmo) && (id.Item().Kinds == item.Ammo || id == item.BFG)
	return !banned && !id.Item().Optional
}

// Over applies the time limit and the frag limit.
func (Deathmatch) Over(w *entity.World) string {
	if timeIsUp(w) {
		return "Time is up.\n"
	}
	for e := range w.Players() {
		if p := player.Of(e); w.FragLimit > 0 && p.Record.Frags >= w.FragLimit {
			return p.Profile.Name + " has reached the frag limit.\n"
		}
	}
	return ""
}

func timeIsUp(w *entity.World) bool {
	return w.TimeLimit > 0 && entity.Seconds(w.Now-w.PlayBegan) >= w.TimeLimit*60
}

// Died gives an enemy a frag, or takes one from the victim or its teammate.
func (Deathmatch) Died(w *entity.World, e *entity.Entity, death player.Death) {
	if death.Enemy {
		death.Culprit.Score(1)
	} else {
		death.Culprit.Score(-1)
	}
	w.Broadcast(protocol.PrintMedium, death.Obituary)
	p := player.Of(e)
	dropSpoils(w, e, p)
	p.Page = player.Page{Showing: player.Scores, Stale: true}
}

// dropSpoils leaves the gun in hand for others, and a running quad if the rules say so.
func dropSpoils(w *entity.World, e *entity.Entity, p *player.Player) {
	gear, apart := &p.Gear, mgl32.Vec3{}
	if w.Options.Has(entity.QuadDrop) && gear.Quad > w.Now+time.Second {
		apart[1] = 22.5
		item.Drop(w, e, item.Offer{Item: item.Quad, Source: item.Spoils, Expiry: gear.Quad}, p.View.Add(apart))
	}
	if ammo := gear.Held.Item().Ammo; ammo != item.None && gear.Counts[ammo] > 0 {
		item.Drop(w, e, item.Offer{Item: gear.Held, Source: item.Spoils}, p.View.Sub(apart))
	}
}

// Spawn starts each life with the blaster.
func (Deathmatch) Spawn(w *entity.World, e *entity.Entity) (*entity.Entity, bool) {
	p := player.Of(e)
	p.Loadout = player.NewLoadout()
	p.Loadout.Cheats = e.Flags & (entity.God | entity.NoTarget)
	spot := deathmatchStart(w)
	return spot, spot != nil && spot.Class == player.ClassDeathmatch
}

// start is a place to appear, and how far it is from the nearest player.
type start struct {
	spot *entity.Entity
	room float32
}

func appendStarts(starts []start, w *entity.World, classes ...string) []start {
	for _, class := range classes {
		for spot := range w.OfClass(class) {
			starts = append(starts, start{spot, nearestPlayer(w, spot.State.Origin)})
		}
	}
	return starts
}

func deathmatchStart(w *entity.World) *entity.Entity {
	starts := appendStarts(make([]start, 0, 64), w, player.ClassDeathmatch)
	if len(starts) == 0 {
		starts = appendStarts(starts, w, player.ClassCoop, player.ClassStart, player.TeamStarts[0], player.TeamStarts[1])
	}
	return pickStart(w, starts, w.Options.Has(entity.SpawnFarthest))
}

// pickStart picks any start but the two that are nearest to someone, and one
// that somebody stands on only if all are taken.
func pickStart(w *entity.World, starts []start, farthest bool) *entity.Entity {
	const standingOn = 64
	if len(starts) == 0 {
		return nil
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(b.room, a.room) })
	if farthest {
		return starts[0].spot
	}
	if len(starts) > 2 && starts[0].room < math.MaxFloat32 {
		starts = starts[:len(starts)-2]
	}
	if free := slices.IndexFunc(starts, func(s start) bool { return s.room < standingOn }); free > 0 {
		starts = starts[:free]
	}
	return starts[w.Random.Intn(len(starts))].spot
}

func nearestPlayer(w *entity.World, point mgl32.Vec3) float32 {
	nearest := float32(math.MaxFloat32)
	for e := range w.Players() {
		if e.Health > 0 && e.Is(entity.Vulnerable) {
			nearest = min(nearest, exact.Distance(point, e.State.Origin))
		}
	}
	return nearest
}
