package texel

import (
	"path"
	"slices"
	"strings"
)

// substance is what a texture seems to be made of.
type substance struct {
	roughness float32 // on average
	wear      float32 // how much smoother its raised parts are than its hollows
	tilt      float32 // the most that its slopes come to, as a root mean square
	bulk      float32 // the weight of broad shapes, against fine ones
}

var (
	metal   = substance{roughness: 0.5, wear: 0.11, tilt: 0.27, bulk: 1}
	glass   = substance{roughness: 0.3, wear: 0.03, tilt: 0.06, bulk: 0.5}
	tile    = substance{roughness: 0.42, wear: 0.12, tilt: 0.18, bulk: 0.6}
	masonry = substance{roughness: 0.78, wear: 0.08, tilt: 0.32, bulk: 1.4}
	rock    = substance{roughness: 0.82, wear: 0.08, tilt: 0.42, bulk: 2.6}
	soil    = substance{roughness: 0.95, wear: 0.02, tilt: 0.26, bulk: 1.6}
	timber  = substance{roughness: 0.7, wear: 0.08, tilt: 0.2, bulk: 0.7}
	unknown = substance{roughness: 0.58, wear: 0.11, tilt: 0.26, bulk: 1}
	// A skin has its light painted in, and its seams would show in deep relief.
	modelSkin = substance{roughness: 0.52, wear: 0.1, tilt: 0.17, bulk: 0.4}
)

// substances are told by parts of a texture's name, as Quake's artists shortened them. The first that fits holds.
var substances = []struct {
	substance
	words []string
}{
	{glass, []string{"glass", "wndow", "window", "screen", "monitor"}},
	{soil, []string{"grass", "dirt", "sand", "mud", "moss", "gravel", "snow", "ground", "carpet", "cloth", "banner"}},
	{rock, []string{"rock", "cliff", "mine", "cave"}},
	{tile, []string{"tile", "marble"}},
	{metal, []string{"met", "mtal", "steel", "iron", "pip", "grat", "plat", "comp", "tech", "door", "support", "supprt"}},
	{masonry, []string{"brick", "brik", "stone", "block", "concrete", "cement", "plaster", "cindr"}},
	{timber, []string{"wood", "plank", "crate"}},
}

func substanceOf(name string, role Role) substance {
	if role.Skin {
		return modelSkin
	}
	// The file's name says more than its folder's.
	for _, part := range []string{path.Base(name), path.Dir(name)} {
		for _, known := range substances {
			if mentions(part, known.words...) {
				return known.substance
			}
		}
	}
	return unknown
}

// isDisplay reports whether a wall is named as a computer, a button, a sign or a lamp.
func isDisplay(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, "bt") ||
		mentions(base, "+", "comp", "screen", "monitor", "button", "switch", "alarm", "arrow", "exit", "keydr", "lt_", "lt1", "lt3", "lite", "light", "lamp")
}

func mentions(name string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}
