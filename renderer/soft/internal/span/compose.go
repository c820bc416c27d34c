package span

// Opaque is the opacity, and the share, that leaves nothing of what was there.
const Opaque = 1 << shareBits

const shareBits = 8

// Target is a run of the picture, and of its depth buffer, in which greater is nearer.
type Target struct {
	Pixels []uint32
	Depths []float32
}

// Mix moves pixels toward others, by a share from 0 to 1.
func (l Loops) Mix(pixels, others []uint32, share Ramp) {
	share, others = Ramp{share.Start * Opaque, share.Step * Opaque}, others[:len(pixels)]
	if l.avx2 {
		mixAVX2(first(pixels), len(pixels), first(others), share.Start, share.Step)
		return
	}
	for i, other := range others {
		weight := min(max(int32(share.At(float32(i))), 0), Opaque)
		pixels[i] = spread(pixels[i]).toward(spread(other), uint32(weight), shareBits).pixel()
	}
}

// Cover writes the pixels that are nearer than the target's and have at least some alpha, with their depths.
func (l Loops) Cover(to Target, pixels []uint32, depth Ramp, leastAlpha uint8) {
	targets, depths := to.Pixels[:len(pixels)], to.Depths[:len(pixels)]
	if l.avx2 {
		coverAVX2(first(targets), len(pixels), first(depths), first(pixels), depth.Start, depth.Step, uint32(leastAlpha))
		return
	}
	for i, pixel := range pixels {
		if near := depth.At(float32(i)); near > depths[i] && uint8(pixel>>24) >= leastAlpha {
			targets[i], depths[i] = pixel, near
		}
	}
}

// Over lays the pixels that are nearer than the target's over it, by their alpha times an opacity.
func (l Loops) Over(to Target, pixels []uint32, depth Ramp, opacity uint32) {
	targets, depths := to.Pixels[:len(pixels)], to.Depths[:len(pixels)]
	if l.avx2 {
		overAVX2(first(targets), len(pixels), first(depths), first(pixels), depth.Start, depth.Step, opacity)
		return
	}
	for i, pixel := range pixels {
		if share := shareOf(pixel, opacity); share > 0 && depth.At(float32(i)) > depths[i] {
			targets[i] = Blend(targets[i], pixel, share)
		}
	}
}

// Blend lays one pixel over another, by a share up to [Opaque].
func Blend(under, over, share uint32) uint32 {
	return spread(under).toward(spread(over), share, shareBits).pixel()
}

// Add is like [Loops.Over], but leaves all of what was there.
func (l Loops) Add(to Target, pixels []uint32, depth Ramp, opacity uint32) {
	targets, depths := to.Pixels[:len(pixels)], to.Depths[:len(pixels)]
	if l.avx2 {
		addAVX2(first(targets), len(pixels), first(depths), first(pixels), depth.Start, depth.Step, opacity)
		return
	}
	for i, pixel := range pixels {
		if depth.At(float32(i)) > depths[i] {
			sum := spread(targets[i]) + channels(0).toward(spread(pixel), shareOf(pixel, opacity), shareBits)
			targets[i] = ((sum | sum>>8&channelOnes*255) & channelMask).pixel()
		}
	}
}

func shareOf(pixel, opacity uint32) uint32 { return (pixel>>24 + pixel>>31) * opacity >> shareBits }
