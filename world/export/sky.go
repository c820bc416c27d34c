package export

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// skySides says where each picture of a sky hangs, as seen from inside.
var skySides = [6]struct {
	name             string
	ahead, right, up mgl32.Vec3
}{
	{"rt", mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 0, 1}},
	{"bk", mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}},
	{"lf", mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}},
	{"ft", mgl32.Vec3{0, -1, 0}, mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0, 0, 1}},
	{"up", mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, -1, 0}, mgl32.Vec3{-1, 0, 0}},
	{"dn", mgl32.Vec3{0, 0, -1}, mgl32.Vec3{0, -1, 0}, mgl32.Vec3{1, 0, 0}},
}

func (e *levelExport) hasSky() bool {
	return slices.ContainsFunc(e.mesh.Materials, func(m mesh.Material) bool { return m.Blend == mesh.Sky })
}

func (e *levelExport) loadSky() [6]*asset.Texture {
	sides := mesh.LevelSky(e.level, e.library)
	if slices.Contains(sides[:], nil) {
		for _, name := range mesh.MissingSky(e.level, e.library) {
			e.leftOut.addFile("sky picture", "that could not be found", name)
		}
	}
	return sides
}

// sky returns a box that faces inward, far enough out that it hardly shifts as one walks.
func (e *levelExport) sky() []*scene.Node {
	if !e.hasSky() {
		return nil
	}
	const levelsAway = 4
	var middle mgl32.Vec3
	distance := float32(1024)
	if len(e.level.Models) > 0 {
		bounds := e.level.Models[0].Bounds
		middle = sane(bounds.Center())
		distance = max(distance, levelsAway*sane(bounds.Maxs.Sub(bounds.Mins)).Len())
	}
	for _, f := range e.faces[0] {
		if f.Role == mesh.OfSkybox {
			distance = max(distance, 2*f.Bounds.Mins.Sub(middle).Len(), 2*f.Bounds.Maxs.Sub(middle).Len())
		}
	}
	box := &scene.Mesh{Name: "sky_box"}
	for i, texture := range e.skyPictures() {
		if texture == nil {
			continue
		}
		side := skySides[i]
		corner := func(u, v float32) scene.Vertex {
			direction := side.ahead.Add(side.right.Mul(2*u - 1)).Add(side.up.Mul(1 - 2*v))
			return scene.Vertex{Position: e.position(direction.Mul(distance)), Normal: yUp(side.ahead.Mul(-1)), UV: mgl32.Vec2{u, v}}
		}
		w := scene.NewWelder(scene.Attributes{UV: true})
		w.Add([3]scene.Vertex{corner(0, 0), corner(0, 1), corner(1, 1)})
		w.Add([3]scene.Vertex{corner(0, 0), corner(1, 1), corner(1, 0)})
		name := "sky_" + side.name
		picture := e.pictures.add(name, true, func(*bake.Painter) *image.NRGBA { return bake.Tone{}.Apply(texture) })
		box.Primitives = append(box.Primitives, scene.Primitive{
			Geometry: &w.Geometry, Material: &scene.Material{Name: name, Color: white, Texture: picture, Unlit: true},
		})
	}
	if len(box.Primitives) == 0 {
		return nil
	}
	return []*scene.Node{{Name: e.names.Unique(box.Name), Translation: e.position(middle), Mesh: box, Extras: map[string]string{"role": "sky"}}}
}
