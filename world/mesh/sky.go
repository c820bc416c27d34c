package mesh

import "github.com/q2vk/q2vk/asset"

// LoadSky returns the sides of the sky box with a name such as "unit1_", in the order
// rt, bk, lf, ft, up, dn. A side that is missing is nil.
func LoadSky(library *asset.Library, name string) (sides [6]*asset.Texture) {
	for i, side := range [...]string{"rt", "bk", "lf", "ft", "up", "dn"} {
		// The PCX beside each TGA is the same picture in fewer colours.
		sides[i] = findIn(library, "env/"+name+side+".tga")
	}
	return sides
}
