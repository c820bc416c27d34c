package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

var (
	fireball   = plume{color: color.NRGBA{105, 102, 100, 140}, radius: [2]float32{17, 52}, life: [2]float32{1.4, 2.1}, spread: 7, speed: 460, push: 90, drag: 8.5, rise: 28, burning: 0.95}
	quenched   = plume{color: color.NRGBA{200, 215, 220, 60}, radius: [2]float32{10, 34}, life: [2]float32{0.6, 1}, spread: 4, speed: 260, drag: 9, rise: 30, burning: 0.4}
	blastDust  = plume{color: color.NRGBA{170, 158, 140, 60}, radius: [2]float32{8, 30}, life: [2]float32{0.7, 1.2}, spread: 16, speed: 480, drag: 5, rise: 4}
	wallDust   = plume{color: color.NRGBA{190, 180, 165, 120}, radius: [2]float32{1.5, 9}, life: [2]float32{0.5, 0.9}, speed: 25, push: 110, drag: 7, rise: 5}
	wisp       = plume{color: color.NRGBA{170, 170, 170, 80}, radius: [2]float32{2, 9}, life: [2]float32{0.6, 1}, speed: 12, push: 35, drag: 4, rise: 16}
	gunSmoke   = plume{color: color.NRGBA{200, 200, 200, 60}, radius: [2]float32{3, 10}, life: fleeting, speed: 30, drag: 6, rise: 14}
	bloodMist  = plume{color: color.NRGBA{130, 12, 8, 140}, radius: [2]float32{3, 11}, life: fleeting, speed: 50, push: 50, drag: 8, rise: -14}
	trailSmoke = plume{color: color.NRGBA{205, 200, 195, 140}, radius: [2]float32{4, 16}, life: [2]float32{0.9, 1.5}, speed: 12, drag: 2.5, rise: 9}
	fuseSmoke  = plume{color: color.NRGBA{180, 180, 180, 105}, radius: [2]float32{2.5, 9}, life: [2]float32{0.7, 1}, speed: 7, drag: 2.5, rise: 12}
	gibMist    = plume{color: color.NRGBA{130, 12, 8, 150}, radius: [2]float32{2.5, 6}, life: [2]float32{0.4, 0.7}, speed: 10, drag: 4, rise: -24}
	spindrift  = plume{color: color.NRGBA{225, 235, 240, 80}, radius: [2]float32{3, 11}, life: fleeting, speed: 20, push: 120, drag: 7, rise: -8}
	exhaust    = plume{color: color.NRGBA{205, 200, 195, 0}, radius: [2]float32{5, 10}, life: [2]float32{0.14, 0.14}, speed: 20, drag: 8, burning: 0.14}

	emberColor = color.NRGBA{255, 120, 24, 255}
	greenColor = color.NRGBA{70, 255, 40, 255}
	blueColor  = color.NRGBA{70, 140, 255, 255}

	debris       = shower{color: emberColor, count: 56, speed: 480, push: 160, life: [2]float32{0.4, 1.4}, radius: 0.8}
	greenDebris  = debris.in(greenColor)
	ricochet     = shower{color: emberColor, count: 5, speed: 150, push: 220, life: [2]float32{0.12, 0.4}, radius: 0.25}
	boltSparks   = shower{color: color.NRGBA{255, 170, 30, 255}, count: 22, speed: 140, push: 170, life: [2]float32{0.25, 0.8}, radius: 0.35}
	bloodDrops   = shower{color: color.NRGBA{150, 12, 8, 255}, count: 26, speed: 110, push: 110, life: [2]float32{0.3, 0.6}, radius: 0.6, liquid: true}
	waterDrops   = shower{color: color.NRGBA{215, 235, 245, 255}, count: 16, speed: 55, push: 190, life: [2]float32{0.35, 0.7}, radius: 0.5, liquid: true}
	slimeDrops   = waterDrops.in(color.NRGBA{110, 190, 40, 255})
	shortCircuit = shower{color: emberColor, count: 14, speed: 70, push: 90, life: [2]float32{0.4, 1.1}, radius: 0.35}
	boltWake     = shower{color: boltSparks.color, speed: 22, push: 260, life: [2]float32{0.15, 0.35}, radius: 0.5}
	greenWake    = boltWake.in(greenColor)
	greenSparks  = boltSparks.in(greenColor)
	blueSparks   = boltSparks.in(blueColor)

	fireGlow  = blastStyle{animationTicks: 8, fading: evenly, radius: 340, light: mgl32.Vec3{0.9, 0.64, 0.22}}
	boltGlow  = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: mgl32.Vec3{1, 0.8, 0.2}}
	greenGlow = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: greenLight}
	blueGlow  = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: blueImpact.light}
)

func (r shower) in(c color.NRGBA) shower {
	r.color = c
	return r
}
