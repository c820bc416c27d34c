package export

import (
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
)

// playerSkin returns a picture from the folder of a Quake 2 player model, or of its
// weapon, which in the game the player chooses. It returns nil if the model's own will do.
func playerSkin(library *asset.Library, model string, own *asset.Texture) *asset.Texture {
	folder, name := path.Dir(model), stem(path.Base(model))
	// For want of its own, a weapon may have been given the body's "skin.pcx".
	misdressed := isWeapon(name) && own.Name == path.Join(folder, "skin") || isIcon(stem(own.Name))
	if !own.Missing && !misdressed || path.Ext(model) == ".md3" || path.Ext(model) == ".mdl" {
		return nil
	}
	choices := []string{name, "weapon"}
	if !isWeapon(name) {
		namesNoSkin := own.Name == stem(model)
		choices = bodySkins(asset.Stack(library.Files()), model, namesNoSkin || strings.HasPrefix(model, "players/"))
	}
	for _, choice := range choices {
		if skin, err := library.FindTexture(path.Join(folder, choice)); err == nil {
			return skin
		}
	}
	return nil
}

// bodySkins lists what may be skins beside a model, best first: those that have an icon,
// and of them team colours last. Any other picture is trusted only in a player's folder.
func bodySkins(files *asset.FS, model string, isPlayer bool) []string {
	entries, _ := files.ReadDir(path.Dir(model)) // no folder has no skins
	home, _ := files.Source(model)
	var usual, team, others []string
	for _, entry := range entries {
		source, _ := files.Source(path.Join(path.Dir(model), entry.Name()))
		switch name := stem(entry.Name()); {
		case source != home: // it is for another model of the same name
		case isWeapon(name):
		case isIcon(name) && strings.HasPrefix(name, "ctf_"):
			team = append(team, strings.TrimSuffix(name, "_i"))
		case isIcon(name):
			usual = append(usual, strings.TrimSuffix(name, "_i"))
		case isPlayer:
			others = append(others, name)
		}
	}
	return slices.Concat(usual, team, others)
}

func isIcon(name string) bool { return strings.HasSuffix(name, "_i") }

func isWeapon(name string) bool {
	return strings.HasPrefix(name, "weapon") || strings.HasPrefix(name, "w_") || name == "a_grenades"
}
