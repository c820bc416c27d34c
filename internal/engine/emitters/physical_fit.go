package emitters

import (
	"math"
	"slices"

	"github.com/q2vk/q2vk/world/mesh"
)

const (
	lampClearance = 20
	lampRadius    = 6
	// fitFloor is added to both sides of the fit, so that black does not outweigh all else.
	fitFloor = 0.015
	// certainReach is how far every source is tested for shadow. Farther ones are sampled.
	certainReach = 320
	// A source that gives less than this part of all the light is dropped, since each makes a render noisier.
	idleLamp, idleFill = 2e-5, 4e-4
)

// fillRounds is how many fill lights are tried in each round, where light is still missing.
var fillRounds = [...]int{64, 64, 48}

// source is what the fit gives one colour: a lamp, the sky, or the faces that glow alike.
type source struct {
	lamp    *Lamp
	patches []glowPatch
	faces   []int32
	albedo  vec     // of the faces, whose hue is kept
	least   float32 // their strength in the game's picture

	color   vec
	reaches []reach
}

type glowPatch struct {
	place
	area float32
}

// reach is a source's light at a target, for a colour of 1.
type reach struct {
	target int32
	factor float32
}

// physicalFit finds colours for sources that light the targets as the game does.
type physicalFit struct {
	*linearScene
	targets []target
	sources []*source
	sky     *source
	light   []vec // at each target, for the present colours
}

func fitPhysical(m *mesh.Mesh, l *Lighting) *Physical {
	f := &physicalFit{linearScene: newLinearScene(m), sky: &source{color: grey(0.2)}}
	p := &Physical{Glows: make([]Glow, len(m.Faces))}
	_, p.Warnings = Read(m) // those of l may speak of its own cache
	f.targets = f.linearScene.targets()
	f.light = make([]vec, len(f.targets))
	for i, t := range f.targets {
		if t.skyShare > 0 {
			f.sky.reaches = append(f.sky.reaches, reach{int32(i), t.skyShare})
		}
	}
	f.sources = []*source{f.sky}
	lamps := f.lampSources(l.Emitters, p)
	f.add(append(lamps, f.glowSources()...))
	for _, count := range fillRounds {
		f.add(f.fillSources(count))
	}
	f.dropIdle()
	f.solve()
	f.matchMean()
	f.report(p, len(lamps))
	return p
}

func (f *physicalFit) lampSources(emitters []Emitter, p *Physical) (sources []*source) {
	const usualDistance = 96
	for _, e := range emitters {
		if e.Kind == Area {
			continue
		}
		if f.styles[e.Style] == 0 {
			p.Off++
			continue
		}
		lamp := &Lamp{Direction: e.Direction, Cone: e.Cone, Radius: e.Radius, Kind: e.Kind, Style: e.Style}
		color := linear(vecOf(e.Color).hue()).most(grey(0.02))
		if e.Kind != Sun {
			lamp.Position, lamp.Radius = f.clearOfWalls(vecOf(e.Position), lampClearance).array(), lampRadius
			color = color.scale(usualDistance * usualDistance * clamp(e.power()*e.fade(usualDistance), 0.02, 1))
		}
		sources = append(sources, &source{lamp: lamp, color: color})
	}
	return sources
}

// glowSources groups the glowing faces by material and by the strength that the map gives them.
func (f *physicalFit) glowSources() (sources []*source) {
	type kind struct{ material, value int32 }
	groups := map[kind]*source{}
	for i, face := range f.Faces {
		material := &f.Materials[face.Material]
		if material.Flags&mesh.Glowing == 0 || material.Blend == mesh.Sky || face.Indices.Count == 0 || !f.shown[face.Model] {
			continue
		}
		key := kind{face.Material, f.Level.Surfaces[f.Level.Faces[i].Surface].Value}
		if groups[key] == nil {
			groups[key] = &source{albedo: f.finish[face.Material].albedo.scale(material.Alpha).most(grey(1e-3))}
			sources = append(sources, groups[key])
		}
		s, o := groups[key], f.outline(int32(i))
		s.faces = append(s.faces, int32(i))
		count := int(clamp(o.area/(patchSide*patchSide), 1, 16))
		for n := 0; n < count && o.area > 0; n++ {
			p := o.sample(n, count)
			s.patches = append(s.patches, glowPatch{p, o.area / float32(count)})
			s.least += (f.gameLight(int32(i), p.u, p.v).mean() - s.least) / float32(len(s.patches))
		}
		s.color = s.albedo.scale(max(s.least, 1))
	}
	return sources
}

