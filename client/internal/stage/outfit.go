package stage

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/protocol"
)

// An outfit is how a player has chosen to look.
type outfit struct {
	name    string
	body    string // the folder under players/ that was asked for, which also has the voice
	model   *asset.Model
	skin    *asset.Texture // nil for the model's own
	icon    *asset.Texture
	weapons []*asset.Model // as the cast lists them
}

const (
	plainBody = "male"
	plainSkin = "grunt"
)

func (s *Stage) outfit(number int) *outfit {
	number &= protocol.MaxPlayers - 1
	if s.cast.outfits[number] == nil {
		s.cast.outfits[number] = s.loadOutfit(s.Config(protocol.PlayerConfig(number)))
	}
	return s.cast.outfits[number]
}

// loadOutfit takes `name\body/skin`. Players wear skins that others lack all the
// time, so the nearest one at hand stands in without a warning.
func (s *Stage) loadOutfit(config string) *outfit {
	name, choice, _ := strings.Cut(config, `\`)
	body, skin, _ := strings.Cut(strings.ReplaceAll(choice, `\`, "/"), "/")
	o := &outfit{name: name, body: cmp.Or(body, plainBody)}

	folder := "players/" + o.body + "/"
	if !s.store.Has(folder + "tris.md2") {
		folder = "players/" + plainBody + "/"
	}
	o.model = s.store.Model(folder + "tris.md2")
	for _, skin := range []string{skin, plainSkin, "athena", "ps9000"} {
		if o.skin = s.store.Skin(folder + skin + ".pcx"); o.skin != nil {
			o.icon = s.store.Skin(folder + skin + "_i.pcx")
			break
		}
	}
	if o.icon == nil {
		o.icon = s.store.Skin("players/" + plainBody + "/" + plainSkin + "_i.pcx")
	}
	for _, file := range s.cast.weapons {
		var weapon *asset.Model
		for _, path := range []string{folder + file, folder + s.cast.weapons[0]} {
			if weapon == nil && s.store.Matches(path, folder+"tris.md2") {
				weapon = s.store.Model(path)
			}
		}
		o.weapons = append(o.weapons, weapon)
	}
	return o
}

func (o *outfit) weapon(index int) *asset.Model {
	if index >= len(o.weapons) {
		index = 0
	}
	return o.weapons[index]
}

// Player returns the name and portrait of the player with a number from 0.
func (s *Stage) Player(number int) (name string, icon *asset.Texture) {
	o := s.outfit(number)
	return o.name, o.icon
}
