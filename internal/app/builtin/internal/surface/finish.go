package surface

import "github.com/q2vk/q2vk/internal/app/builtin/internal/paint"

// A finish is how a texture takes light, in the looks that have material maps.
type finish struct {
	roughness float64 // of its faces; joints and hollows are rougher
	depth     float64 // multiplies the pattern's heights
	polish    float64 // how much of the grain is ground away, leaving the joints
	tile      float64 // the side of tiles that each lean their own way, or 0
	gilt      bool    // its brass is polished
	glaze     bool    // and so are its blues and greens
	glow      float64 // of its brightest parts
}

var (
	roughStone    = finish{roughness: 0.72, depth: 1.15}
	dressedStone  = finish{roughness: 0.5, depth: 0.8}
	polishedStone = finish{roughness: 0.08, depth: 0.7, polish: 0.99}
	inlaid        = finish{roughness: 0.62, depth: 0.9, gilt: true, glaze: true}
	wroughtIron   = finish{roughness: 0.38, depth: 1, gilt: true}
	stainedGlass  = finish{roughness: 0.12, glow: 0.4}
	lampGlass     = finish{roughness: 0.3, glow: 0.8}
)

// finishes is by texture. For any other, the renderer derives maps from the colours.
var finishes = map[string]finish{
	"ashlar":   roughStone,
	"brick":    roughStone,
	"stripes":  {roughness: 0.45, depth: 0.9, polish: 0.4},
	"basalt":   {roughness: 0.33, depth: 1.1}, // damp
	"dressed":  {roughness: 0.42, depth: 0.8, polish: 0.5},
	"cornice":  dressedStone,
	"fluted":   {roughness: 0.36, depth: 0.9, polish: 0.3},
	"paving":   {roughness: 0.15, depth: 0.7, polish: 0.965},
	"chequer":  polishedStone,
	"flags":    {roughness: 0.18, depth: 0.9, polish: 0.93},
	"mosaic":   {roughness: 0.12, depth: 0.6, polish: 0.5, tile: 4},
	"arch":     inlaid,
	"darkarch": inlaid,
	"frieze":   inlaid,
	"coffer":   inlaid,
	"banner":   {roughness: 0.9, depth: 0.8, gilt: true},
	"iron":     wroughtIron,
	"girder":   wroughtIron,
	"door":     wroughtIron,
	"tread":    {roughness: 0.28, depth: 1},
	"brass":    {roughness: 0.2},
	"window":   stainedGlass,
	"rose":     stainedGlass,
	"furnace":  {roughness: 0.6, glow: 0.9},
	"amber":    lampGlass,
	"aqua":     lampGlass,
	"violet":   lampGlass,

	"temple/boards":    {roughness: 0.14, depth: 0.7, polish: 0.9},
	"temple/tiles":     {roughness: 0.25, depth: 0.9},
	"temple/granite":   roughStone,
	"temple/path":      dressedStone,
	"temple/gravel":    {roughness: 0.9, depth: 1},
	"temple/moss":      {roughness: 0.95, depth: 0.6},
	"temple/wall":      {roughness: 0.75, depth: 0.8},
	"temple/red":       {roughness: 0.16},
	"temple/blue":      {roughness: 0.16},
	"temple/gold":      {roughness: 0.2},
	"temple/shoji":     {roughness: 0.8, glow: 0.5},
	"temple/paper":     lampGlass,
	"temple/redpaper":  lampGlass,
	"temple/bluepaper": lampGlass,

	"reactor/panel":    {roughness: 0.22, depth: 0.8},
	"reactor/white":    {roughness: 0.2, depth: 0.8},
	"reactor/graphite": {roughness: 0.35, depth: 0.8},
	"reactor/deck":     {roughness: 0.12, depth: 0.7},
	"reactor/conduits": wroughtIron,
	"reactor/screen":   stainedGlass,
	"reactor/core":     lampGlass,
	"reactor/fuel":     lampGlass,
	"reactor/pad":      lampGlass,
	"reactor/cyan":     lampGlass,
	"reactor/amber":    lampGlass,
	"reactor/lamp":     lampGlass,
}

// shine is how far a colour is of the polished parts that the finish has, from 0 to 1.
func (f finish) shine(c paint.RGB) (shine float64) {
	peak := max(c.R, c.G, c.B) + 1e-6
	if f.gilt {
		shine = paint.Step(0.5, 0.4, c.B/peak) * paint.Step(0.62, 0.7, c.G/peak) * paint.Step(0.9, 1, c.R/peak)
	}
	if f.glaze {
		shine = max(shine, paint.Step(0.8, 0.6, c.R/peak))
	}
	return shine
}