// fillSources puts lamps before the targets that lack most light, apart from one another.
func (f *physicalFit) fillSources(count int) (sources []*source) {
	const leastLack, nearest, farthest = 0.04, 24, 128
	lacks := make([]float32, len(f.targets))
	var lack, all float32
	for i, t := range f.targets {
		lacks[i] = max(sqrt(t.wanted.mean())-1.1*sqrt(f.light[i].mean()+fitFloor/4), 0)
		lack, all = lack+lacks[i], all+sqrt(t.wanted.mean())
	}
	if lack <= leastLack*all {
		return nil
	}
	r := random(len(f.sources))
	for tries := 0; len(sources) < count && tries < 200*count; tries++ {
		i := min(int(r.next()*float32(len(lacks))), len(lacks)-1)
		if r.next() >= lacks[i] {
			continue
		}
		t := &f.targets[i]
		room := f.trace(t.position.along(t.normal, lift), t.normal, 2*farthest, false).distance / 2
		position := f.clearOfWalls(t.position.along(t.normal, room), farthest/2)
		crowds := func(s *source) bool { return vecOf(s.lamp.Position).sub(position).length() < room }
		if room < nearest || slices.ContainsFunc(sources, crowds) {
			continue
		}
		lamp := &Lamp{Position: position.array(), Direction: [3]float32{2: -1}, Cone: everyWay, Radius: 2 * lampRadius, Fill: true}
		sources = append(sources, &source{lamp: lamp, color: t.wanted.add(grey(fitFloor)).scale(room * room / 4)})
	}
	return sources
}

// add traces some new sources, and fits all again.
func (f *physicalFit) add(sources []*source) {
	inParallel(len(sources), func(n int, _ *struct{}) {
		s, r := sources[n], random(n)
		for i := range f.targets {
			var factor float32
			if s.lamp != nil {
				factor = f.lampFactor(s.lamp, &f.targets[i], &r)
			}
			for p := range s.patches {
				factor += f.patchFactor(&s.patches[p], &f.targets[i], &r)
			}
			if factor > 0 {
				s.reaches = append(s.reaches, reach{int32(i), factor})
			}
		}
	})
	f.sources = append(f.sources, sources...)
	f.solve()
}

func (f *physicalFit) lampFactor(lamp *Lamp, t *target, r *random) float32 {
	e := Emitter{Kind: lamp.Kind, Position: lamp.Position, Direction: lamp.Direction, Cone: lamp.Cone}
	toward, distance := e.from(t.position)
	factor := max(toward.dot(t.normal), 0) * e.beam(toward)
	switch {
	case factor <= 0:
		return 0
	case lamp.Kind != Sun:
		return factor / max(distance*distance, lampClearance*lampClearance) * f.visibility(t, vecOf(lamp.Position), distance, r)
	case f.trace(t.position.along(t.normal, lift), toward, farAway, true).triangle != nil:
		return 0
	}
	return factor
}

func (f *physicalFit) patchFactor(p *glowPatch, t *target, r *random) float32 {
	offset := p.position.sub(t.position)
	arriving, leaving, squared := offset.dot(t.normal), -offset.dot(p.normal), offset.dot(offset)
	if arriving <= 0 || leaving <= 0 {
		return 0
	}
	formFactor := p.area * arriving * leaving / squared / (math.Pi*squared + p.area)
	return formFactor * f.visibility(t, p.position.along(p.normal, lift), sqrt(squared), r)
}

