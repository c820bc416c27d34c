package source

import (
	"math"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

func (d *decoder) readFaces() {
	// The ordinary light is what the map looks like without tone mapping, so the HDR
	// light is used only when there is no other.
	faces, light := faceLump, lightLump
	if d.has(hdrLightLump) && (!d.has(lightLump) || !d.has(faceLump)) {
		light = hdrLightLump
		if d.has(hdrFaceLump) {
			faces = hdrFaceLump
		}
	}
	d.Light = toneMap(d.lump(light).Data)
	d.Points = bsp.Records(d.file, d.lump(vertexLump), 12, (*bsp.Reader).Vec3)
	d.Corners = bsp.Corners(d.file, d.lump(edgeLump), d.lump(faceEdgeLump))
	d.Faces = bsp.Records(d.file, d.lump(faces), 56, d.readFace)
}

func (d *decoder) readFace(r *bsp.Reader) (face bsp.Face) {
	index, plane := len(d.displacements), r.Uint16()
	r.Skip(2) // its side of a node: the plane itself already faces the right way
	face.Corners, face.Surface = bsp.Span{First: r.Int32(), Count: r.Uint16()}, r.OptionalIndex()
	d.displacements = append(d.displacements, r.OptionalIndex())
	r.Skip(2) // fog
	styles, offset := r.Quad(), r.Int32()
	r.Skip(4) // area
	firstLuxel, width, height := [2]int32{r.Int32(), r.Int32()}, r.Int32(), r.Int32()

	if face.Surface == -1 {
		face.Surface = int32(len(d.Surfaces) - 1)
	}
	if int(plane) >= len(d.Planes) || int(face.Surface) >= len(d.texinfos) {
		d.file.Failf("face %d names plane %d of %d and texinfo %d of %d", index, plane, len(d.Planes), face.Surface, len(d.texinfos)-1)
		return face
	}
	face.Plane = d.Planes[plane]
	if offset < 0 {
		return face
	}
	info := &d.texinfos[face.Surface]
	face.Light = bsp.Lightmap{Offset: offset / 4 * 3, Styles: styles, Projection: info.light}
	face.Light.SetSize(min(width, bsp.MaxLightmapSide)+1, min(height, bsp.MaxLightmapSide)+1)
	if info.bumped {
		face.Light.LayerStep *= 4 // each style's light is followed by that from three directions
	}
	for axis, first := range firstLuxel {
		face.Light.Projection[axis][3] -= float32(first)
	}
	return face
}

// toneMap converts linear light with a shared exponent to the gamma of a screen.
func toneMap(rgbe []byte) []byte {
	const gamma, unit = 2.2, 127.5
	// A power of a product is the product of the powers, so two small tables do.
	var mantissas, exponents [256]float32
	for i := range 256 {
		mantissas[i] = float32(unit * math.Pow(float64(i)/255, 1/gamma))
		exponents[i] = float32(min(math.Exp2(float64(int8(i))/gamma), 1024))
	}
	light := make([]byte, 0, len(rgbe)/4*3)
	for ; len(rgbe) >= 4; rgbe = rgbe[4:] {
		channel := func(i int) int { return int(float32(mantissas[rgbe[i]]*exponents[rgbe[3]]) + 0.5) }
		rgb := bsp.Fit(channel(0), channel(1), channel(2))
		light = append(light, rgb[0], rgb[1], rgb[2])
	}
	return light
}
