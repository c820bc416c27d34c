package menu

import (
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

var hands = counted("Right", "Left", "Hidden")

func playerPage(m *Menu) page {
	looks := m.Recall(func() []string { return catalog.Looks(m.Files) })
	look := m.variable(cvar.Skin)
	model := setting{help: "Others see this model if they have it too.", get: func() string { return path.Dir(look.get()) }}
	model.set = func(name string) {
		look.set(looks[slices.IndexFunc(looks, func(look string) bool { return path.Dir(look) == name })])
		if name == "male" || name == "female" {
			m.variable(cvar.Gender).set(name)
		}
	}
	m.modelPreview.wake()
	return page{title: "Player", player: look.get, items: func() []item {
		var models, skins []option
		for _, look := range looks {
			name, skin, _ := strings.Cut(look, "/")
			if len(models) == 0 || models[len(models)-1].value != name {
				models = append(models, option{value: name, label: capitalised(name)})
			}
			if strings.EqualFold(name, model.get()) {
				skins = append(skins, option{value: look, label: capitalised(skin)})
			}
		}
		return []item{
			text("Name", m.variable(cvar.Name), 15, "unnamed"),
			choose("Model", model, models...),
			choose("Skin", look, skins...).withHelp("In a game with teams by skin, this is your side."),
			choose("Spoken of as", m.variable(cvar.Gender), labelled("male", "He", "female", "She", "none", "It")...).withHelp("In the messages that tell of deaths."),
			choose("Weapon hand", m.variable(cvar.Hand), hands...).withHelp("A hidden weapon fires from the middle of the view."),
		}
	}}
}