// visibility is 1 or 0 on average. A far point is tested only now and then, and then counts for more.
func (f *physicalFit) visibility(t *target, point vec, distance float32, r *random) float32 {
	odds := max(distance*distance/(certainReach*certainReach), 1)
	if r.next()*odds >= 1 || !f.clear(t.position.along(t.normal, lift), point) {
		return 0
	}
	return odds
}

func (f *physicalFit) shine() {
	for i := range f.targets {
		f.light[i] = f.targets[i].bounce
	}
	for _, s := range f.sources {
		for _, r := range s.reaches {
			f.light[r.target] = f.light[r.target].along(s.color, r.factor)
		}
	}
}

// solve scales each colour by a weighted ratio of the light wanted to the light got. That keeps
// colours positive, and weighs errors about as the eye does.
func (f *physicalFit) solve() {
	const steps, hueSpeed = 30, 0.35
	wanted, weights := make([]vec, len(f.targets)), make([]float32, len(f.targets))
	for range steps {
		f.shine()
		for i := range f.targets {
			got := f.light[i].add(grey(fitFloor))
			weights[i] = 1 / sqrt(sqrt(got.mean()))
			wanted[i] = f.targets[i].wanted.add(grey(fitFloor)).div(got).scale(weights[i])
		}
		for _, s := range f.sources {
			sum, total := grey(1e-20), float32(1e-20)
			for _, r := range s.reaches {
				sum, total = sum.along(wanted[r.target], r.factor), total+weights[r.target]*r.factor
			}
			ratio := sum.scale(1 / total)
			overall := ratio.dot(s.color) / (3*s.color.mean() + 1e-20)
			if s.faces != nil {
				s.color = s.albedo.scale(max(s.strength()*overall, s.least))
			} else {
				s.color = s.color.mul(grey(overall*(1-hueSpeed)).along(ratio, hueSpeed))
			}
		}
	}
	f.shine()
}

func (s *source) strength() float32 { return s.color.mean() / s.albedo.mean() }

func (s *source) output() (sum float32) {
	for _, r := range s.reaches {
		sum += r.factor
	}
	return sum * s.color.mean()
}

func (f *physicalFit) dropIdle() {
	var all float32
	for _, light := range f.light {
		all += light.mean()
	}
	f.sources = slices.DeleteFunc(f.sources, func(s *source) bool {
		return s.lamp != nil && (s.output() <= idleLamp*all || s.lamp.Fill && s.output() <= idleFill*all)
	})
}

// matchMean scales all light so that the picture is as bright as the game's. Lamps that fade by the
// square of the distance light less evenly than a map's, and that looks darker on a screen.
func (f *physicalFit) matchMean() {
	const gamma, brightest = 2.2, 4
	wanted, got := float32(1e-6), float32(1e-6)
	for i, t := range f.targets {
		wanted, got = wanted+pow(t.wanted.mean(), 1/gamma), got+pow(min(f.light[i].mean(), brightest), 1/gamma)
	}
	for _, s := range f.sources {
		s.color = s.color.scale(clamp(pow(wanted/got, gamma), 0.5, 2))
	}
}

func (f *physicalFit) report(p *Physical, mapLamps int) {
	p.Idle = int32(mapLamps)
	if f.sky.output() > 1e-3*float32(len(f.targets))*fitFloor {
		p.Sky = f.sky.color.array()
	}
	for _, finish := range f.finish {
		p.Gains = append(p.Gains, finish.gain)
	}
	for _, s := range f.sources {
		for _, face := range s.faces {
			p.Glows[face] = Glow{max(s.strength(), s.least), s.least}
		}
		if s.lamp == nil {
			continue
		}
		s.lamp.Intensity = s.color.array()
		p.Lamps = append(p.Lamps, *s.lamp)
		if !s.lamp.Fill {
			p.Idle--
		}
	}
}
