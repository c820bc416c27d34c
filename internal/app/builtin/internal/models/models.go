// Package models builds the stand-in models and sprites. They share one style:
// faceted machines of ceramic, dark steel and brass, each with a coloured glow that
// says what it does.
package models

import (
	"fmt"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// houseSkin has a name of its own so that real data never lays one of its skins on
// a built-in mesh.
const houseSkin = "models/builtin/skin.png"

// Add files every model, skin and sprite.
func Add(files catalog.Files) {
	addLivery(files, houseSkin, func(*solid.Livery) {})
	addWeapons(files)
	addItems(files)
	addObjects(files)
	addEffects(files)
	addSprites(files)
	addPlayers(files)
	addMonster(files)
}

// Icons returns the subject of each HUD icon, turned to face the viewer, by the
// picture's name.
func Icons() map[string]func() solid.Solid {
	icons := map[string]func() solid.Solid{}
	for _, w := range weapons {
		icons[w.icon] = func() solid.Solid { return w.build(action{}).Turn(-32, 0, 0).Turn(0, 78, 0) }
	}
	for _, item := range items {
		if item.icon != "" {
			icons[item.icon] = func() solid.Solid { return item.build().Turn(0, -22, 0).Turn(16, 0, 0) }
		}
	}
	icons["a_blaster"] = icons["w_blaster"]
	return icons
}

// addStill files a model of one frame as models/folder/tris.md2.
func addStill(files catalog.Files, folder string, build func() solid.Solid) {
	files["models/"+folder+"/tris.md2"] = func() []byte {
		return solid.MD2([]solid.Frame{{Name: "still", Solid: build()}}, 0, houseSkin)
	}
}

// sequence makes the frames of one animation, named name01, name02 and so on.
func sequence(name string, count int, pose func(frame int) solid.Solid) []solid.Frame {
	frames := make([]solid.Frame, count)
	for i := range frames {
		frames[i] = solid.Frame{Name: fmt.Sprintf("%s%02d", name, i+1), Solid: pose(i)}
	}
	return frames
}
