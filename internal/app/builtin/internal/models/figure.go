package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// The length of each of a limb's two bones.
const armBone, legBone = 8.5, 12

// figure is the parts of a walking machine. Limbs are built along x from their
// upper joint, with z toward the knee or the elbow.
type figure struct {
	head, chest, hips, thigh, shin, foot, upperArm, forearm shape
}

// warden is the player.
func warden() figure {
	return figure{
		head: helmet(ceramic), chest: chest(), thigh: thigh(), shin: shin(), upperArm: upperArm(), forearm: forearm(),
		hips: join(
			hull(dark, sections{{-3, 2.5, 2.4}, {2.5, 4.6, 3.2}}).Upright(),
			beam(enamel, sections{{-6.5, 1, 0.4, -4}, {1.5, 2, 0.5, -3.2}}).Upright(),
		),
		foot: beam(dark, sections{{-2.8, 2, 1.5, -1}, {2, 2.2, 1.5, -1}, {6, 1.6, 0.6, -1.9}}),
	}
}

// helmet stands on the neck at the origin.
func helmet(plate finish) shape {
	return join(
		hull(plate, sections{{0, 2.2, 2.6, -0.6}, {2.5, 3.3, 3.7}, {6, 3.2, 3.6}, {8, 1.8, 2.2, 0.3}}).Upright(),
		beam(dark, sections{{1, 3.45, 1.5, 4}, {4, 2.3, 1.5, 3.8}}),
		beam(aqua, sections{{2, 3.3, 0.55, 4.4}, {4.3, 2.2, 0.55, 4.2}}),
		beam(enamel, sections{{-5, 0.4, 1.2, 6.4}, {-1, 0.6, 1.6, 8.2}, {3.3, 0.5, 0.6, 6.8}}),
	)
}

// chest stands on the waist at the origin.
func chest() shape {
	return join(
		rod(ribbed, 6, 0, 5, 3.6).Upright(),
		hull(enamel, sections{{4, 4.2, 3.3}, {10.5, 6.6, 4.9, -0.4}, {14.5, 5.6, 3.4}}).Upright(),
		gem(aqua, 4, 2.2, 2.6).Move(4.7, 0, 10),
		beam(ceramic, sections{{0, 3.2, 1.2}, {3, 3.8, 2.2}, {6, 2.8, 1.2, -1}}).Turn(8, 90, 0).Move(0, 5, 14).Pair(),
		block(dark, -7.5, -3.5, 3.8, 6, 14),
		block(aqua, -7.9, -7.5, 2.4, 8, 9.5),
	)
}

func thigh() shape { return lathe(enamel, 6, profile{{-1, 2.9}, {4, 3.3}, {legBone, 2.2}}) }

func shin() shape {
	return join(
		lathe(ceramic, 6, profile{{0, 2.3}, {3.5, 3}, {legBone, 2}}),
		beam(brass, sections{{-2, 1.1, 0.7, 1.8}, {2, 1.7, 1, 2.4}}),
	)
}

func upperArm() shape { return lathe(dark, 5, profile{{-1, 2.3}, {armBone + 0.5, 1.8}}) }

func forearm() shape {
	return join(lathe(ceramic, 6, profile{{-0.5, 1.9}, {2.5, 2.5}, {armBone - 1.8, 1.6}}), block(dark, armBone-1.8, armBone+1.5, 1.4, -1.5, 1.5))
}

// pose places a figure whose feet stand on z = -24. Angles are pitch, yaw and roll.
type pose struct {
	hips, bodyAngles        vec // the whole body turns about the hips
	chestAngles, headAngles vec
	feet                    [2]vec // left and right ankles
	gun, gunAngles          vec    // the right hand, from the waist
	gesture                 vec    // where the left hand would go, from the waist
	gesturing               float64
}

func (p pose) body() mgl64.Mat4 { return solid.Transform(p.hips, p.bodyAngles) }

func (p pose) waist() mgl64.Mat4 { return p.body().Mul4(solid.Transform(vec{0, 0, 2}, p.chestAngles)) }

// hand is where a gun goes.
func (p pose) hand() mgl64.Mat4 { return p.waist().Mul4(solid.Transform(p.gun, p.gunAngles)) }

func (f figure) posed(p pose) shape {
	body, waist, hand := p.body(), p.waist(), p.hand()
	parts := []shape{
		f.hips.Place(body), f.chest.Place(waist),
		f.head.Place(waist.Mul4(solid.Transform(vec{0.5, 0, 15}, p.headAngles))),
	}
	onGun := solid.Apply(&hand, vec{5, 1, -0.5})
	hands := [2]vec{onGun.Add(solid.Apply(&waist, p.gesture).Sub(onGun).Mul(p.gesturing)), solid.Apply(&hand, vec{0, 0, -1})}
	for i, side := range [2]float64{1, -1} {
		arm := reach(solid.Apply(&waist, vec{0, 7.2 * side, 12}), hands[i], direction(waist, vec{-0.3, 0.7 * side, -1}), armBone)
		leg := reach(solid.Apply(&body, vec{0, 3.3 * side, -0.5}), p.feet[i], direction(body, vec{1, 0.15 * side, 0.3}), legBone)
		foot := solid.Transform(solid.Apply(&leg[1], vec{legBone, 0, 0}), p.bodyAngles.Add(vec{0, 10 * side, 0}))
		parts = append(parts, f.upperArm.Place(arm[0]), f.forearm.Place(arm[1]), f.thigh.Place(leg[0]), f.shin.Place(leg[1]), f.foot.Place(foot))
	}
	return join(parts...)
}

func direction(m mgl64.Mat4, v vec) vec { return m.Mat3().Mul3x1(v) }

// reach places two equal bones from root toward target, bent toward bend.
func reach(root, target, bend vec, bone float64) [2]mgl64.Mat4 {
	line := target.Sub(root).Normalize()
	half := min(target.Sub(root).Len()/2, bone*0.995)
	hinge := bend.Cross(line).Normalize()
	out := line.Cross(hinge).Mul(math.Sqrt(bone*bone - half*half))
	upper, lower := line.Mul(half).Add(out), line.Mul(half).Sub(out)
	frame := func(origin, along vec) mgl64.Mat4 {
		along = along.Normalize()
		return mgl64.Mat4FromCols(along.Vec4(0), hinge.Vec4(0), along.Cross(hinge).Vec4(0), origin.Vec4(1))
	}
	return [2]mgl64.Mat4{frame(root, upper), frame(root.Add(upper), lower)}
}
