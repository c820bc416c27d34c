package surfcache

import (
	"image"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/look"
)

// Light is a dynamic light, as [look.Falloff] describes it.
type Light struct {
	Center mgl32.Vec3
	Reach  float32
	Color  mgl32.Vec3
}

// packedLight is red, green and blue in fixed point, so that one addition steps all three. The
// lowest bits start as zero, which lets a difference be divided by the size of a grid's cell.
type packedLight int64

const (
	lightLevels  = 1024 // of which 255 is a full lightmap
	fractionBits = 11
	zeroBits     = 8
	channelBits  = 21
)

// painter multiplies textures by light. It finds the light at the corners of a grid, and blends between them.
type painter struct {
	clampLight bool
	shades     *[lightLevels << 8]uint8 // by light, and then by a texel's channel
	luxels     []byte
	luxelSize  image.Point
	rows       [2][]packedLight
}

func newPainter(l *look.Look) painter {
	p := painter{clampLight: l.ClampLight, shades: new([lightLevels << 8]uint8), rows: [2][]packedLight{make([]packedLight, Width), make([]packedLight, Width)}}
	for i := range p.shades {
		// As illuminate does, in shaders/output.glsl.
		light, color := float32(i>>8)/255*l.Gain, float32(i&255)/255
		p.shades[i] = uint8(min(color*light/(1+max(light-1, 0)*color*color), 1)*255 + 0.5)
	}
	return p
}

// job is a rectangle of a face to paint, in the texels of a mipmap.
type job struct {
	mipmap          *mipmap
	area            image.Rectangle
	position, luxel affine
	step            int // texels in a cell of the grid: a power of two, up to cell
	lights          []Light
}

// luxelRoom returns memory for the lightmap of the next job.
func (p *painter) luxelRoom(size image.Point) []byte {
	p.luxelSize, p.luxels = size, slices.Grow(p.luxels[:0], 4*size.X*size.Y)[:4*size.X*size.Y]
	return p.luxels
}

func (p *painter) paint(to []uint32, j *job) {
	width := j.area.Dx()
	above, below := p.rows[0][:width/j.step+1], p.rows[1][:width/j.step+1]
	p.lightRow(below, j, j.area.Min.Y)
	for y := j.area.Min.Y; y < j.area.Max.Y; y, to = y+1, to[width:] {
		within := y & (j.step - 1)
		if within == 0 {
			above, below = below, above
			p.lightRow(below, j, y+j.step)
		}
		j.mipmap.repeat(to[:width], image.Pt(j.area.Min.X, y))
		p.shade(to[:width], above, below, within, j.step)
	}
}

// shade lights a row of texels that lies some rows below one of the grid's.
func (p *painter) shade(row []uint32, above, below []packedLight, within, step int) {
	shift, down := bits.Len(uint(step))&7, packedLight(2*within+1) // in halves of a texel
	left := above[0] + (below[0]-above[0])>>shift*down
	for i := 1; i < len(above); i, row = i+1, row[step:] {
		right := above[i] + (below[i]-above[i])>>shift*down
		half := (right - left) >> shift
		shadeRun(row[:step], p.shades, left+half, 2*half)
		left = right
	}
}

func shadeRun(run []uint32, shades *[lightLevels << 8]uint8, light, step packedLight) {
	const level, toLevel = (lightLevels - 1) << 8, fractionBits - 8
	for i, color := range run {
		red := shades[uint32(light>>toLevel)&level|color&255]
		green := shades[uint32(light>>(toLevel+channelBits))&level|color>>8&255]
		blue := shades[uint32(light>>(toLevel+2*channelBits))&level|color>>16&255]
		run[i] = uint32(red) | uint32(green)<<8 | uint32(blue)<<16 | 0xff000000
		light += step
	}
}

func (p *painter) lightRow(row []packedLight, j *job, y int) {
	t := float32(y)
	for i := range row {
		s := float32(j.area.Min.X + i*j.step)
		luxel := &j.luxel
		r, g, b := p.baked(luxel.origin[0]+s*luxel.across[0]+t*luxel.down[0], luxel.origin[1]+s*luxel.across[1]+t*luxel.down[1])
		if len(j.lights) > 0 {
			r, g, b = p.withLights(r, g, b, j.position.at(s, t), j.lights)
		}
		row[i] = packChannel(r) | packChannel(g)<<channelBits | packChannel(b)<<(2*channelBits)
	}
}

// packChannel adds the half that rounds a level. What is not a number is black.
func packChannel(level float32) packedLight {
	const scale = 1 << (fractionBits - zeroBits)
	switch {
	case level >= lightLevels-1:
		return (lightLevels - 1) << fractionBits
	case level > 0:
		return packedLight((level+0.5)*scale+0.5) << zeroBits
	default:
		return 0
	}
}

// baked filters the lightmap, whose edge repeats.
func (p *painter) baked(x, y float32) (r, g, b float32) {
	column, right := between(x, p.luxelSize.X)
	row, down := between(y, p.luxelSize.Y)
	above := (*[8]byte)(p.luxels[4*(row*p.luxelSize.X+column):])
	below := (*[8]byte)(p.luxels[4*((row+1)*p.luxelSize.X+column):])
	channel := func(c int) float32 {
		top := int32(above[c])*(256-right) + int32(above[c+4])*right
		bottom := int32(below[c])*(256-right) + int32(below[c+4])*right
		return float32(top*(256-down)+bottom*down) * (1.0 / (256 * 256))
	}
	return channel(0), channel(1), channel(2)
}

// between returns the luxel before a coordinate, and the next one's weight out of 256.
func between(at float32, side int) (first int, weight int32) {
	fixed := min(max(int(at*256+0.5), 0), (side-1)*256-1)
	return fixed >> 8, int32(fixed & 255)
}

// withLights does as shaders/world.frag does.
func (p *painter) withLights(r, g, b float32, at mgl32.Vec3, lights []Light) (float32, float32, float32) {
	for i := range lights {
		l := &lights[i]
		x, y, z := at[0]-l.Center[0], at[1]-l.Center[1], at[2]-l.Center[2]
		if left := 255 * (l.Reach - sqrt(x*x+y*y+z*z)); left > 0 {
			r, g, b = r+l.Color[0]*left, g+l.Color[1]*left, b+l.Color[2]*left
		}
	}
	if p.clampLight && (r > 255 || g > 255 || b > 255) {
		scale := 255 / max(r, g, b)
		return r * scale, g * scale, b * scale
	}
	return r, g, b
}
