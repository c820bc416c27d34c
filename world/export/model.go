package export

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// Model makes the scene of an MD2 or MD3 model. Every frame is a morph target, and each
// run of frames such as "run1" to "run6" is an animation. The library supplies any shader
// scripts that its skins name, and a skin for a player model that has none.
// Of the options, Scale and Skin apply.
func Model(ctx context.Context, model *asset.Model, library *asset.Library, options Options) (*Scene, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(model.Meshes) == 0 {
		return nil, fmt.Errorf("%s: it has no triangles to export", model.Name)
	}
	options = options.withDefaults()
	name := ModelName(model.Name)
	out := &scene.Mesh{Name: name}
	if len(model.Frames) > 1 {
		names := files.Names{}
		for _, frame := range model.Frames {
			out.Poses = append(out.Poses, names.Unique(text.FromLine(cmp.Or(frame.Name, "frame"))))
		}
		out.Clips = clipsOf(model, library.Files())
	}
	var pictures pictures
	var leftOut tally
	skins := wardrobe{library: library, pictures: &pictures}
	materials := map[*asset.Texture]*scene.Material{}
	for i := range model.Meshes {
		part := &model.Meshes[i]
		geometry := options.pose(part, 0)
		for frame := range out.Poses {
			geometry.Targets = append(geometry.Targets, options.target(part, frame, geometry))
		}
		skin := options.Skin
		if skin == nil {
			skin = cmp.Or(playerSkin(library, model.Name, part.Skins[0]), part.Skins[0])
		}
		if materials[skin] == nil {
			materials[skin] = skins.material(skin, false)
		}
		out.Primitives = append(out.Primitives, scene.Primitive{Geometry: geometry, Material: materials[skin]})
		for _, other := range part.Skins {
			if other != skin && !other.Missing {
				leftOut.add("other skin", "")
			}
		}
	}
	if err := pictures.encode(ctx, nil); err != nil {
		return nil, err
	}
	summary := Summary{Density: 1, MissingTextures: pictures.missing, LeftOut: leftOut.phrases()}
	return newScene(name, []*scene.Node{{Name: name, Mesh: out}}, summary), nil
}

// ModelName returns a short name for the model at a path with slashes. Quake 2 calls
// nearly every model "tris.md2", so such a one is named for its folder.
func ModelName(file string) string {
	name, folder := stem(path.Base(file)), path.Base(path.Dir(file))
	if strings.EqualFold(name, "tris") && folder != "." && folder != "/" {
		name = folder
	}
	return files.Plain(name)
}

func (o *Options) pose(part *asset.Mesh, frame int) *scene.Geometry {
	g := &scene.Geometry{Indices: part.Indices, UVs: part.UVs}
	for i := frame * len(part.UVs); i < (frame+1)*len(part.UVs); i++ {
		g.Positions = append(g.Positions, o.position(part.Positions[i]))
		g.Normals = append(g.Normals, unitNormal(part.Normals[i]))
	}
	return g
}

func unitNormal(n mgl32.Vec3) mgl32.Vec3 { return cmp.Or(scene.Unit(yUp(n)), mgl32.Vec3{0, 1, 0}) }

func (o *Options) target(part *asset.Mesh, frame int, rest *scene.Geometry) scene.Target {
	pose := o.pose(part, frame)
	for i := range pose.Positions {
		pose.Positions[i], pose.Normals[i] = pose.Positions[i].Sub(rest.Positions[i]), pose.Normals[i].Sub(rest.Normals[i])
	}
	return scene.Target{Positions: pose.Positions, Normals: pose.Normals}
}
