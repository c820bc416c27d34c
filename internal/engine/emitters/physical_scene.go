package emitters

import (
	"slices"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	physicalSites      = 9000
	physicalBounceRays = 24
)

// linearScene is a level as a path tracer gets it: brush models cast shadows, the sky's
// faces are gone, and light is linear.
type linearScene struct {
	*scene
	styles  [256]float32
	shown   []bool // by model
	finish  []finish
	isUnlit bool
}

// finish is a material's base colour.
type finish struct {
	gain    float32
	albedo  vec     // linear
	display float32 // its mean in sRGB
}

// target is a place, the light that the game shows there, and what it gets apart from lamps.
type target struct {
	place
	wanted, bounce vec
	skyShare       float32
}

func newLinearScene(m *mesh.Mesh) *linearScene {
	s := &linearScene{scene: &scene{Mesh: m, poses: posesOf(m.Level)}, styles: m.Level.StartStyles()}
	s.shown = make([]bool, len(s.poses))
	s.shown[0] = true
	for _, p := range m.Level.Placements() {
		s.shown[p.Model] = !p.Hidden
	}
	var triangles []triangle
	for i, face := range m.Faces {
		if !s.shown[face.Model] || m.Materials[face.Material].Blend != mesh.Opaque {
			continue
		}
		pose := &s.poses[face.Model]
		for at := face.Indices.First; at < face.Indices.First+face.Indices.Count; at += 3 {
			corner := func(n int32) vec { return pose.turn(vecOf(m.Vertices[m.Indices[at+n]].Position)).add(pose.origin) }
			triangles = append(triangles, triangle{corner(0), corner(1).sub(corner(0)), corner(2).sub(corner(0)), at, int32(i)})
		}
	}
	s.tracer = newTracer(triangles)
	for i := range m.Materials {
		s.finish = append(s.finish, finishOf(m.Materials[i].Texture, m.Level.Family))
	}
	s.isUnlit = len(m.Pages) == 0 && !slices.ContainsFunc(m.Materials, func(m mesh.Material) bool { return m.Flags&mesh.VertexLit != 0 })
	return s
}

// finishOf brightens the Quakes' textures, which were painted for light of up to twice their own
// brightness and would bounce next to nothing. Only Quake 2 itself bleaches the bright ones.
func finishOf(texture *asset.Texture, family world.Family) finish {
	const samples, mostGain, white = 512, 2, 0.92
	texels, peaks := make([]vec, samples), make([]float32, samples)
	for n := range texels {
		x, y := evenPoint(n)
		texel := texture.Image.NRGBAAt(int(x*float32(texture.Image.Rect.Dx())), int(y*float32(texture.Image.Rect.Dy())))
		texels[n] = vec{float32(texel.R), float32(texel.G), float32(texel.B)}.scale(1.0 / 255)
		peaks[n] = texels[n].peak()
	}
	f := finish{gain: 1}
	switch family {
	case world.Quake2:
		f.gain = mostGain
	case world.Quake1, world.Quake3:
		slices.Sort(peaks)
		f.gain = clamp(white/(peaks[samples*97/100]+1e-3), 1, mostGain)
	}
	for _, texel := range texels {
		texel = texel.scale(f.gain).least(grey(1))
		f.albedo, f.display = f.albedo.along(linear(texel), 1.0/samples), f.display+texel.mean()/samples
	}
	return f
}

func linear(srgb vec) vec {
	channel := func(c float32) float32 {
		if c <= 0.04045 {
			return c / 12.92
		}
		return pow((c+0.055)/1.055, 2.4)
	}
	return vec{channel(srgb.x), channel(srgb.y), channel(srgb.z)}
}

func (s *linearScene) isLit(face int32) bool {
	return s.Faces[face].Page != mesh.NoPage || s.material(face).Flags&mesh.VertexLit != 0
}

