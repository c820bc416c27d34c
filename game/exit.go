package game

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/target"
	"github.com/q2vk/q2vk/protocol"
)

// How long a deathmatch shows its scores when nobody presses a key.
const (
	longestIntermission = 30 * time.Second
	emptyIntermission   = 5 * time.Second
)

// checkLimits ends a deathmatch level that has reached its time or frags.
func (g *game) checkLimits() {
	w := g.w
	if !w.Deathmatch() || w.Exit.Target != "" {
		return
	}
	if minutes := g.vars.timeLimit.Float(); minutes > 0 && entity.Seconds(w.Now) >= minutes*60 {
		w.Broadcast(protocol.PrintHigh, "Time is up.\n")
		w.Exit.Target = g.nextMap()
		return
	}
	limit := g.vars.fragLimit.Int()
	for e := range w.Players() {
		if p := player.Of(e); limit > 0 && p.Record.Frags >= limit {
			w.Broadcast(protocol.PrintHigh, p.Profile.Name+" has reached the frag limit.\n")
			w.Exit.Target = g.nextMap()
			return
		}
	}
}

// nextMap is where a deathmatch goes on: round sv_maplist, or where the map says.
func (g *game) nextMap() string {
	w := g.w
	if w.Options.Has(entity.SameLevel) {
		return w.Map.Name
	}
	if list := strings.FieldsFunc(g.vars.mapList.String(), func(r rune) bool { return strings.ContainsRune(" \t,;", r) }); len(list) > 0 {
		return g.nextListed(list)
	}
	return cmp.Or(w.NextMap, target.FirstExit(w), w.Map.Name)
}

// nextListed goes on in a list, to the next map that loads.
func (g *game) nextListed(list []string) string {
	isHere := func(entry string) bool {
		name := strings.TrimSuffix(path.Base(strings.ToLower(strings.TrimPrefix(entry, "*"))), ".bsp")
		return strings.HasPrefix(name+"$", strings.ToLower(g.w.Map.Name)+"$")
	}
	if g.listed < 0 || g.listed >= len(list) || !isHere(list[g.listed]) {
		g.listed = slices.IndexFunc(list, isHere)
	}
	checker, canCheck := g.engine.(interface{ CheckLevel(target string) error })
	for range list {
		g.listed = (g.listed + 1) % len(list)
		if !canCheck {
			return list[g.listed]
		}
		err := checker.CheckLevel(list[g.listed])
		if err == nil {
			return list[g.listed]
		}
		g.engine.Warn("sv_maplist: passing over " + err.Error())
	}
	return g.w.Map.Name
}

// followExit takes a level that has ended through its intermission, if it has one:
// within a unit of the campaign, one level leads straight to the next.
func (g *game) followExit() {
	w := g.w
	switch exit := &w.Exit; {
	case exit.Retry:
		g.leaving = true
		g.engine.Retry()
	case exit.Target == "":
	case !exit.Intermission && (w.Deathmatch() || strings.Contains(exit.Target, "*")):
		g.roster.BeginIntermission()
	case !exit.Intermission || exit.Due || g.overstayed():
		g.leaving = true
		g.engine.ChangeLevel(exit.Target)
	}
}

func (g *game) overstayed() bool {
	shown := g.w.Now - g.w.Exit.Since
	return g.w.Deathmatch() && shown >= longestIntermission || shown >= emptyIntermission && !g.roster.Audience()
}
