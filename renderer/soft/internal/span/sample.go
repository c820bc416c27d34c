package span

import "math"

// MostSide is the largest side and stride of a texture.
const MostSide = 1<<15 - 1

// Addressing says what lies outside a texture.
type Addressing uint8

// The kinds of addressing.
const (
	Repeat Addressing = iota
	Clamp
	Warp // repeats, and sways like a liquid
)

// Image is a texture's texels. Filtering reads one more column and row than its size: to
// repeat, they must hold copies of the first, and to clamp they need only exist.
type Image struct {
	Texels                []uint32
	Width, Height, Stride int
}

// Sampler reads an image in one way. Its coordinates are 16-bit fractions of the image, so
// none can lead outside it.
type Sampler struct {
	texels        []uint32
	size          [2]uint32
	stride        uint32
	scale, offset [2]float32 // from a ray's coordinates to the fractions
	addressing    Addressing
	bilinear      bool
}

const (
	whole      = 1 << 16
	filterBits = 6
)

// NewSampler returns a sampler on which the image runs from 0 to 1.
func NewSampler(m Image, addressing Addressing, bilinear bool) Sampler {
	if min(m.Width, m.Height, m.Stride) < 1 || max(m.Width, m.Height, m.Stride) > MostSide {
		panic("span: the image's size is out of range")
	}
	s := Sampler{texels: m.Texels[:m.Height*m.Stride+m.Width+1], stride: uint32(m.Stride), addressing: addressing, bilinear: bilinear}
	for axis, side := range [2]int{m.Width, m.Height} {
		s.size[axis] = uint32(side)
		s.scale[axis] = whole
		if !bilinear {
			continue
		}
		if addressing == Clamp {
			s.size[axis]-- // from the centre of the first texel to that of the last
		}
		perTexel := whole / float32(max(s.size[axis], 1))
		s.scale[axis], s.offset[axis] = perTexel*float32(side), -perTexel/2
	}
	return s
}

// Map makes the sampler read at scale times a ray's coordinate, plus offset.
func (s *Sampler) Map(axis int, scale, offset float32) {
	s.offset[axis] += s.scale[axis] * offset
	s.scale[axis] *= scale
}

// Ray gives a run's texture coordinates: U over W, and V over W.
type Ray struct {
	U, V, W Ramp
	Phase   float32 // of a warp, in turns
}

func (s *Sampler) fraction(axis int, r, w Ramp) Ramp {
	scale, offset := s.scale[axis], s.offset[axis]
	return Ramp{r.Start*scale + w.Start*offset, r.Step*scale + w.Step*offset}
}

// Sample replaces pixels with texels.
func (l Loops) Sample(pixels []uint32, s *Sampler, ray *Ray) {
	u, v, w, phase := s.fraction(0, ray.U, ray.W), s.fraction(1, ray.V, ray.W), ray.W, ray.Phase*whole
	if l.avx2 {
		s.sampleAVX2(pixels, u, v, w, phase)
		return
	}
	if s.addressing == Repeat {
		s.sampleChords(pixels, u, v, w)
		return
	}
	s.locate(pixels, u, v, w, phase)
	if s.bilinear {
		s.fetchBilinear(pixels)
	} else {
		s.fetchNearest(pixels)
	}
}

// sampleChords divides at every eighth pixel and at the last, and steps evenly between.
func (s *Sampler) sampleChords(pixels []uint32, u, v, w Ramp) {
	x, last := float32(0), float32(len(pixels)-1)
	fromU, fromV := u.Start/w.Start, v.Start/w.Start
	for rest := pixels; len(rest) > 0; x += Lanes {
		end, length := x+Lanes, float32(Lanes)
		if end > last {
			end, length = last, max(last-x, 1)
		}
		toU, toV := u.At(end)/w.At(end), v.At(end)/w.At(end)
		// In the top half of a word, a coordinate wraps by itself.
		atU, atV := uint32(int32(fromU))<<16, uint32(int32(fromV))<<16
		stepU, stepV := uint32(int32((toU-fromU)/length))<<16, uint32(int32((toV-fromV)/length))<<16
		if len(rest) >= Lanes && !s.bilinear {
			s.fetchChord((*[Lanes]uint32)(rest), atU, atV, stepU, stepV)
		} else {
			for i := range min(len(rest), Lanes) {
				rest[i] = atU>>16 | atV
				atU, atV = atU+stepU, atV+stepV
			}
		}
		rest, fromU, fromV = rest[min(len(rest), Lanes):], toU, toV
	}
	if s.bilinear {
		s.fetchBilinear(pixels)
	} else {
		s.fetchNearest(pixels[len(pixels)&^(Lanes-1):])
	}
}

