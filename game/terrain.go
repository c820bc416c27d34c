package game

import (
	"cmp"
	"fmt"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

// lightStyles are the flickers and pulses that maps refer to by number, a letter a
// frame from "a", dark, through "m", normal.
var lightStyles = [...]string{
	0:  "m",
	1:  "mmnmmommommnonmmonqnmmo",
	2:  "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
	3:  "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
	4:  "mamamamamama",
	5:  "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
	6:  "nmonqnmomnmomomno",
	7:  "mmmaaaabcdefgmmmmaaaammmaamm",
	8:  "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
	9:  "aaaaaaaazzzzzzzz",
	10: "mmamammmmammamamaaamammma",
	11: "abcdefghijklmnopqrrqponmlkjihgfedcba",
	63: "a",
}

// spawnTerrain reads worldspawn, the entity that describes the level as a whole.
func spawnTerrain(w *entity.World, _ *entity.Entity, keys *entity.Keys) {
	w.Title, w.NextMap = cmp.Or(keys.Text("message"), w.Title), keys.Word("nextmap")
	w.Gravity = keys.Float("gravity", w.Gravity)
	axis := keys.Vec3("skyaxis")
	w.SetConfig(protocol.ConfigLevelName, w.Title)
	w.SetConfig(protocol.ConfigSky, cmp.Or(keys.Text("sky"), "unit1_"))
	w.SetConfig(protocol.ConfigSkyRotate, fmt.Sprint(keys.Float("skyrotate", 0)))
	w.SetConfig(protocol.ConfigSkyAxis, fmt.Sprint(axis[0], axis[1], axis[2]))
	w.SetConfig(protocol.ConfigMusic, cmp.Or(keys.Word("sounds"), "0"))
	for style, pattern := range lightStyles {
		if pattern != "" {
			w.SetConfig(protocol.LightConfig(style), pattern)
		}
	}
}
