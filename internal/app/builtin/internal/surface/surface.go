// Package surface paints the built-in maps' textures. Each is a function from a point to a
// colour and a height, and the relief is lit into the picture.
package surface

import (
	"cmp"
	"maps"
	"math"
	"strings"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
)

// pattern gives the colour and the height at a point, in world units.
type pattern func(x, y float64) (paint.RGB, float64)

type texture struct {
	width, height int
	pattern       pattern
}

var textures = func() map[string]texture {
	all := maps.Clone(arenaTextures)
	maps.Copy(all, templeTextures)
	maps.Copy(all, reactorTextures)
	return all
}()

// Path is a texture's name in a map. One that names no folder is the arena's.
func Path(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return "arena/" + name
}

var arenaTextures = map[string]texture{
	"ashlar":   {128, 128, ashlar},
	"arch":     {160, 88, archFace(deepTeal, paleStone, redStone)},
	"darkarch": {160, 88, archFace(paint.Hex(0x39434f), paint.Hex(0xa9b2b4), paint.Hex(0x4f7f82))},
	"stripes":  {64, 32, stripes},
	"brick":    {128, 128, brick},
	"basalt":   {128, 128, basalt},
	"dressed":  {64, 64, dressed},
	"paving":   {128, 128, paving},
	"chequer":  {128, 128, chequer},
	"flags":    {128, 128, flagstones},
	"cornice":  {64, 16, cornice},
	"fluted":   {32, 128, fluted},
	"mosaic":   {64, 64, mosaic},
	"frieze":   {64, 32, frieze},
	"coffer":   {64, 64, coffer},
	"banner":   {64, 160, banner},
	"window":   {64, 64, window},
	"rose":     {128, 128, rose},
	"iron":     {64, 64, iron},
	"girder":   {64, 16, girder},
	"tread":    {64, 64, tread},
	"brass":    {32, 32, brass},
	"door":     {96, 128, door},
	"furnace":  {32, 32, furnace},
	"amber":    {16, 16, lamp(paint.Amber)},
	"aqua":     {16, 16, lamp(paint.Aqua)},
	"violet":   {16, 16, lamp(paint.Violet)},
	"water":    {64, 64, water},
	"sky":      {16, 16, plain(paint.Hex(0x8fa8e8))}, // never drawn: it colours the sky's light
	"physical": {16, 16, plain(paint.Slate)},         // never drawn: clip and ladder brushes
}

// texelSizes lists the textures whose texel is not one world unit. Light is stored
// every 16 texels, so the ground that takes the sun's shadows has small texels, and
// evenly lit expanses have large ones to keep the map small.
var texelSizes = map[string]float64{"paving": 0.5, "coffer": 2, "basalt": 2, "brick": 2, "iron": 2, "tread": 2, "brass": 2, "dressed": 2}

// TexelSize is the scale at which a map should lay a texture.
func TexelSize(name string) float64 { return cmp.Or(texelSizes[name], 1) }

// Add files the textures under textures/.
func Add(files catalog.Files) {
	for name, t := range textures {
		picture.AddTexture(files, Path(name), func() paint.Canvas {
			canvas := t.draw()
			canvas.Scale = int(float64(canvas.Scale) * TexelSize(name))
			return canvas
		})
	}
}

// AddForCompiler files the textures as a map compiler wants them: as TGA, from which
// it takes the colour of bounced light, and with a picture that holds the palette.
func AddForCompiler(files catalog.Files) {
	Add(files)
	for name, t := range textures {
		files["textures/"+Path(name)+".tga"] = func() []byte { return picture.TGA(t.draw().Image) }
	}
	picture.AddPic(files, "pics/colormap", func() paint.Canvas { return paint.NewCanvas(16, 16, 1) })
}

// draw lights the relief from the upper left, at half brightness because the
// renderer doubles wall textures.
func (t texture) draw() paint.Canvas {
	s := t.sample()
	canvas := paint.NewCanvas(t.width, t.height, int(s.scale))
	for y := range s.height {
		for x := range s.width {
			slope := (0.45*(s.reliefAt(x+1, y)-s.reliefAt(x-1, y)) + 0.9*(s.reliefAt(x, y+1)-s.reliefAt(x, y-1))) * s.scale / 2
			light := 1 + 0.5*slope/(1+math.Abs(slope))
			canvas.Image.SetNRGBA(x, y, s.colors[y*s.width+x].Times(light/2).Pixel(1))
		}
	}
	return canvas
}

func plain(c paint.RGB) pattern {
	return func(_, _ float64) (paint.RGB, float64) { return c, 0 }
}

// wrap is v modulo period, never negative.
func wrap(v, period float64) float64 { return v - period*math.Floor(v/period) }

// fromMiddle is the distance from v to the middle of its period.
func fromMiddle(v, period float64) float64 { return math.Abs(wrap(v, period) - period/2) }

// fromEdge is the distance from v to the nearest multiple of period.
func fromEdge(v, period float64) float64 { return period/2 - fromMiddle(v, period) }

// inside is 1 where a distance is negative, with a soft edge.
func inside(distance float64) float64 { return paint.Step(0.3, -0.3, distance) }
