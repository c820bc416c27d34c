package ruleset

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

var macros = map[string]func(w *entity.World, e *entity.Entity) string{
	"h": sayHealth, "a": sayArmor, "w": sayWeapon, "t": sayTech, "n": sayNames, "l": sayLocation,
}

// TeamChat fills in the macros, such as %l. A % before any other character is left out.
func (TeamPlay) TeamChat(w *entity.World, e *entity.Entity, words string) string {
	var line strings.Builder
	for line.Len() < player.LongestChat {
		before, after, _ := strings.Cut(words, "%")
		if after == "" {
			return line.String() + words
		}
		line.WriteString(before)
		_, size := utf8.DecodeRuneInString(after)
		if say := macros[strings.ToLower(after[:size])]; say != nil {
			line.WriteString(say(w, e))
		} else {
			line.WriteString(after[:size])
		}
		words = after[size:]
	}
	return line.String()
}

func sayHealth(_ *entity.World, e *entity.Entity) string {
	if e.Health <= 0 {
		return "dead"
	}
	return fmt.Sprint(e.Health, " health")
}

func sayArmor(_ *entity.World, e *entity.Entity) string {
	kit := item.KitOf(e)
	var parts []string
	if cells := kit.Counts[item.Cells]; cells > 0 && kit.PowerArmor() != damage.NoPowerArmor {
		field := item.PowerScreen
		if kit.PowerArmor() == damage.PowerShield {
			field = item.PowerShield
		}
		parts = append(parts, fmt.Sprintf("%s with %d cells", field, cells))
	}
	if armor := kit.Armor(); armor != item.None {
		parts = append(parts, fmt.Sprintf("%d units of %s", kit.Counts[armor], armor))
	}
	if len(parts) == 0 {
		return "no armor"
	}
	return listed(parts)
}

func sayWeapon(_ *entity.World, e *entity.Entity) string {
	if held := item.KitOf(e).Held; held != item.None && !player.Of(e).Watching {
		return held.String()
	}
	return "none"
}

func sayTech(_ *entity.World, e *entity.Entity) string {
	if tech := item.KitOf(e).Tech(); tech != item.None {
		return "the " + tech.String()
	}
	return "no powerup"
}

func sayNames(w *entity.World, e *entity.Entity) string {
	var names []string
	for other := range w.Players() {
		if other != e && !player.Of(other).Watching && sees(w, e, other) {
			names = append(names, nameOf(other))
		}
	}
	if len(names) == 0 {
		return "no one"
	}
	return listed(names)
}

// listed joins one or more words as in "A, B and C".
func listed(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// landmarks are the items that places are named by, the best known first.
var landmarks = [...][]item.ID{
	{item.RedFlag, item.BlueFlag},
	{item.Quad, item.Invulnerability},
	{item.BFG},
	{item.Railgun, item.RocketLauncher, item.Hyperblaster, item.Chaingun, item.GrenadeLauncher, item.Machinegun, item.SuperShotgun, item.Shotgun},
	{item.PowerScreen, item.PowerShield},
	{item.BodyArmor, item.CombatArmor, item.JacketArmor},
	{item.Silencer, item.Rebreather, item.EnvironmentSuit, item.Adrenaline},
	{item.Bandolier, item.AmmoPack},
}

type landmark struct {
	id item.ID
	at mgl32.Vec3
}

func (m *match) landmarks(w *entity.World) (all []landmark) {
	for _, team := range teams.Both {
		if flag := &m.Sides[team].Flag; flag.State != teams.NoFlag {
			all = append(all, landmark{flagItems[team], flag.Base})
		}
	}
	for e := range w.All() {
		if pickup, ok := e.Behaviour.(*item.Pickup); ok {
			all = append(all, landmark{pickup.Item, e.State.Origin})
		}
	}
	return all
}

// bestLandmark prefers the best known one in sight, and else takes the nearest.
func bestLandmark(w *entity.World, e *entity.Entity, all []landmark) (best landmark, ok bool) {
	const reach = 1024
	var least float32
	for _, mark := range all {
		rank := slices.IndexFunc(landmarks[:], func(ids []item.ID) bool { return slices.Contains(ids, mark.id) })
		distance := exact.Distance(mark.at, e.State.Origin)
		if rank < 0 || distance > reach {
			continue
		}
		if !seesBox(w, e, entity.Cube(15).Shift(mark.at)) {
			rank = len(landmarks)
		}
		if order := float32(rank*2*reach) + distance; !ok || order < least {
			best, least, ok = mark, order, true
		}
	}
	return best, ok
}

func sayLocation(w *entity.World, e *entity.Entity) string {
	m := matchOf(w)
	all := m.landmarks(w)
	mark, ok := bestLandmark(w, e, all)
	if !ok {
		return "nowhere"
	}
	where, off := "near the ", e.State.Origin.Sub(mark.at)
	switch aside := max(mgl32.Abs(off[0]), mgl32.Abs(off[1])); {
	case off[2] > aside:
		where = "above the "
	case off[2] < -aside:
		where = "below the "
	}
	if e.WaterLevel > sim.Dry {
		where = "in the water " + where
	}
	hasTwin := slices.ContainsFunc(all, func(other landmark) bool { return other.id == mark.id && other != mark })
	if hasTwin && m.Sides[teams.Red].Flag.State != teams.NoFlag {
		where += m.nearerBase(mark.at).String() + " "
	}
	return where + mark.id.String()
}

func sees(w *entity.World, viewer, other *entity.Entity) bool {
	return seesBox(w, viewer, other.Box.Shift(other.State.Origin))
}

// seesBox reports whether any corner of a box is in plain sight, in any direction and at any distance.
func seesBox(w *entity.World, viewer *entity.Entity, box world.Box) bool {
	if !w.Space().MaySee(viewer.Eye(), exact.Lerp(box.Mins, box.Maxs, 0.5)) {
		return false
	}
	ends := [2]mgl32.Vec3{box.Maxs, box.Mins}
	for i := range 8 {
		corner := mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
		if w.Ray(viewer.Eye(), corner, world.BlocksAll, viewer).Fraction == 1 {
			return true
		}
	}
	return false
}
