package bot

import (
	"slices"

	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// organize does for the bots what people agree on: it evens the teams, shares out the
// defence, and says that they are ready.
func (b *Manager) organize() {
	state, ok := ruleset.State(b.w)
	if !ok || b.w.Exit.Intermission {
		return
	}
	if state.Phase == teams.Public || state.Phase == teams.WarmUp {
		b.evenTeams()
	}
	_, ready := ruleset.Unready(b.w)
	var counts [2]int
	for _, member := range b.members {
		e := b.w.At(member.id)
		team, _ := teams.Named(string(player.Of(e).Team))
		counts[team]++
		member.self.Defender = counts[team]%4 == 2 && ruleset.Sizes(b.w)[team] > 2 // one in four, and none of a pair
		if wanted := state.Phase == teams.WarmUp || state.Phase != teams.Match && ready > 0; wanted && !ruleset.IsReady(b.w, e) {
			b.roster.Command(member.id, []string{"ready"})
		}
	}
}

func (b *Manager) isOn(member *seat, team teams.Team) bool {
	return string(player.Of(b.w.At(member.id)).Team) == team.String()
}

// evenTeams moves the newest bot that has no flag from a team with two players more.
func (b *Manager) evenTeams() {
	sizes := ruleset.Sizes(b.w)
	for _, team := range teams.Both {
		for _, member := range slices.Backward(b.members) {
			if sizes[team] < sizes[team.Other()]+2 {
				break
			}
			bag := &player.Of(b.w.At(member.id)).Gear.Bag
			if b.isOn(member, team) && bag.Counts[item.RedFlag]+bag.Counts[item.BlueFlag] == 0 {
				b.roster.Command(member.id, []string{"team", team.Other().String()})
				return
			}
		}
	}
}