// fetchChord is the hottest loop in plain Go, so it is unrolled.
func (s *Sampler) fetchChord(pixels *[Lanes]uint32, u, v, stepU, stepV uint32) {
	texels, width, height, stride := s.texels, uint64(s.size[0]), uint64(s.size[1]), uint64(s.stride)
	next := func() uint32 {
		texel := texels[(uint64(v)*height)>>32*stride+(uint64(u)*width)>>32]
		u, v = u+stepU, v+stepV
		return texel
	}
	pixels[0] = next()
	pixels[1] = next()
	pixels[2] = next()
	pixels[3] = next()
	pixels[4] = next()
	pixels[5] = next()
	pixels[6] = next()
	pixels[7] = next()
}

// locate leaves each pixel's coordinates in its place, U and V above it, for a sampler that clamps or warps.
func (s *Sampler) locate(pixels []uint32, u, v, w Ramp, phase float32) {
	var x float32
	for i := range pixels {
		distance := 1 / w.At(x)
		across, down := float32(u.At(x)*distance), float32(v.At(x)*distance)
		if s.addressing == Warp {
			pixels[i] = pair(int32(across+sway(down, phase)), int32(down+sway(across, phase)))
		} else {
			pixels[i] = pair(min(max(int32(across), 0), whole-1), min(max(int32(down), 0), whole-1))
		}
		x++
	}
}

func pair(u, v int32) uint32 { return uint32(uint16(u)) | uint32(v)<<16 }

// sway is a sixteenth of a repeat times the sine of eight times a coordinate. Two parabolas
// give the sine to a thousandth.
func sway(coordinate, phase float32) float32 {
	angle := float32(float32(int32(float32(coordinate*(4/math.Pi))+phase)<<16) * (1.0 / (1 << 31)))
	quarter := float32(angle * (1 - abs(angle)))
	return float32(quarter * (0.775*whole/4 + float32(0.9*whole/4*abs(quarter))))
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func (s *Sampler) fetchNearest(pixels []uint32) {
	texels, width, height, stride := s.texels, s.size[0], s.size[1], s.stride
	for i, at := range pixels {
		pixels[i] = texels[(at>>16*height)>>16*stride+(at&0xffff*width)>>16]
	}
}

func (s *Sampler) fetchBilinear(pixels []uint32) {
	texels, width, height, stride := s.texels, s.size[0], s.size[1], int(s.stride)
	for i, at := range pixels {
		x, y := at&0xffff*width, at>>16*height
		index, across, down := int(y>>16)*stride+int(x>>16), x&0xffff>>(16-filterBits), y&0xffff>>(16-filterBits)
		above := spread(texels[index]).toward(spread(texels[index+1]), across, filterBits)
		below := spread(texels[index+stride]).toward(spread(texels[index+stride+1]), across, filterBits)
		pixels[i] = above.toward(below, down, filterBits).pixel()
	}
}

func (s *Sampler) sampleAVX2(pixels []uint32, u, v, w Ramp, phase float32) {
	to, from, size := first(pixels), &s.texels[0], s.size[0]|s.size[1]<<16
	switch {
	case s.addressing == Repeat && s.bilinear:
		repeatBilinear(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	case s.addressing == Repeat:
		repeatNearest(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	case s.addressing == Clamp && s.bilinear:
		clampBilinear(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	case s.addressing == Clamp:
		clampNearest(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	case s.bilinear:
		warpBilinear(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	default:
		warpNearest(to, len(pixels), from, size, s.stride, u.Start, v.Start, w.Start, u.Step, v.Step, w.Step, phase)
	}
}
