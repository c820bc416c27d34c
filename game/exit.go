package game

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/game/internal/target"
	"github.com/q2vk/q2vk/protocol"
)

// emptyIntermission is how long the scores show when only bots are there to see them.
const emptyIntermission = 5 * time.Second

// endMatch ends a level that its ruleset says is over.
func (g *game) endMatch() {
	w := g.w
	if w.Exit.Target != "" {
		return
	}
	if reason := ruleset.Of(w).Over(w); reason != "" {
		w.Broadcast(protocol.PrintHigh, reason)
		w.Exit.Target = g.nextMap()
	}
}

// nextMap is where a match goes on: round sv_maplist, or where the map says.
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
	case !exit.Intermission && (w.IntermissionAlways || strings.Contains(exit.Target, "*")):
		g.roster.BeginIntermission()
	case !exit.Intermission || exit.Due || g.overstayed():
		g.leaving = true
		g.engine.ChangeLevel(exit.Target)
	}
}

func (g *game) overstayed() bool {
	shown, longest := g.w.Now-g.w.Exit.Since, g.w.LongestIntermission
	return longest > 0 && shown >= longest || shown >= emptyIntermission && !g.roster.Audience()
}
