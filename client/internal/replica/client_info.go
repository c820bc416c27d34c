package replica

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

// A clientInfo is how a player has chosen to look.
type clientInfo struct {
	name    string
	body    string // the folder under players/ that was asked for, which also has the voice
	model   *asset.Model
	skin    *asset.Texture // nil for the model's own
	icon    *asset.Texture
	weapons []*asset.Model // in the order of precached.weapons
}

const (
	plainBody = "male"
	plainSkin = "grunt"
)

func (s *Replica) clientInfo(number int) *clientInfo {
	number &= protocol.MaxPlayers - 1
	if s.precached.clientInfos[number] == nil {
		config := cmp.Or(s.Config(protocol.PlayerConfig(number)), `\`+s.precached.worn[number])
		s.precached.clientInfos[number] = s.loadClientInfo(config)
	}
	return s.precached.clientInfos[number]
}

// loadClientInfo takes `name\body/skin`. Players wear skins that others lack all the
// time, so the nearest one at hand is used without a warning.
func (s *Replica) loadClientInfo(config string) *clientInfo {
	name, choice, _ := strings.Cut(config, `\`)
	body, skin, _ := strings.Cut(strings.ReplaceAll(choice, `\`, "/"), "/")
	o := &clientInfo{name: name, body: cmp.Or(body, plainBody)}

	folder := "players/" + o.body + "/"
	if !s.store.Has(folder + "tris.md2") {
		folder = "players/" + plainBody + "/"
	}
	o.model = s.store.Model(folder + "tris.md2")
	for _, skin := range []string{skin, plainSkin, "athena", "ps9000"} {
		o.skin = s.store.Skin(folder + skin + ".pcx")
		if o.skin != nil {
			o.icon = s.store.Skin(folder + skin + "_i.pcx")
			break
		}
	}
	if o.icon == nil {
		o.icon = s.store.Skin("players/" + plainBody + "/" + plainSkin + "_i.pcx")
	}
	if team, ok := teams.Wearing(skin); ok && s.store.Skin(folder+skin+".pcx") == nil {
		o.skin, o.icon = s.store.TeamSkin(o.skin, team), s.store.TeamSkin(o.icon, team)
	}
	for _, file := range s.precached.weapons {
		var weapon *asset.Model
		for _, path := range []string{folder + file, folder + s.precached.weapons[0]} {
			if weapon == nil && s.store.Matches(path, folder+"tris.md2") {
				weapon = s.store.Model(path)
			}
		}
		o.weapons = append(o.weapons, weapon)
	}
	return o
}

func (o *clientInfo) weapon(index int) *asset.Model {
	if index >= len(o.weapons) {
		index = 0
	}
	return o.weapons[index]
}

// Player returns the name and portrait of the player with a number from 0.
func (s *Replica) Player(number int) (name string, icon *asset.Texture) {
	o := s.clientInfo(number)
	return o.name, o.icon
}
