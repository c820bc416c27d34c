package texel

import (
	"image"
	"math"
)

// scales is a texture's brightness, over its mean, as seen ever more blurred.
type scales struct {
	sharp, fine, broad plane
	texels             float32 // to each one of the original texture
}

func newScales(picture *image.NRGBA, originalWidth int) scales {
	s := scales{sharp: brightnessOf(picture), texels: float32(picture.Rect.Dx()) / float32(max(originalWidth, 1))}
	// The root makes a dark groove count for as much as a bright edge.
	level := 1 / (s.sharp.mean() + 0.03)
	for i, value := range s.sharp.values {
		s.sharp.values[i] = float32(math.Sqrt(float64(value * level)))
	}
	radius := max(int(s.texels), 1)
	s.fine = s.sharp.blurred(radius)
	s.broad = s.fine.blurred(3 * radius)
	return s
}

// deriveNormals takes bright for high. A texture with little contrast stays nearly flat.
func (s scales) deriveNormals(to *image.NRGBA, kind substance) {
	heights := newPlane(s.sharp.size)
	for i := range heights.values {
		heights.values[i] = 0.45*s.sharp.values[i] + s.fine.values[i] + 1.6*kind.bulk*s.broad.values[i]
	}
	across, down := heights.slopes()
	var squares float64
	for i, x := range across.values {
		squares += float64(x*x + down.values[i]*down.values[i])
	}
	const deepest = 3.5 // texels of the original, for each unit of height
	depth := min(kind.tilt/float32(math.Sqrt(squares/float64(len(heights.values)))+1e-6), deepest*s.texels)
	for i := range heights.values {
		x, y := -depth*across.values[i], -depth*down.values[i]
		// No slope passes 45 degrees.
		scale := 0.5 / float32(math.Sqrt(float64(1+2*(x*x+y*y))))
		to.Pix[4*i+normalX], to.Pix[4*i+normalY] = toByte(0.5+x*scale), toByte(0.5+y*scale)
	}
}

// deriveRoughness polishes what stands out, and dulls hollows, grime and rust.
func (s scales) deriveRoughness(to, picture *image.NRGBA, kind substance) {
	for i, sharp := range s.sharp.values {
		texel := picture.Pix[4*i:][:3]
		raised := clamp(5*(sharp-s.broad.values[i])+2*(s.fine.values[i]-1), -2, 1)
		rust := float32(0)
		if texel[0] > texel[1] && texel[1] > texel[2] {
			rust = smoothstep(0.35, 0.75, saturationOf(texel))
		}
		to.Pix[4*i+roughnessChannel] = toByte(kind.roughness + kind.wear*(rust-raised))
	}
}

// deriveLampGlow lights the brightest part of an emitting face, and not its housing.
func (m Material) deriveLampGlow(painted *image.NRGBA) {
	var counts [256]int
	for i := 0; i < len(painted.Pix); i += 4 {
		counts[max(painted.Pix[i], painted.Pix[i+1], painted.Pix[i+2])]++
	}
	brightest := 255
	for passed := counts[255]; brightest > 1 && passed <= len(painted.Pix)/4/50; passed += counts[brightest] {
		brightest--
	}
	top := float32(brightest) / 255
	// Mappers also make plain walls and water emit, as fill light. Those are dark, and do not glow.
	m.setGlow(0.65, func(i int) float32 {
		return smoothstep(0.55*top, 0.95*top, peakOf(painted.Pix[i:])) * smoothstep(0.5, 0.85, peakOf(m.Albedo.Pix[i:]))
	})
}

// deriveIndicatorGlow lights texels too vivid to be paint. Unless the texture is a display, they must be few.
func (m Material) deriveIndicatorGlow(painted *image.NRGBA, role Role, display bool) {
	dimmest := float32(0.75)
	switch {
	case display && role.Brightened:
		dimmest = 0.25
	case display:
		dimmest = 0.6
	case !role.Brightened:
		return // a picture at full brightness has paint as vivid as any lamp
	}
	vivid := func(i int) float32 {
		texel := painted.Pix[i:][:3]
		return smoothstep(dimmest, dimmest+0.2, peakOf(texel)) * smoothstep(0.65, 0.85, saturationOf(texel))
	}
	const strength, mostLit = 0.45, 0.02
	if display || m.coverage(vivid) < mostLit {
		m.setGlow(0.7, func(i int) float32 { return strength * vivid(i) })
	}
}

// setGlow weakens a glow by up to some share, the more of the texture it covers. Glow is given by a texel's offset.
func (m Material) setGlow(weakening float32, glow func(offset int) float32) {
	strength := 1 - weakening*smoothstep(0.1, 0.7, m.coverage(glow))
	for i := 0; i < len(m.Map.Pix); i += 4 {
		m.Map.Pix[i+glowChannel] = toByte(strength * glow(i))
	}
}

func (m Material) coverage(glow func(offset int) float32) float32 {
	var sum float32
	for i := 0; i < len(m.Map.Pix); i += 4 {
		sum += glow(i)
	}
	return sum / float32(len(m.Map.Pix)/4)
}
