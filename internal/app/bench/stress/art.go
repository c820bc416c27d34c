package stress

import (
	"fmt"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/mesh"
)

// materials makes a number of materials, each with its own texture.
func materials(count int, blend mesh.Blend, alpha float32) []mesh.Material {
	list := make([]mesh.Material, count)
	for i := range list {
		texture := tiled(fmt.Sprint("stress/tiles", i), hue(float32(i)/float32(count)))
		list[i] = mesh.Material{Name: texture.Name, Texture: texture, Blend: blend, Flags: mesh.Brightened, Alpha: alpha, Next: -1}
	}
	return list
}

// tiled makes a texture of grainy tiles with dark joints.
func tiled(name string, tint mgl32.Vec3) *asset.Texture {
	const size, tile = 64, 16
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			shade := 0.35 + 0.15*spread(x/tile+y/tile*size, 1) + 0.08*spread(x+y*size, 2)
			if x%tile == 0 || y%tile == 0 {
				shade /= 2
			}
			picture.SetNRGBA(x, y, opaque(tint.Mul(shade)))
		}
	}
	return &asset.Texture{Name: name, Image: picture, Width: size, Height: size}
}

func opaque(c mgl32.Vec3) color.NRGBA {
	return color.NRGBA{uint8(c[0] * 255), uint8(c[1] * 255), uint8(c[2] * 255), 255}
}

// The ring has about as many triangles and is about as large as a Quake 2 monster.
const (
	ringSegments = 24
	ringSides    = 12
	ringFrames   = 10
	ringRadius   = 24
)

// ring makes a model of a ring with swellings that run around it. It has two triangles for each side of each segment.
func ring(segments, sides int) *asset.Model {
	const tube, swell = 5, 3
	model := &asset.Model{Name: "stress/ring"}
	part := asset.Mesh{Name: "ring", Indices: appendLattice(nil, 0, segments, sides)}
	for i := range 4 {
		part.Skins = append(part.Skins, tiled(fmt.Sprint("stress/skin", i), hue(float32(i)/4)))
	}
	for i := range (segments + 1) * (sides + 1) {
		part.UVs = append(part.UVs, mgl32.Vec2{float32(i%(segments+1)) / float32(segments), float32(i/(segments+1)) / float32(sides)})
	}
	for frame := range ringFrames {
		reach := mgl32.Vec3{ringRadius, ringRadius, tube + swell}
		model.Frames = append(model.Frames, asset.Frame{Name: fmt.Sprint("pulse", frame), Mins: reach.Mul(-1), Maxs: reach})
		for _, uv := range part.UVs {
			x, y := circle(uv[0])
			out, up := circle(uv[1])
			wave, _ := circle(3*uv[0] + float32(frame)/ringFrames)
			normal := mgl32.Vec3{x * out, y * out, up}
			part.Normals = append(part.Normals, normal)
			part.Positions = append(part.Positions, mgl32.Vec3{x, y, 0}.Mul(ringRadius-tube-swell).Add(normal.Mul(tube+swell*wave)))
		}
	}
	model.Meshes = []asset.Mesh{part}
	return model
}
