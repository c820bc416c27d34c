package teams

// Lineup is who plays on which team, as one client sees it.
type Lineup struct {
	State
	Names   [2][]string // the best first
	Playing bool        // and else the client watches
	Own     Team
}

// Weaker returns the team that most needs a player: the smaller, or else the one that is behind.
func (l *Lineup) Weaker() Team {
	more := len(l.Names[Red]) - len(l.Names[Blue])
	if more > 0 || more == 0 && l.Sides[Red].Score > l.Sides[Blue].Score {
		return Blue
	}
	return Red
}
