package solid

import "math"

// Profile lists the rings of a turned shape as x and radius, by rising x.
type Profile [][2]float64

// Sections lists the cross-sections of a beam as x, half-width, half-height and the
// height of the middle, by rising x.
type Sections [][4]float64

// Lathe turns a profile round the x axis. An even number of sides puts a flat on top.
func Lathe(finish Finish, sides int, profile Profile) Solid {
	rings := make([][]Vec, len(profile))
	for i, ring := range profile {
		if ring[1] == 0 {
			rings[i] = []Vec{{ring[0], 0, 0}}
			continue
		}
		for side := range sides {
			sin, cos := math.Sincos((float64(side) + 0.5) * 2 * math.Pi / float64(sides))
			rings[i] = append(rings[i], Vec{ring[0], -ring[1] * sin, ring[1] * cos})
		}
	}
	return loft(finish, sides, rings)
}

// Rod is a prism along the x axis.
func Rod(finish Finish, sides int, x0, x1, radius float64) Solid {
	return Lathe(finish, sides, Profile{{x0, radius}, {x1, radius}})
}

// Ball is a faceted sphere.
func Ball(finish Finish, sides int, radius float64) Solid {
	profile := make(Profile, sides/2+1)
	for i := range profile {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(sides/2))
		profile[i] = [2]float64{-radius * cos, radius * math.Round(sin*1e6) / 1e6}
	}
	return Lathe(finish, sides, profile)
}

// Hoop is a ring round the x axis.
func Hoop(finish Finish, sides int, x0, x1, inner, outer float64) Solid {
	hoop := Lathe(finish, sides, Profile{{x0, inner}, {x0, outer}, {x1, outer}, {x1, inner}, {x0, inner}})
	hoop.faces = hoop.faces[:4*sides] // no caps
	return hoop
}

// Beam joins rectangular sections.
func Beam(finish Finish, sections Sections) Solid {
	return sweep(finish, sections, [][2]float64{{-1, 1}, {-1, -1}, {1, -1}, {1, 1}})
}

// Hull is a Beam with its long edges cut off.
func Hull(finish Finish, sections Sections) Solid {
	const k = 0.58
	return sweep(finish, sections, [][2]float64{{-k, 1}, {-1, k}, {-1, -k}, {-k, -1}, {k, -1}, {1, -k}, {1, k}, {k, 1}})
}

// Block is a box that lies evenly about y = 0.
func Block(finish Finish, x0, x1, halfWidth, z0, z1 float64) Solid {
	half, middle := (z1-z0)/2, (z0+z1)/2
	return Beam(finish, Sections{{x0, halfWidth, half, middle}, {x1, halfWidth, half, middle}})
}

func sweep(finish Finish, sections Sections, outline [][2]float64) Solid {
	rings := make([][]Vec, len(sections))
	for i, s := range sections {
		for _, p := range outline {
			rings[i] = append(rings[i], Vec{s[0], p[0] * s[1], p[1]*s[2] + s[3]})
		}
	}
	return loft(finish, len(outline), rings)
}

// loft skins rings that run counter-clockwise seen from ahead, and then caps the
// ends. A ring of one point is a tip.
func loft(finish Finish, sides int, rings [][]Vec) Solid {
	var s Solid
	starts := make([]int, len(rings))
	for i, ring := range rings {
		starts[i] = len(s.points)
		s.points = append(s.points, ring...)
	}
	at := func(ring, side int) int { return starts[ring] + side%len(rings[ring]) }
	for ring := range len(rings) - 1 {
		for side := range sides {
			a, b, c, d := at(ring, side), at(ring, side+1), at(ring+1, side+1), at(ring+1, side)
			if a == b {
				b, c = c, d
			}
			s.faces = append(s.faces, face{corners: [4]int{a, b, c, d}, finish: finish})
		}
	}
	last := len(rings) - 1
	for side := 1; side < sides-1; side += 2 {
		end := min(side+2, sides-1)
		if len(rings[0]) > 1 {
			s.faces = append(s.faces, face{[4]int{0, sides - side, sides - side - 1, sides - end}, finish, sides > 4})
		}
		if len(rings[last]) > 1 {
			s.faces = append(s.faces, face{[4]int{at(last, 0), at(last, side), at(last, side+1), at(last, end)}, finish, sides > 4})
		}
	}
	return s
}
