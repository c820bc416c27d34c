package texel

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/asset"
)

// Role is how a texture is used.
type Role struct {
	Brightened bool // see [Base]
	Emitting   bool // it is on a face that gives off light
	Skin       bool // it is on a model
}

// Material is a texture as the looks with material maps draw it. Its pictures are of one size.
type Material struct {
	Albedo *image.NRGBA
	Map    *image.NRGBA // the normal's X (right) and Y (down), roughness and glow
}

// The channels of a material map.
const (
	normalX = iota
	normalY
	roughnessChannel
	glowChannel
)

// NewMaterial takes what maps a pack has for a texture, and derives the others from its colours.
// No side is over limit.
func NewMaterial(texture *asset.Texture, maps asset.MaterialMaps, role Role, limit int) Material {
	painted := Base(texture.Image, false, limit)
	if maps.Color != nil {
		// The level was lit for its own textures, so another keeps their brightness.
		mean := brightnessOf(painted).mean()
		painted = Base(maps.Color, false, limit)
		scaleColors(painted, clamp(mean/(brightnessOf(painted).mean()+1e-6), 0.25, 2))
	}
	size := painted.Rect.Size()
	if maps.Normal != nil && maps.Normal.Rect.Dx() > size.X && painted.Opaque() {
		size = FitSize(maps.Normal.Rect.Size(), limit)
		painted = resized(painted, size)
	}
	m := Material{Albedo: Base(painted, role.Brightened, limit), Map: image.NewNRGBA(painted.Rect)}

	if maps.Normal == nil || maps.Roughness == nil {
		scales, kind := newScales(painted, texture.Width), substanceOf(texture.Name, role)
		scales.deriveNormals(m.Map, kind)
		scales.deriveRoughness(m.Map, painted, kind)
	}
	if maps.Normal != nil {
		m.takeNormals(resized(maps.Normal, size))
	}
	if maps.Roughness != nil {
		m.takeGrey(roughnessChannel, resized(maps.Roughness, size), 1)
	}
	switch {
	case maps.Emission != nil:
		m.takeEmission(resized(maps.Emission, size))
	case maps.Glow != nil:
		m.takeGrey(glowChannel, resized(maps.Glow, size), packGlow)
	case role.Emitting:
		m.deriveLampGlow(painted)
	default:
		m.deriveIndicatorGlow(painted, role, isDisplay(texture.Name))
	}
	return m
}

// packGlow is what a pack's full glow counts for. Packs mark whole screens and signs, which at a lamp's
// strength would burn out to white.
const packGlow = 0.6

func scaleColors(picture *image.NRGBA, factor float32) {
	for i, value := range picture.Pix {
		if i%4 != 3 {
			picture.Pix[i] = toByte(float32(value) / 255 * factor)
		}
	}
}

// resized takes an opaque picture.
func resized(picture *image.NRGBA, size image.Point) *image.NRGBA {
	if picture.Rect.Size() == size {
		return picture
	}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(scaled, scaled.Rect, (*image.RGBA)(picture), picture.Rect, draw.Src, nil)
	return (*image.NRGBA)(scaled)
}

func (m Material) takeNormals(normals *image.NRGBA) {
	flipped := greenPointsUp(normals)
	for i := 0; i < len(m.Map.Pix); i += 4 {
		x, y := normals.Pix[i], normals.Pix[i+1]
		if flipped {
			y = 255 - y
		}
		m.Map.Pix[i+normalX], m.Map.Pix[i+normalY] = x, y
	}
}

// greenPointsUp tells the two conventions for normal maps apart. The slopes of a surface have no curl:
// red changes down the picture as green changes across it, or just the opposite if green points up.
func greenPointsUp(normals *image.NRGBA) bool {
	var agreement, redSquares, greenSquares float64
	for y := range normals.Rect.Dy() - 1 {
		row, below := normals.Pix[y*normals.Stride:], normals.Pix[(y+1)*normals.Stride:]
		for x := 0; x < 4*(normals.Rect.Dx()-1); x += 4 {
			redDown := float64(int(below[x]) + int(below[x+4]) - int(row[x]) - int(row[x+4]))
			greenAcross := float64(int(row[x+5]) + int(below[x+5]) - int(row[x+1]) - int(below[x+1]))
			agreement += redDown * greenAcross
			redSquares += redDown * redDown
			greenSquares += greenAcross * greenAcross
		}
	}
	const leastCorrelation = 0.1
	return agreement < -leastCorrelation*math.Sqrt(redSquares*greenSquares)
}

func (m Material) takeGrey(channel int, picture *image.NRGBA, factor float32) {
	for i := 0; i < len(m.Map.Pix); i += 4 {
		m.Map.Pix[i+channel] = toByte(peakOf(picture.Pix[i:]) * factor)
	}
}

// takeEmission moves the albedo toward the light's colour, since what glows is the albedo.
func (m Material) takeEmission(emission *image.NRGBA) {
	for i := 0; i < len(m.Map.Pix); i += 4 {
		light, albedo := emission.Pix[i:][:3], m.Albedo.Pix[i:][:3]
		peak := peakOf(light)
		if peak == 0 {
			continue
		}
		shown := max(peak, peakOf(albedo))
		share := peak / shown
		for c := range albedo {
			own := float32(albedo[c]) / 255
			albedo[c] = toByte(own + (float32(light[c])/255/share-own)*share)
		}
		m.Map.Pix[i+glowChannel] = toByte(share * share * packGlow)
	}
}

// peakOf is a texel's brightest channel, from 0 to 1.
func peakOf(texel []uint8) float32 { return float32(max(texel[0], texel[1], texel[2])) / 255 }

func saturationOf(texel []uint8) float32 {
	return 1 - (float32(min(texel[0], texel[1], texel[2]))+1)/(float32(max(texel[0], texel[1], texel[2]))+1)
}
