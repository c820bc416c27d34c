package models

import "github.com/q2vk/q2vk/internal/app/builtin/internal/solid"

// Short names for the modelling kit, which nearly every line of this package uses.
type (
	shape    = solid.Solid
	vec      = solid.Vec
	profile  = solid.Profile
	sections = solid.Sections
	finish   = solid.Finish
)

var (
	join  = solid.Join
	lathe = solid.Lathe
	rod   = solid.Rod
	ball  = solid.Ball
	hoop  = solid.Hoop
	beam  = solid.Beam
	hull  = solid.Hull
	block = solid.Block
)

const (
	ceramic = solid.Ceramic
	enamel  = solid.Enamel
	dark    = solid.Dark
	steel   = solid.Steel
	brass   = solid.Brass
	ribbed  = solid.Ribbed
	teal    = solid.Teal
	olive   = solid.Olive
	navy    = solid.Navy
	aqua    = solid.Aqua
	amber   = solid.Amber
	ember   = solid.Ember
	lime    = solid.Lime
	violet  = solid.Violet
	azure   = solid.Azure
	white   = solid.White
)

// gem is a double pyramid, upright and centred.
func gem(f finish, sides int, radius, halfHeight float64) shape {
	return lathe(f, sides, profile{{-halfHeight, 0}, {0, radius}, {halfHeight, 0}}).Upright()
}

// casket is a box with bevelled edges that stands on z = 0.
func casket(f finish, halfDepth, halfWidth, height float64) shape {
	const bevel = 1
	return beam(f, sections{
		{0, halfWidth - bevel, halfDepth - bevel}, {bevel, halfWidth, halfDepth},
		{height - bevel, halfWidth, halfDepth}, {height, halfWidth - bevel, halfDepth - bevel},
	}).Upright()
}
