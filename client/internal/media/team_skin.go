package media

import (
	"image"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

type teamSkin struct {
	plain *asset.Texture
	team  teams.Team
}

// TeamSkin dyes a skin or a portrait in a team's colour, for a model that has none of its
// own for teams. It returns nil for nil.
func (s *Store) TeamSkin(plain *asset.Texture, team teams.Team) *asset.Texture {
	key := teamSkin{plain, team}
	if plain != nil && s.teamSkins[key] == nil {
		dyed := asset.NewTexture(plain.Name+"#"+team.String(), dye(plain.Image, team))
		dyed.Width, dyed.Height = plain.Width, plain.Height
		s.teamSkins[key] = dyed
	}
	return s.teamSkins[key]
}

// dye keeps each pixel's brightness. A grey one keeps some of its grey, so that plates still stand out from cloth.
func dye(plain *image.NRGBA, team teams.Team) *image.NRGBA {
	colour := [...][3]float32{teams.Red: {1.7, 0.22, 0.18}, teams.Blue: {0.25, 0.65, 1.9}}[team]
	dyed := image.NewNRGBA(plain.Rect)
	for y := plain.Rect.Min.Y; y < plain.Rect.Max.Y; y++ {
		for x := plain.Rect.Min.X; x < plain.Rect.Max.X; x++ {
			p := plain.NRGBAAt(x, y)
			brightest := float32(max(p.R, p.G, p.B, 1))
			saturation := 1 - float32(min(p.R, p.G, p.B))/brightest
			share := min(0.3+1.4*saturation, 1)
			channel := func(i int) uint8 { return uint8(min(brightest*(1-share+share*colour[i]), 255)) }
			p.R, p.G, p.B = channel(0), channel(1), channel(2)
			dyed.SetNRGBA(x, y, p)
		}
	}
	return dyed
}
