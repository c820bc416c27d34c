package host

import "github.com/q2vk/q2vk/internal/engine/teams"

// Teams returns the results of the teams on the server's level. It is empty, and not nil, if there are none.
func (h *Host) Teams() []teams.Standing {
	standings := []teams.Standing{}
	if game, ok := h.config.Game.(interface{ Teams() []teams.Standing }); ok && h.Server.Running() {
		standings = append(standings, game.Teams()...)
	}
	return standings
}
