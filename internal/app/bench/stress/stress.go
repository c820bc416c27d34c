// Package stress generates scenes that each load one part of a renderer, at any size
// and with no data files.
package stress

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// Kind is one of the scenes.
type Kind struct {
	Name    string
	Unit    string // what its size counts
	Default int
	Limit   int
	Look    renderer.Look // that it is meant for
	build   func(size int) *Scene
}

// Kinds lists the scenes.
func Kinds() []Kind {
	return []Kind{
		{"geometry", "triangles", 1_000_000, 20_000_000, renderer.Modern, geometry},
		{"models", "animated models", 500, 100_000, renderer.Modern, models},
		{"lights", "dynamic lights", 32, 10_000, renderer.Modern, lights},
		{"shadows", "triangles that cast shadows", 50_000, 5_000_000, renderer.Enhanced, shadows},
		{"particles", "particles", 50_000, 5_000_000, renderer.Modern, particles},
		{"overdraw", "translucent layers", 8, 2_000, renderer.Modern, overdraw},
		{"rays", "moving triangles", 20_000, 500_000, renderer.Traced, rays},
	}
}

// Spec is a scene and its size.
type Spec struct {
	Kind
	Size int
}

// Parse reads NAME or NAME:SIZE, where the size may end in k or m.
func Parse(text string) (Spec, error) {
	name, size, sized := strings.Cut(strings.ToLower(text), ":")
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
		if kind.Name != name {
			continue
		}
		if !sized {
			return Spec{kind, kind.Default}, nil
		}
		number, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6", "_", "").Replace(size), 64)
		if err != nil || !(number >= 1 && number <= float64(kind.Limit)) {
			return Spec{}, fmt.Errorf("scene %q: the size is a number of %s from 1 to %d", text, kind.Unit, kind.Limit)
		}
		return Spec{kind, int(number)}, nil
	}
	return Spec{}, fmt.Errorf("no scene is named %q: choose from %s", name, strings.Join(names, ", "))
}

// mostSizes is the limit of a sweep.
const mostSizes = 32

// ParseSweep reads what [Parse] does, or NAME:SIZE,SIZE... It returns the sizes in order, each once.
func ParseSweep(text string) (sweep []Spec, err error) {
	name, sizes, sized := strings.Cut(text, ":")
	if strings.Count(sizes, ",") >= mostSizes {
		return nil, fmt.Errorf("scene %q: a sweep has at most %d sizes", name, mostSizes)
	}
	for size := range strings.SplitSeq(sizes, ",") {
		one := name
		if sized {
			one += ":" + strings.TrimSpace(size)
		}
		spec, err := Parse(one)
		if err != nil {
			return nil, err
		}
		sweep = append(sweep, spec)
	}
	slices.SortFunc(sweep, func(a, b Spec) int { return a.Size - b.Size })
	return slices.CompactFunc(sweep, func(a, b Spec) bool { return a.Size == b.Size }), nil
}

func (s Spec) String() string { return fmt.Sprintf("%s:%d", s.Name, s.Size) }

// Build generates the scene.
func (s Spec) Build() *Scene { return s.build(s.Size) }

// cycle is how long a scene takes to come round to where it began.
const cycle = 10 * time.Second

// Scene is a generated level and what moves in it.
type Scene struct {
	level   *mesh.Mesh
	assets  renderer.Assets
	swarm   renderer.Swarm
	animate func(frame *renderer.Scene, phase float32)
	frame   renderer.Scene
}

// At returns the frame at a phase of the scene's cycle, from 0 to 1. It is valid
// until the next call.
func (s *Scene) At(phase float32) *renderer.Scene {
	s.frame.Reset()
	s.frame.Assets, s.frame.World, s.frame.Swarm = &s.assets, s.level, s.swarm
	s.frame.Time = time.Duration(float64(phase) * float64(cycle))
	s.animate(&s.frame, phase)
	return &s.frame
}

// orbit circles the origin once a cycle, looking at it.
func orbit(phase, radius, height float32) renderer.View {
	x, y := circle(phase)
	pitch := mgl32.RadToDeg(float32(math.Atan2(float64(height), float64(radius))))
	return renderer.View{Origin: mgl32.Vec3{x * radius, y * radius, height}, Angles: mgl32.Vec3{pitch, phase*360 + 180, 0}, FOV: 90}
}

// circle is the point of the unit circle at a number of turns.
func circle(turns float32) (x, y float32) {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	return float32(cos), float32(sin)
}

// hue is a bright colour, going round the rainbow once in each whole number.
func hue(turns float32) (color mgl32.Vec3) {
	for channel := range color {
		x, _ := circle(turns - float32(channel)/3)
		color[channel] = 0.6 + 0.4*x
	}
	return color
}

// spread scatters whole numbers evenly between 0 and 1, differently for each stream.
func spread(index, stream int) float32 {
	hash := uint32(index)*0x9e3779b1 + uint32(stream)*0x85ebca6b
	hash = (hash ^ hash>>16) * 0x7feb352d
	hash = (hash ^ hash>>15) * 0x846ca68b
	return float32(hash>>8) / (1 << 24)
}
