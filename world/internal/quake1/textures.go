package quake1

import (
	"fmt"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/world/internal/bsp"
	"github.com/q2vk/q2vk/world/internal/miptex"
)

// surfaceUnlit marks a texinfo that takes no lightmap, until the light has been read.
const surfaceUnlit = 1 << 31

// What is assumed of a texture that the compiler could not find.
const (
	unnamed     = "unnamed"
	unknownSide = 64
)

func (d *decoder) readSurfaces() {
	const size, special = 40, 1
	textures := d.readTextures()
	d.Projections = bsp.Records(d.file, d.lumps["texinfo"], size, (*bsp.Reader).Projection)
	d.Surfaces = bsp.Records(d.file, d.lumps["texinfo"], size, func(r *bsp.Reader) bsp.Surface {
		r.Skip(32)
		index, flags := r.Int32(), r.Int32()
		texture := unknownTexture(int(index))
		if index >= 0 && int(index) < len(textures) {
			texture = textures[index]
		}
		d.textureSizes = append(d.textureSizes, [2]float32{float32(texture.Width), float32(texture.Height)})
		surface := bsp.Surface{Texture: texture.Name, Flags: d.flagsOf(texture.Name), Next: -1}
		if flags&special != 0 {
			surface.Flags |= surfaceUnlit
		}
		return surface
	})
	d.linkAnimations(textures)
}

func unknownTexture(index int) miptex.Header {
	return miptex.Header{Name: fmt.Sprint(unnamed, index), Width: unknownSide, Height: unknownSide}
}

// readTextures returns the header of each texture, and embeds those that have pixels.
func (d *decoder) readTextures() []miptex.Header {
	const maxTextures = 1 << 16
	lump := slices.Clone(d.lumps["textures"].Data)
	r := bsp.NewReader(lump)
	count := int(r.Int32())
	if count < 0 || count > min(r.Len()/4, maxTextures) {
		d.file.Failf("the textures lump of %d bytes claims %d textures, and the limit is %d", len(lump), count, maxTextures)
		return nil
	}
	d.Embedded = make(map[string][]byte)
	textures, pixels := make([]miptex.Header, count), 0
	for i := range textures {
		textures[i] = unknownTexture(i)
		offset := r.Int32()
		if offset < 0 || int(offset) > len(lump) {
			continue
		}
		header, err := miptex.ReadHeader(lump[offset:])
		if err != nil || header.Name == "" {
			continue
		}
		// Textures that overlapped could decode to far more than the file holds.
		textures[i] = header
		if header.HasPixels() && d.Embedded[header.Name] == nil && pixels+header.Width*header.Height <= len(lump) {
			d.Embedded[header.Name], pixels = lump[offset:], pixels+header.Width*header.Height
		}
	}
	return textures
}

// flagsOf reads what a texture's name says about it.
func (d *decoder) flagsOf(name string) uint32 {
	halfLife := d.magic == MagicHalfLife
	switch {
	case name == "sky" || !halfLife && strings.HasPrefix(name, "sky"):
		return bsp.SurfaceSky
	case name[0] == '*' || halfLife && (name[0] == '!' || strings.HasPrefix(name, "water")):
		return bsp.SurfaceWarp
	case name[0] == '{':
		return bsp.SurfaceAlphaTest
	case halfLife && name[0] == '~':
		return bsp.SurfaceLight
	}
	return 0
}

// recogniseUnnamed marks the sky and the liquids of a map that was compiled without its
// textures, and so has no names to tell them by. They are the surfaces that take no
// light, and a liquid is the kind that can be seen from inside one.
func (d *decoder) recogniseUnnamed() {
	wet := make(map[string]bool)
	for _, leaf := range d.Leaves {
		if leaf.Contents&(bsp.Water|bsp.Slime|bsp.Lava) != 0 {
			for _, face := range bsp.Slice(d.LeafFaces, leaf.Faces) {
				wet[d.Surfaces[d.Faces[face].Surface].Texture] = true
			}
		}
	}
	for i := range d.Surfaces {
		switch surface := &d.Surfaces[i]; {
		case surface.Flags != surfaceUnlit || !strings.HasPrefix(surface.Texture, unnamed):
		case wet[surface.Texture]:
			surface.Flags |= bsp.SurfaceWarp
		default:
			surface.Flags |= bsp.SurfaceSky
		}
	}
}

// linkAnimations gives each surface with a name like "+0lamp" a ring of surfaces for
// "+1lamp" and the rest. Those from "+a" to "+j" are another ring.
func (d *decoder) linkAnimations(textures []miptex.Header) {
	exists := make(map[string]bool)
	for _, texture := range textures {
		exists[texture.Name] = true
	}
	for first, surface := range d.Surfaces {
		name, frames := surface.Texture, "0123456789"
		if len(name) < 3 || name[0] != '+' {
			continue
		}
		if name[1] >= 'a' {
			frames = "abcdefghij"
		}
		start, last := strings.IndexByte(frames, name[1]), first
		for step := 1; start >= 0 && step < len(frames); step++ {
			if next := "+" + string(frames[(start+step)%len(frames)]) + name[2:]; exists[next] {
				d.Surfaces[last].Next, last = int32(len(d.Surfaces)), len(d.Surfaces)
				d.Surfaces = append(d.Surfaces, bsp.Surface{Texture: next, Flags: surface.Flags, Next: int32(first)})
			}
		}
	}
}

// measureInRepeats divides texture coordinates by the size that the map gives for each
// texture, so that they hold for any picture that stands in for it.
func (d *decoder) measureInRepeats() {
	for i, size := range d.textureSizes {
		for axis, side := range size {
			d.Projections[i][axis] = d.Projections[i][axis].Mul(1 / side)
		}
	}
}
