// Package renderpath lists the render paths of the renderers in this program, for the
// parts that offer them to the user and may not import a renderer.
package renderpath

import (
	"cmp"
	"slices"
	"strings"
)

// Path is a value of r_path, with its label in the menus.
type Path struct {
	Name, Label string
	Summary     string // what it does, in a sentence
	Rank        int    // in lists
}

var all = []Path{{"auto", "Automatic", "Takes the path that suits the device and the level.", -1}}

// Register adds a path. It is called only while packages are initialized.
func Register(p Path) {
	p.Label = cmp.Or(p.Label, strings.ToUpper(p.Name[:1])+p.Name[1:])
	all = append(all, p)
	slices.SortFunc(all, func(a, b Path) int { return a.Rank - b.Rank })
}

// All returns the automatic choice, and then the paths by rank.
func All() []Path { return slices.Clone(all) }

// Choices names them in a phrase such as "auto, classic or gpu".
func Choices() string {
	phrase := all[0].Name
	for i, p := range all[1:] {
		separator := ", "
		if i == len(all)-2 {
			separator = " or "
		}
		phrase += separator + p.Name
	}
	return phrase
}
