package export

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// light returns the light of an entity and the angles of its beam, or nil if it starts
// off. The compilers' lights do not fade as real ones do, so each is matched to the
// brightness that it has halfway out to its reach.
func (e *levelExport) light(entity world.Entity, targets map[string]mgl32.Vec3) (*scene.Light, mgl32.Vec3) {
	const strongest = 1e5
	color, strength := e.lightColor(entity)
	style := entity.Int("style")
	if lit := strength > 0 && strength < strongest; !lit || style >= 0 && style < len(e.styles) && e.styles[style] == 0 {
		return nil, mgl32.Vec3{}
	}
	reach := strength * e.Scale
	light := &scene.Light{
		Kind: scene.Point, Color: linearColor(color), Range: reach,
		Intensity: math.Pi * strength / 255 * (reach / 2) * (reach / 2),
	}

	// Lights count pitch upward, and may have it in a key of its own.
	angles := sane(entity.Angles())
	angles[0] = -cmp.Or(sane(entity.Vec3("pitch"))[0], angles[0])
	target, aimed := targets[entity.Get("target")]
	if toward := target.Sub(sane(entity.Vec3("origin"))); aimed {
		angles = anglesOf(toward)
	}
	switch class := classOf(entity); {
	case class == "light_environment":
		light.Kind, light.Range, light.Intensity = scene.Sun, 0, math.Pi*strength/255
	case class == "light_spot" || aimed:
		const usualCone = 10
		cone := cmp.Or(sane(entity.Vec3("_cone2"))[0], sane(entity.Vec3("_cone"))[0], usualCone)
		light.Kind, light.Cone = scene.Spot, mgl32.DegToRad(mgl32.Clamp(cone, 1, 89))
	}
	return light, angles
}

// lightColor returns a light's colour, with 1 for its greatest part, and its strength.
func (e *levelExport) lightColor(entity world.Entity) (color mgl32.Vec3, strength float32) {
	const usualStrength = 300
	color, strength = sane(entity.Vec3("_color")), cmp.Or(entity.Float("light"), entity.Float("_light"), usualStrength)
	// Half-Life and Source write "red green blue strength".
	if words := strings.Fields(entity.Get("_light")); len(words) >= 3 {
		color = sane(entity.Vec3("_light"))
		strength = max(color[0], color[1], color[2])
		if len(words) > 3 {
			given, _ := strconv.ParseFloat(words[3], 32) // nonsense gives no light
			strength *= float32(given) / 255
		}
	}
	if greatest := max(color[0], color[1], color[2]); greatest > 1e-6 {
		return color.Mul(1 / greatest), strength
	}
	return mgl32.Vec3{1, 1, 1}, strength
}

// anglesOf returns the pitch, positive downward, and the yaw of a direction.
func anglesOf(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return mgl32.Vec3{float32(math.Atan2(-z, math.Hypot(x, y))), float32(math.Atan2(y, x)), 0}.Mul(180 / math.Pi)
}
