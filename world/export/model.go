package export

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// Model makes the scene of an MD2, MD3 or MDL model. Every frame is a morph target, and each
// run of frames such as "run1" to "run6" is an animation. An MD3's tags are nodes, and hold
// the parts of a player that lie beside it. The library supplies those, any scripts that its
// skins name, and a skin for a player model that has none. Of the options, Scale and Skin apply.
func Model(ctx context.Context, model *asset.Model, library *asset.Library, options Options) (*Scene, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(model.Meshes) == 0 {
		return nil, fmt.Errorf("%s: it has no triangles to export", model.Name)
	}
	var pictures pictures
	m := &modelExport{Options: options.withDefaults(), skins: wardrobe{library: library, pictures: &pictures}, names: files.Names{}, joined: map[string]bool{}}
	root := m.node(model)
	if err := pictures.encode(ctx, nil); err != nil {
		return nil, err
	}
	summary := Summary{Density: 1, MissingTextures: pictures.missing, MissingFiles: m.leftOut.files, LeftOut: m.leftOut.phrases()}
	return newScene(&scene.Scene{Name: root.Name, Roots: []*scene.Node{root}}, summary), nil
}

// modelExport is one model, and those attached to it, on the way to a scene.
type modelExport struct {
	Options
	skins   wardrobe
	names   files.Names
	joined  map[string]bool
	leftOut tally
}

func (m *modelExport) node(model *asset.Model) *scene.Node {
	out := m.animated(model.Unpacked(), 0, m.skins.library.Files())
	materials := map[*asset.Texture]*scene.Material{}
	for i := range model.Meshes {
		part := &model.Meshes[i]
		skin := m.Skin
		if skin == nil {
			skin = cmp.Or(playerSkin(m.skins.library, model.Name, part.Skins[0]), part.Skins[0])
		}
		switch {
		case materials[skin] != nil:
		case len(part.Materials) > 0:
			materials[skin] = m.skins.sourceMaterial(part.Materials[0], skin)
		default:
			materials[skin] = m.skins.material(model.Name, skin, false)
		}
		out.Primitives[i].Material = materials[skin]
		for _, other := range part.Skins {
			if other != skin && !other.Missing {
				m.leftOut.add("other skin", "")
			}
		}
	}
	return &scene.Node{Name: m.names.Unique(out.Name), Mesh: out, Children: m.tags(model, out.Clips)}
}

// still returns one frame of a model, without materials.
func (o *Options) still(model *asset.Model, frame int) *scene.Mesh {
	out := &scene.Mesh{Name: ModelName(model.Name)}
	for i := range model.Meshes {
		out.Primitives = append(out.Primitives, scene.Primitive{Geometry: o.pose(&model.Meshes[i], frame)})
	}
	return out
}

// animated is like still, with every frame as a morph target.
func (o *Options) animated(model *asset.Model, rest int, assets fs.FS) *scene.Mesh {
	out := o.still(model, rest)
	if len(model.Frames) == 1 {
		return out
	}
	names := files.Names{}
	for frame := range model.Frames {
		out.Poses = append(out.Poses, names.Unique(text.FromLine(cmp.Or(model.Frames[frame].Name, "frame"))))
		for i, p := range out.Primitives {
			p.Targets = append(p.Targets, o.target(&model.Meshes[i], frame, p.Geometry))
		}
	}
	out.Clips = clipsOf(model, assets)
	return out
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
