package emitters

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// physicalVersion must rise with any change to what is computed or stored.
const physicalVersion = 2

// Physical is a level's lights for a path tracer: they add up in linear light, fade by the
// square of the distance, and leave the bounce to it. They are fitted to the level as it starts.
//
// Light of 1 shows a surface in its base colour, which is its texture times its material's gain.
type Physical struct {
	Lamps []Lamp
	Sky   mgl32.Vec3 // the radiance of all that is above the horizon
	Gains []float32  // by material; it multiplies sRGB values
	Glows []Glow     // by face
	// Off counts the lights that are switched off as the level starts, and Idle those that
	// the fit found no use for.
	Off, Idle int32
	Warnings  []string
}

// Lamp is a Point, a Spot or a Sun. It gives Intensity × cosine / distance², in map units.
type Lamp struct {
	Position, Direction, Intensity mgl32.Vec3
	Cone                           [2]float32 // as an [Emitter] has it
	Radius                         float32
	Kind                           Kind
	Style                          uint8
	Fill                           bool // the map has none here: it stands for light of no known source
}

// Glow is a face's radiance, as multiples of its base colour.
type Glow struct {
	Strength float32 // what lights its surroundings
	Seen     float32 // what the game shows
}

// LoadPhysical is like [Load].
func LoadPhysical(m *mesh.Mesh, cacheDir string) *Physical {
	if cacheDir == "" {
		return fitPhysical(m, Load(m, ""))
	}
	path := strings.TrimSuffix(cachePath(cacheDir, m, meanColors(m)), cacheExtension)
	path = fmt.Sprintf("%s-physical%d%s", path, physicalVersion, cacheExtension)
	if p := readPhysical(path, m); p != nil {
		return p
	}
	p := fitPhysical(m, Load(m, cacheDir))
	var a archive
	p.transfer(&a)
	if err := writeChecked(path, a.data); err != nil {
		p.Warnings = append(p.Warnings, "the level's lights are not cached: "+err.Error())
	}
	return p
}

func readPhysical(path string, m *mesh.Mesh) *Physical {
	data, err := readChecked(path)
	p, a := new(Physical), archive{data: data, reading: true}
	p.transfer(&a)
	if err != nil || a.short || len(p.Gains) != len(m.Materials) || len(p.Glows) != len(m.Faces) {
		return nil
	}
	return p
}

func (p *Physical) transfer(a *archive) {
	single(a, &p.Sky)
	single(a, &p.Off)
	single(a, &p.Idle)
	section(a, &p.Lamps)
	section(a, &p.Gains)
	section(a, &p.Glows)
	lines(a, &p.Warnings)
}
