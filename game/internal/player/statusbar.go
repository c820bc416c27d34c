package player

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/protocol"
)

// field is one thing on the status bar.
type field struct {
	x, y      int    // y is from the bottom of the screen, and x from the left of a centred 320
	corner    bool   // x and y are from the top right instead
	draw      string // in the layout language
	shownWith int    // the stat that hides it when zero, or always
}

const always = -1

func iconField(x, y, stat int) field {
	return field{x: x, y: y, draw: fmt.Sprint("pic ", stat), shownWith: stat}
}

// statusBar returns the layout of the status bar.
func statusBar(deathmatch bool) string {
	const lower, upper = -24, -50
	fields := []field{
		{x: 0, y: lower, draw: "hnum", shownWith: always},
		{x: 50, y: lower, draw: fmt.Sprint("pic ", protocol.StatHealthIcon), shownWith: always},
		{x: 100, y: lower, draw: "anum", shownWith: protocol.StatAmmoIcon},
		iconField(150, lower, protocol.StatAmmoIcon),
		{x: 200, y: lower, draw: "rnum", shownWith: protocol.StatArmorIcon},
		iconField(250, lower, protocol.StatArmorIcon),
		iconField(296, lower, protocol.StatSelectedIcon),
		iconField(0, upper, protocol.StatPickupIcon),
		{x: 26, y: -42, draw: fmt.Sprint("stat_string ", protocol.StatPickupString), shownWith: protocol.StatPickupIcon},
		{x: 246, y: upper, draw: fmt.Sprint("num 3 ", protocol.StatTimer), shownWith: protocol.StatTimerIcon},
		iconField(296, upper, protocol.StatTimerIcon),
		iconField(148, upper, protocol.StatHelpIcon),
	}
	if deathmatch {
		fields = append(fields,
			field{x: -50, y: 2, corner: true, draw: fmt.Sprint("num 3 ", protocol.StatFrags), shownWith: always},
			field{x: 0, y: -58, draw: "string2 SPECTATING", shownWith: protocol.StatSpectator},
			field{x: 0, y: -68, draw: "string Following", shownWith: protocol.StatChase},
			field{x: 80, y: -68, draw: fmt.Sprint("stat_string ", protocol.StatChase), shownWith: protocol.StatChase},
		)
	}
	var layout strings.Builder
	for _, f := range fields {
		layout.WriteString(f.layout())
	}
	return layout.String()
}

func (f field) layout() string {
	format := "xv %d yb %d %s "
	if f.corner {
		format = "xr %d yt %d %s "
	}
	words := fmt.Sprintf(format, f.x, f.y, f.draw)
	if f.shownWith == always {
		return words
	}
	return fmt.Sprintf("if %d %sendif ", f.shownWith, words)
}
