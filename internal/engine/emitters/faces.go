package emitters

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	patchSide    = 64
	skyPatchSide = 192
	maxPatches   = 3072
)

// meanColors returns each material's mean texel, doubled and limited to a peak of 1.
// It is what qrad3 takes a texture to reflect.
func meanColors(m *mesh.Mesh) []vec {
	const samples = 1024
	colors := make([]vec, len(m.Materials))
	for i, material := range m.Materials {
		colors[i] = grey(0.5)
		if material.Texture == nil || material.Texture.Missing || material.Blend == mesh.Sky {
			continue
		}
		picture, sum := material.Texture.Image, vec{}
		for n := range samples {
			x, y := evenPoint(n)
			texel := picture.NRGBAAt(int(x*float32(picture.Rect.Dx())), int(y*float32(picture.Rect.Dy())))
			sum = sum.add(vec{float32(texel.R), float32(texel.G), float32(texel.B)})
		}
		colors[i] = sum.scale(2.0 / (255 * samples)).limited(1)
	}
	return colors
}

// evenPoint returns a point of a sequence whose every run covers the unit square evenly.
func evenPoint(n int) (x, y float32) {
	const stepX, stepY = 0xc13fa9a9, 0x91e10da5 // powers of the plastic number, of 1<<32
	return float32((uint32(n)*stepX+1<<31)>>8) / (1 << 24), float32((uint32(n)*stepY+1<<31)>>8) / (1 << 24)
}

// glow is how a face shines: each unit of its area is an Area of this colour.
type glow struct {
	lineage
	color   vec
	style   uint8
	guessed bool
}

// faceLights cuts the world's emitting faces into patches.
func (r *reader) faceLights(m *mesh.Mesh, colors []vec) []light {
	glows := r.glows(m, colors)
	var lights []light
	for coarseness := float32(1); coarseness < 4096; coarseness *= 1.5 {
		lights = lights[:0]
		for i := 0; i < len(glows) && len(lights) <= len(glows)+maxPatches; i++ {
			lights = appendPatches(lights, m, glows[i], coarseness)
		}
		if len(lights) <= max(maxPatches, len(glows)+maxPatches/4) {
			break
		}
	}
	if len(lights) > 2*maxPatches {
		slices.SortStableFunc(lights, func(a, b light) int { return cmp.Compare(b.power(), a.power()) })
		lights = lights[:2*maxPatches]
	}
	return lights
}

// patterns returns the entities that make textures shine, by texture.
func (r *reader) patterns() map[string]keys {
	patterns := make(map[string]keys)
	for _, k := range r.lights {
		if texture := cmp.Or(k.Get("_surface"), k.Get("_tex")); texture != "" {
			patterns[strings.ToLower(texture)] = k
		}
	}
	for i, entity := range r.level.Entities {
		if entity.Get("classname") == "info_texlights" {
			for _, pair := range entity {
				patterns[pair.Key] = keys{world.Entity{{Key: "_color", Value: pair.Value}}, i, &r.faults}
			}
		}
	}
	delete(patterns, "classname")
	delete(patterns, "origin")
	return patterns
}

