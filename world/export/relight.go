package export

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// fullLight is the illuminance, in lux, under which a surface shows its base colour at an
	// exposure of 0 in Blender, whose importer counts 683 lumens to the watt.
	fullLight = 683 * math.Pi
	// skyLamps is how many suns stand for the sky in a viewer that has no environment set up.
	skyLamps = 8
)

// lamps returns the level's lights as they were fitted.
func (e *levelExport) lamps() (nodes []*scene.Node) {
	for i := range e.physical.Lamps {
		nodes = append(nodes, e.lamp(&e.physical.Lamps[i], ""))
	}
	for i := 0; i < skyLamps && e.physical.Sky != (mgl32.Vec3{}); i++ {
		// A spiral of directions, each with an equal share of the sky's solid angle.
		const goldenAngle = 2.39996
		up := (float64(i) + 0.5) / skyLamps
		sin, cos := math.Sincos(float64(i) * goldenAngle)
		out := math.Sqrt(1 - up*up)
		nodes = append(nodes, e.lamp(&emitters.Lamp{
			Kind: emitters.Sun, Direction: mgl32.Vec3{float32(out * cos), float32(out * sin), float32(-up)},
			Intensity: e.physical.Sky.Mul(2.0 / skyLamps),
		}, "sky"))
	}
	return nodes
}

func (e *levelExport) lamp(lamp *emitters.Lamp, role string) *scene.Node {
	peak := max(lamp.Intensity[0], lamp.Intensity[1], lamp.Intensity[2], 1e-12)
	light := &scene.Light{Kind: scene.Point, Intensity: peak * fullLight * e.Scale * e.Scale}
	for i, channel := range lamp.Intensity {
		light.Color[i] = channel / peak
	}
	node := &scene.Node{Name: "lamp", Translation: e.position(lamp.Position), Light: light}
	node.Extras = map[string]string{"radius": number(lamp.Radius * e.Scale)}
	if lamp.Kind != emitters.Point {
		node.Rotation = unitQuat(orIdentity(rotation(anglesOf(lamp.Direction))).Mul(lookAhead))
	}
	switch lamp.Kind {
	case emitters.Spot:
		angle := func(cosine float32) float32 { return float32(math.Acos(float64(mgl32.Clamp(cosine, 0.01, 1)))) }
		node.Name, light.Kind, light.Cone = "spot", scene.Spot, max(angle(lamp.Cone[0]), 0.02)
		light.InnerCone = min(angle(lamp.Cone[1]), light.Cone-0.01)
	case emitters.Sun:
		node.Name, light.Kind, light.Intensity = "sun", scene.Sun, peak*fullLight
		node.Extras = map[string]string{"angle": number(2 * float32(math.Atan(float64(lamp.Radius))))}
	}
	if lamp.Fill {
		role = "fill"
	}
	if role != "" {
		node.Name, node.Extras["role"] = role+"_light", role
	}
	if lamp.Style != 0 {
		node.Extras["style"] = strconv.Itoa(int(lamp.Style))
	}
	node.Name = e.names.Unique(node.Name)
	return node
}

// isOpenAir reports whether much of the level is sky, and so would look wrong without its picture.
// Elsewhere a sky box does harm: Cycles spends on it the samples that glowing faces need.
func (e *levelExport) isOpenAir() bool {
	const leastShare = 0.15
	var sky, all float32
	for i := range e.built.Faces {
		f := &e.built.Faces[i]
		size := f.Bounds.Maxs.Sub(f.Bounds.Mins)
		area := size[0]*size[1] + size[1]*size[2] + size[2]*size[0] // near enough
		all += area
		if e.built.Materials[f.Material].Blend == mesh.Sky {
			sky += area
		}
	}
	return sky > leastShare*all
}

func number(value float32) string { return strconv.FormatFloat(float64(value), 'g', 6, 32) }

// environment gives the scene the sky's picture and its light, for which glTF has no slot.
func (e *levelExport) environment(s *scene.Scene) {
	sky := e.physical.Sky
	s.Extras = map[string]string{"lighting": string(Relight), "sky_light": fmt.Sprint(number(sky[0]), " ", number(sky[1]), " ", number(sky[2]))}
	if !e.hasSky() {
		return
	}
	if sides := e.skyPictures(); sides != [6]*asset.Texture{} {
		s.Environment = e.pictures.add("environment", false, func(*bake.Painter) *image.NRGBA { return panorama(sides) })
	}
}

// panorama lays a sky box out by longitude and latitude, with +X in the middle.
func panorama(sides [6]*asset.Texture) *image.NRGBA {
	const widest = 2048
	width := 64
	for _, side := range sides {
		if side != nil {
			width = max(width, min(3*side.Image.Rect.Dx(), widest))
		}
	}
	picture, around := image.NewNRGBA(image.Rect(0, 0, width, width/2)), make([]mgl32.Vec3, width)
	for x := range around {
		sin, cos := math.Sincos(math.Pi - 2*math.Pi*(float64(x)+0.5)/float64(width))
		around[x] = mgl32.Vec3{float32(cos), float32(sin), 0}
	}
	for y := range width / 2 {
		out, up := math.Sincos(2 * math.Pi * (float64(y) + 0.5) / float64(width))
		for x := range width {
			picture.SetNRGBA(x, y, skyColor(&sides, mgl32.Vec3{around[x][0] * float32(out), around[x][1] * float32(out), float32(up)}))
		}
	}
	return picture
}

func skyColor(sides *[6]*asset.Texture, direction mgl32.Vec3) color.NRGBA {
	best, depth := 0, float32(0)
	for i := range skySides {
		if ahead := skySides[i].ahead.Dot(direction); ahead > depth {
			best, depth = i, ahead
		}
	}
	if sides[best] == nil {
		return color.NRGBA{A: 255}
	}
	side, picture := &skySides[best], sides[best].Image
	texel := func(along float32, size int) int { return min(int((along/depth+1)/2*float32(size)), size-1) }
	c := picture.NRGBAAt(texel(side.right.Dot(direction), picture.Rect.Dx()), texel(-side.up.Dot(direction), picture.Rect.Dy()))
	c.A = 255
	return c
}
