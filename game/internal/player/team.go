package player

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Hooks are the moments in a player's time on a level at which a ruleset may step in.
type Hooks interface {
	// Enter comes before a player's first life on a level. It may set Team and Watching.
	Enter(w *entity.World, e *entity.Entity)
	// Leave comes before a player who is in the level disconnects.
	Leave(w *entity.World, e *entity.Entity)
	// Command has first refusal of a player's console command, and reports whether it took it.
	Command(w *entity.World, e *entity.Entity, args []string) bool
	// Steer has first refusal of a watcher's movement command, as for a menu.
	Steer(w *entity.World, e *entity.Entity, command sim.Command) bool
	// TeamChat returns what a player's team hears of its words.
	TeamChat(w *entity.World, e *entity.Entity, words string) string
	// Shelter returns how much it stops of a blow that has passed the player's armour.
	Shelter(w *entity.World, e *entity.Entity, blow damage.Blow) int

	// Skin returns the model and skin that others see.
	Skin(p *Player) string
	// Dress adds to what others see of a living player.
	Dress(w *entity.World, e *entity.Entity)
	// Stats adds to the status bar of a player. It changes no state.
	Stats(w *entity.World, e *entity.Entity, stats *[32]int16)
	// Layout returns the sheet that a player has called up, or "" for the usual one.
	Layout(w *entity.World, e *entity.Entity, ping func(*entity.Entity) time.Duration) string
}

// NoHooks is the [Hooks] of a ruleset that never steps in.
type NoHooks struct{}

func (NoHooks) Enter(*entity.World, *entity.Entity)                             {}
func (NoHooks) Leave(*entity.World, *entity.Entity)                             {}
func (NoHooks) Command(*entity.World, *entity.Entity, []string) bool            { return false }
func (NoHooks) Steer(*entity.World, *entity.Entity, sim.Command) bool           { return false }
func (NoHooks) TeamChat(_ *entity.World, _ *entity.Entity, words string) string { return words }
func (NoHooks) Shelter(*entity.World, *entity.Entity, damage.Blow) int          { return 0 }
func (NoHooks) Skin(p *Player) string                                           { return p.Profile.Skin }
func (NoHooks) Dress(*entity.World, *entity.Entity)                             {}
func (NoHooks) Stats(*entity.World, *entity.Entity, *[32]int16)                 {}

func (NoHooks) Layout(*entity.World, *entity.Entity, func(*entity.Entity) time.Duration) string {
	return ""
}

// Assign gives a player a new life and no score, on a team or, for none, as a watcher.
func (p *Player) Assign(w *entity.World, e *entity.Entity, team Team) {
	p.Team, p.Watching, p.Record.Frags = team, team == "", 0
	p.aim = aim{}
	p.ShowSkin(w, e)
	p.spawn(w, e)
	if !p.Watching {
		p.materialize(e, 112*time.Millisecond)
	}
}

// MayPlay reports whether a player has the server's password. One who came as a spectator may not.
func (p *Player) MayPlay(w *entity.World) bool { return p.Bot || opens(p.password, w.Password) }

// ShowSkin tells clients the player's name and looks.
func (p *Player) ShowSkin(w *entity.World, e *entity.Entity) {
	w.SetConfig(protocol.PlayerConfig(int(e.ID())-1), p.Profile.Name+`\`+RulesetOf(w).Skin(p))
}

// SparedBy implements [attack.Sparer]: where allies cannot hurt each other, the BFG's lasers pass them over.
func (p *Player) SparedBy(w *entity.World, shooter *entity.Entity) bool {
	return w.SafeAllies && Of(shooter) != nil && RulesetOf(w).Allied(w, p, Of(shooter))
}