func (r *reader) glows(m *mesh.Mesh, colors []vec) (glows []glow) {
	const (
		perValue = 0.4 / 255 // qrad3's light for a unit of value and area
		unknown  = 0.25      // where the fit begins with a face of no stated strength
	)
	patterns, groups := r.patterns(), make(map[string]int32)
	dome := r.dome()
	for i, face := range m.Faces {
		if face.Model != 0 || face.Indices.Count == 0 {
			continue
		}
		surface, material := &r.level.Surfaces[r.level.Faces[i].Surface], &m.Materials[face.Material]
		color, name := colors[face.Material], strings.ToLower(surface.Texture)
		valued := r.level.Family == world.Quake2 && surface.Flags&world.SurfaceLight != 0 && surface.Value > 0
		g := glow{lineage: lineage{class: ofFaces, unit: int32(i)}}
		pattern, patterned := patterns[name]
		switch {
		case material.Blend == mesh.Sky:
			// A dome lights through the top, sides and bottom of the sky unequally.
			g.class, g.color, g.guessed = ofSky, dome, !valued && dome == vec{}
			name += string(rune('1' + math.Round(float64(m.Vertices[face.Vertices.First].Normal[2]))))
			if valued {
				g.color = g.color.along(color, perValue*float32(surface.Value))
			} else if g.guessed {
				g.color = grey(unknown / 4)
			}
		case valued:
			g.color = color.mul(color.hue()).scale(perValue * float32(surface.Value))
		case patterned:
			g.color, g.style = pattern.hue("_color", "_texcolor").scale(unknown), pattern.style()
		case material.Flags&mesh.Glowing != 0 && r.level.Family != world.Source: // whose lump lists them
			g.color, g.guessed = color.hue().scale(unknown), r.level.Family != world.Quake3
		default:
			continue
		}
		if _, known := groups[name]; !known {
			groups[name] = int32(len(groups))
		}
		g.group = groups[name]
		g.color = g.color.most(grey(g.color.peak() / 50)) // the fit cannot raise a channel of 0
		glows = append(glows, g)
	}
	return glows
}

// dome returns the glow of sky faces that stands for a map's light from all of the sky.
func (r *reader) dome() vec {
	strength, color := r.world.float(0, "_sunlight2"), r.world.color("_sunlight2_color", "_sunlight_color2")
	for _, k := range r.lights {
		if k.float(0, "_sunlight2") != 0 {
			strength, color = k.positive(300, "light"), k.color("_color")
		}
	}
	if ambient := r.world.numbers(1, "_sky_ambient", "_sun_ambient"); strength <= 0 && ambient != nil {
		strength, color = slices.Max(ambient), r.world.hue("_sun_color")
	}
	return color.scale(max(strength, 0) / (255 * math.Pi))
}

// appendPatches samples a face evenly, and makes a patch of the samples in each cell
// of a grid that is fitted to the face.
func appendPatches(lights []light, m *mesh.Mesh, g glow, coarseness float32) []light {
	const maxCells = 16 // along each axis
	side := patchSide * coarseness
	if g.class == ofSky {
		side = skyPatchSide * coarseness
	}
	face := &m.Faces[g.unit]
	shape := newOutline(m, face, unmoved)
	low, size := vecOf(face.Bounds.Mins), vecOf(face.Bounds.Maxs.Sub(face.Bounds.Mins)).add(grey(0.01))
	along := func(length float32) float32 { return clamp(floor(length/side+0.75), 1, maxCells) }
	cells := vec{along(size.x), along(size.y), along(size.z)}

	type patch struct {
		position, normal vec
		samples          float32
	}
	patches := make([]patch, int(cells.x*cells.y*cells.z))
	count := 24 * min(len(patches), maxCells*maxCells)
	for n := range count {
		p := shape.sample(n, count)
		cell := p.position.sub(low).div(size).mul(cells)
		x, y, z := int(clamp(cell.x, 0, cells.x-1)), int(clamp(cell.y, 0, cells.y-1)), int(clamp(cell.z, 0, cells.z-1))
		sum := &patches[x+int(cells.x)*(y+int(cells.y)*z)]
		*sum = patch{sum.position.add(p.position), sum.normal.add(p.normal), sum.samples + 1}
	}
	for _, p := range patches {
		area, normal := shape.area*p.samples/float32(count), p.normal.unit()
		e := Emitter{
			Kind: Area, Position: p.position.scale(1 / p.samples).add(normal).array(), Direction: normal.array(),
			Color: g.color.scale(area).array(), Radius: sqrt(area / math.Pi), Reach: Unlimited,
			Falloff: [3]float32{area / math.Pi, 0, 1}, Cone: lambert, Style: g.style, // exact on a disc's axis
		}
		if p.samples > 0 && e.valid() && e.power() > 0 {
			lights = append(lights, light{e, g.lineage, g.guessed})
		}
	}
	return lights
}