// gameLight returns the linear light under which a face looks as it does in the game.
func (s *linearScene) gameLight(index int32, u, v float32) vec {
	face, material := &s.Faces[index], s.material(index)
	light := grey(1)
	switch {
	case face.Page != mesh.NoPage:
		light = vec{}
		for layer, style := range face.Styles {
			if style != mesh.NoStyle {
				light = light.along(filtered(s.Pages[face.Page].Layers[layer], u, v), s.styles[style])
			}
		}
	case material.Flags&mesh.VertexLit != 0:
		color := s.Vertices[face.Vertices.First+face.Vertices.Count/2].Color
		light = vec{float32(color[0]), float32(color[1]), float32(color[2])}.scale(1.0 / 255)
	case material.Flags&mesh.Brightened != 0 && (material.Flags&mesh.Warp != 0 || material.Blend == mesh.Translucent):
		light = grey(0.5)
	}
	f := &s.finish[face.Material]
	light = light.limited(1).scale(1 / f.gain)
	if material.Flags&mesh.Brightened != 0 {
		light = light.scale(2)
	}
	// The game multiplies in sRGB, whose curve depends on how dark the texture is.
	usual := clamp(f.display, 0.2, 0.6)
	return linear(light.scale(usual)).scale(1 / linear(grey(usual)).x)
}

// targets covers the lit faces evenly, less the places that are buried.
func (s *linearScene) targets() []target {
	outlines := make([]*outline, len(s.Faces))
	var area float32
	for i, face := range s.Faces {
		material := &s.Materials[face.Material]
		counts := face.Indices.Count > 0 && face.Role == mesh.OfMap && s.shown[face.Model] && material.Blend == mesh.Opaque
		if counts && material.Flags&mesh.Glowing == 0 && (s.isUnlit || s.isLit(int32(i))) {
			outlines[i] = s.outline(int32(i))
			area += outlines[i].area
		}
	}
	var targets []target
	var due float32
	for i, o := range outlines {
		if o == nil || o.area <= 0 {
			continue
		}
		due += o.area / area * physicalSites
		count := int(due)
		due -= float32(count)
		for n := range count {
			p := o.sample(n, count)
			targets = append(targets, target{place: p, wanted: s.gameLight(int32(i), p.u, p.v)})
		}
	}
	inParallel(len(targets), func(i int, _ *struct{}) {
		if !s.gather(&targets[i], random(i)) {
			targets[i].normal = vec{}
		}
	})
	return slices.DeleteFunc(targets, func(t target) bool { return t.normal == vec{} })
}

// gather finds the bounce that a target gets if all else is lit as wanted. It returns false if it is buried.
func (s *linearScene) gather(t *target, r random) (open bool) {
	origin, shift, turn, behind := t.position.along(t.normal, lift), r.next(), r.next(), 0
	tangent, bitangent := t.normal.tangents()
	for i := range physicalBounceRays {
		x, y := spiral(i, physicalBounceRays, shift, turn)
		direction := t.normal.scale(sqrt(max(1-x*x-y*y, 0))).along(tangent, x).along(bitangent, y)
		switch h := s.trace(origin, direction, farAway, false); {
		case h.triangle == nil && direction.z > 0:
			t.skyShare += 1.0 / physicalBounceRays
		case h.triangle == nil:
		case h.triangle.facesAway(direction):
			behind++
		case s.isUnlit || s.isLit(h.triangle.face):
			u, v := s.lightUV(h)
			light := s.gameLight(h.triangle.face, u, v).mul(s.finish[s.Faces[h.triangle.face].Material].albedo)
			t.bounce = t.bounce.along(light, 1.0/physicalBounceRays)
		}
	}
	return 2*behind <= physicalBounceRays && s.Level.Contents(t.position.along(t.normal, 1).array())&world.Solid == 0
}

// clearOfWalls moves a lamp out from the surfaces next to it. By the square of the distance it would
// burn a spot into them, and a renderer that gives it a size would bury part of it.
func (s *linearScene) clearOfWalls(position vec, clearance float32) vec {
	for _, axis := range [...]vec{{x: 1}, {y: 1}, {z: 1}} {
		ahead := s.trace(position, axis, 2*clearance, false).distance
		behind := s.trace(position, axis.scale(-1), 2*clearance, false).distance
		room := min(clearance, (ahead+behind)/2)
		position = position.along(axis, max(room-behind, 0)-max(room-ahead, 0))
	}
	return position
}
