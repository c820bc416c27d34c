package emitters

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// maxEntityLights bounds the work that a map's entities can ask for.
const maxEntityLights = 8192

// Read returns the emitters that a level declares, as strong as its likeliest compiler
// makes them by default, and a warning for each damaged key.
func Read(m *mesh.Mesh) (list []Emitter, warnings []string) {
	r := newReader(m.Level)
	lights := r.entityLights(r.dialects()[0])
	for _, l := range append(lights, r.faceLights(m, meanColors(m))...) {
		if !l.guessed {
			list = append(list, l.Emitter)
		}
	}
	return list, r.faults.warnings
}

// light is an emitter with what the fit needs to know of it.
type light struct {
	Emitter
	lineage
	guessed bool // the map does not say that it shines
}

// lineage says what is scaled together, in ever smaller sets.
type lineage struct {
	class class
	group int32 // such as a texture
	unit  int32 // an entity or a face
}

type class uint8

const (
	ofEntities class = iota
	ofSuns
	ofFaces
	ofSky
	ofBounce
	ofAmbient
)

// A dialect is how one kind of compiler reads entities.
type dialect struct {
	entity func(r *reader, k keys) (e Emitter, shines bool)
	others func(r *reader) []Emitter // those that are not entities
	// Unless keys say otherwise.
	wrap, scale float32
}

var (
	qrad          = dialect{entity: (*reader).qradLight, others: (*reader).arghradSuns}
	ericw         = dialect{entity: (*reader).ericwLight, others: (*reader).ericwSuns, wrap: 0.5, scale: 0.5}
	ericwByCosine = dialect{entity: (*reader).ericwLight, others: (*reader).ericwSuns, scale: 1}
	hlrad         = dialect{entity: (*reader).hlradLight}
	q3map         = dialect{entity: (*reader).q3mapLight}
	vrad          = dialect{others: (*reader).worldLights}
)

type reader struct {
	level   *world.Level
	world   keys
	lights  []keys
	targets map[string]keys
	faults  faults
	dialect dialect // being read
}

func newReader(level *world.Level) *reader {
	r := &reader{level: level, targets: make(map[string]keys)}
	r.world.faults = &r.faults
	for i, entity := range level.Entities {
		k := keys{entity, i, &r.faults}
		if i == 0 {
			r.world = k
		}
		if name := k.Get("targetname"); name != "" && r.targets[name].Entity == nil {
			r.targets[name] = k
		}
		if strings.HasPrefix(k.Get("classname"), "light") {
			r.lights = append(r.lights, k)
		}
	}
	if len(r.lights) > maxEntityLights {
		r.lights = r.lights[:maxEntityLights]
		r.faults.add("", fmt.Sprintf("the lights past the limit of %d stay baked", maxEntityLights))
	}
	return r
}

// dialects lists those that the level may be in, the likeliest first. No map names its compiler.
func (r *reader) dialects() []dialect {
	switch r.level.Family {
	case world.Quake1:
		return []dialect{ericw, ericwByCosine}
	case world.HalfLife:
		if slices.ContainsFunc(r.lights, func(k keys) bool { return k.Get("_light") != "" }) {
			return []dialect{hlrad, ericw}
		}
		return []dialect{ericw, hlrad}
	case world.Quake3:
		return []dialect{q3map}
	case world.Source:
		return []dialect{vrad}
	}
	for _, name := range []string{"_sunlight", "_sunlight2", "_bounce", "_dirt", "_minlightmottle"} {
		if r.world.Get(name) != "" {
			return []dialect{ericwByCosine, ericw, qrad}
		}
	}
	return []dialect{qrad, ericwByCosine, ericw}
}

func (r *reader) entityLights(d dialect) (lights []light) {
	r.dialect = d
	add := func(e Emitter) {
		if !e.valid() || e.power() <= 0 {
			return
		}
		number := int32(len(lights))
		l := light{Emitter: e, lineage: lineage{ofEntities, int32(e.Kind), number}}
		if e.Kind == Sun {
			l.lineage = lineage{ofSuns, number, number}
		} else if e.Reach == Unlimited {
			l.group += int32(Sun)
		}
		lights = append(lights, l)
	}
	for _, k := range r.lights {
		// A light with a "_surface" is a pattern for faces, and does not shine itself.
		if d.entity == nil || k.Get("_surface") != "" {
			continue
		}
		if e, shines := d.entity(r, k); shines {
			add(e)
		}
	}
	if d.others != nil {
		for _, e := range d.others(r) {
			add(e)
		}
	}
	return lights
}

// aim returns the way from a light to its target.
func (r *reader) aim(k keys) (offset vec, found bool) {
	target, found := r.targets[k.Get("target")]
	if !found {
		return offset, false
	}
	offset = target.origin().sub(k.origin())
	return offset, offset != vec{}
}

var down = vec{z: -1}

// pointLight returns one that does not fade. Its strength is in lightmap bytes.
func pointLight(position, color vec, strength float32, style uint8) Emitter {
	const bulb = 8
	return Emitter{
		Position: position.array(), Direction: down.array(), Color: color.scale(strength / 255).array(),
		Radius: bulb, Reach: Unlimited, Falloff: [3]float32{1}, Cone: everyWay, Style: style,
	}
}

func sunLight(direction, color vec, strength, halfAngle float32) Emitter {
	e := pointLight(vec{}, color, strength, 0)
	sin, cos := sincos(clamp(halfAngle, 0.75, 45))
	e.Kind, e.Direction, e.Radius = Sun, cmp.Or(direction, down).unit().array(), sin/cos
	return e
}

// narrow makes a spot, of half angles in degrees. A hard edge is softened a little, as
// a lightmap's filtering softens it.
func (e *Emitter) narrow(direction vec, outer, inner float32) {
	const leastBlur = 2
	outer = clamp(outer, leastBlur, 180-leastBlur)
	if inner <= 0 || inner > outer-leastBlur {
		outer, inner = outer+leastBlur/2, outer-leastBlur/2
	}
	e.Kind, e.Direction = Spot, direction.unit().array()
	_, e.Cone[0] = sincos(outer)
	_, e.Cone[1] = sincos(inner)
}

// fadeInversely makes the light as strong as its colour at some distance, and fall with
// the first or second power of distance. It levels off within the bulb.
func (e *Emitter) fadeInversely(power int, distance float32) {
	e.Falloff = [3]float32{pow(e.Radius/distance, float32(power))}
	e.Falloff[power] = pow(1/distance, float32(power))
	e.Falloff[0] = max(e.Falloff[0], 1e-5)
}
