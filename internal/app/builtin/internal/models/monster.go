package models

import (
	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// addMonster files what is drawn for a monster whose model is absent. It has a
// player's size and frames.
func addMonster(files catalog.Files) {
	files["models/monsters/standin/tris.md2"] = func() []byte {
		body, cannon := brute(), armCannon()
		return solid.MD2(perform(len(animations), func(p pose) shape {
			return join(body.posed(p), cannon.Place(p.hand()))
		}), 0, houseSkin)
	}
	files["models/deadbods/dude/tris.md2"] = func() []byte {
		body := warden()
		return solid.MD2(sequence("body", 6, func(frame int) shape {
			p := standing
			fall(vec{88 - 176*float64(frame%2), 20 * float64(frame), 0})(&p, 0, 1)
			return body.posed(p).Move(0, 0, 24)
		}), 0, houseSkin)
	}
}

// brute is a hunched, horned cousin of the warden, with one burning eye.
func brute() figure {
	f := warden()
	horn := lathe(brass, 4, profile{{0, 1.6}, {9, 0}})
	f.head = join(
		hull(steel, sections{{-3, 3, 3}, {2, 3.8, 3.4}, {6, 2.2, 2, -1}}),
		ball(ember, 6, 1.9).Move(5.6, 0, -0.4),
		horn.Turn(-40, 55, 0).Move(0, 2.5, 1.5).Pair(),
	).Move(3, 0, 2)
	f.chest = join(
		rod(ribbed, 6, 0, 5, 4.2).Upright(),
		hull(dark, sections{{3.5, 5, 4}, {11, 8.5, 6.5, 0.8}, {18, 6, 4.5, 2.5}}).Upright(),
		block(ember, 4, 5.6, 3, 7, 7.8).Row(3, 0.3, 0, 1.6),
		join(ball(enamel, 6, 4.8), horn.Turn(-65, 90, 0).Move(0, 1, 3)).Move(0, 9, 13.5).Pair(),
	)
	f.thigh = lathe(dark, 6, profile{{-1, 3.4}, {4, 3.9}, {legBone, 2.4}})
	f.shin = lathe(steel, 6, profile{{-1.5, 2}, {2, 3.4}, {legBone, 2.6}})
	f.forearm = lathe(steel, 6, profile{{-1, 2}, {3, 3.2}, {armBone + 1.5, 2.4}})
	return f
}

func armCannon() shape {
	return join(lathe(dark, 6, profile{{-2, 2.2}, {1, 3}, {13, 2.2}}), rod(ember, 6, 13, 13.6, 1.6), rod(brass, 6, 9, 10.5, 2.9))
}
