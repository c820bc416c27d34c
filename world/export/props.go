package export

import (
	"image/color"
	"math"
	"path"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// A model's copies each have their own light at every vertex, up to so many copies and vertices
// in all. More share one shading, and differ by a tint, so that they stay instances.
const maxLitCopies, maxLitVertices = 64, 1 << 20

// propMeshes shares what the copies of a model have in common.
type propMeshes struct {
	copies   map[*asset.Model][]*mesh.Prop
	shapes   map[*asset.Mesh]*scene.Geometry
	shadings map[*asset.Mesh]*scene.Geometry
	meshes   map[outfit]*scene.Mesh
	written  int
}

type outfit struct {
	model *asset.Model
	skin  int32
	color color.NRGBA // that the map gives it
	tint  mgl32.Vec3  // by its light
}

func newPropMeshes(props []mesh.Prop) propMeshes {
	p := propMeshes{
		copies: map[*asset.Model][]*mesh.Prop{}, meshes: map[outfit]*scene.Mesh{},
		shapes: map[*asset.Mesh]*scene.Geometry{}, shadings: map[*asset.Mesh]*scene.Geometry{},
	}
	for i := range props {
		p.copies[props[i].Shape] = append(p.copies[props[i].Shape], &props[i])
	}
	return p
}

// staticProps returns a node for each. One whose model is missing is empty, and names it.
func (e *levelExport) staticProps() (nodes []*scene.Node) {
	for i := range e.mesh.Props {
		p := &e.mesh.Props[i]
		if p.Entity >= 0 {
			continue
		}
		node := &scene.Node{
			Name:   e.names.Unique(nodeName(stem(path.Base(p.Model)))),
			Extras: map[string]string{"classname": "prop_static", "model": text.FromLine(p.Model)},
		}
		if p.Skin != 0 {
			node.Extras["skin"] = strconv.Itoa(int(p.Skin))
		}
		e.placeProp(node, p)
		nodes = append(nodes, node)
	}
	return nodes
}

func (e *levelExport) placeProp(node *scene.Node, p *mesh.Prop) {
	node.Translation, node.Rotation, node.Scale = e.position(sane(p.Origin)), rotation(sane(p.Angles)), p.Scale
	node.Mesh = e.propMesh(p)
	if node.Mesh != nil {
		e.props.written++
	}
	if p.Solid && len(p.Materials) > 0 && e.wantsColliders() { // one that is never drawn is solid too
		e.attach(node, e.propCollider(node.Name, p))
	}
}

func (e *levelExport) propMesh(p *mesh.Prop) *scene.Mesh {
	if len(p.Materials) == 0 {
		return nil
	}
	copies, vertices := len(e.props.copies[p.Shape]), 0
	for i := range p.Shape.Meshes {
		vertices += len(p.Shape.Meshes[i].UVs)
	}
	key := outfit{model: p.Shape, skin: p.Skin, color: p.Tint}
	switch {
	case e.keepsLightmaps() && copies <= maxLitCopies && copies*vertices <= maxLitVertices:
		return e.dressProp(p, key.tint, func(part int) *scene.Geometry { return e.shaded(p, part, []*mesh.Prop{p}) })
	case e.keepsLightmaps():
		key.tint = e.tintOf(p)
	}
	if _, made := e.props.meshes[key]; !made {
		e.props.meshes[key] = e.dressProp(p, key.tint, func(part int) *scene.Geometry { return e.sharedShading(p, part) })
	}
	return e.props.meshes[key]
}

// dressProp makes a mesh. A tint of zero is none.
func (e *levelExport) dressProp(p *mesh.Prop, tint mgl32.Vec3, lit func(part int) *scene.Geometry) *scene.Mesh {
	out := &scene.Mesh{Name: ModelName(p.Shape.Name)}
	for part, material := range p.Materials {
		if material < 0 {
			continue
		}
		key, geometry := materialKey{material: material}, e.propShape(&p.Shape.Meshes[part])
		if e.hasVertexLight(&e.mesh.Materials[material]) {
			key.light, geometry = tint, lit(part)
		}
		out.Primitives = append(out.Primitives, scene.Primitive{Geometry: geometry, Material: e.tilingMaterial(key)})
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	return out
}

func (e *levelExport) propShape(part *asset.Mesh) *scene.Geometry {
	if e.props.shapes[part] == nil {
		e.props.shapes[part] = e.pose(part, 0)
	}
	return e.props.shapes[part]
}

// lightOn returns the linear light at a vertex of one copy, for the material that p wears there.
func (e *levelExport) lightOn(p, copied *mesh.Prop, part, vertex int) mgl32.Vec3 {
	light := copied.Light(part, vertex, &e.mesh.Materials[p.Materials[part]])
	return mgl32.Vec3{float32(shades[light[0]]), float32(shades[light[1]]), float32(shades[light[2]])}.Mul(1.0 / math.MaxUint16)
}

// shaded returns a part of a prop, coloured by the mean light on some of its copies.
func (e *levelExport) shaded(p *mesh.Prop, part int, copies []*mesh.Prop) *scene.Geometry {
	shape := e.propShape(&p.Shape.Meshes[part])
	lit := *shape
	lit.Base, lit.Colors = shape, make([][4]uint16, len(shape.Positions))
	for i := range lit.Colors {
		var sum mgl32.Vec3
		for _, copied := range copies {
			sum = sum.Add(e.lightOn(p, copied, part, i).Mul(math.MaxUint16 / float32(len(copies))))
		}
		lit.Colors[i] = [4]uint16{uint16(sum[0]), uint16(sum[1]), uint16(sum[2]), math.MaxUint16}
	}
	return &lit
}

// sharedShade is the mean of a shared shading, which leaves room for the parts that are brighter.
const sharedShade = 0.6

// sharedShading is how the light varies over a part on its copies, in grey.
func (e *levelExport) sharedShading(p *mesh.Prop, part int) *scene.Geometry {
	const sampled = 8
	key := &p.Shape.Meshes[part]
	if e.props.shadings[key] != nil {
		return e.props.shadings[key]
	}
	all, some := e.props.copies[p.Shape], make([]*mesh.Prop, sampled)
	for i := range some {
		some[i] = all[i*len(all)/sampled]
	}
	lit := e.shaded(p, part, some)
	grey := func(c [4]uint16) float64 { return float64(c[0]) + float64(c[1]) + float64(c[2]) + 1 }
	var mean float64
	for _, c := range lit.Colors {
		mean += grey(c) / float64(len(lit.Colors))
	}
	for i, c := range lit.Colors {
		level := uint16(min(sharedShade*grey(c)/mean, 1) * math.MaxUint16)
		lit.Colors[i] = [4]uint16{level, level, level, math.MaxUint16}
	}
	e.props.shadings[key] = lit
	return lit
}

// tintOf returns what makes the shared shading as bright as the light on one copy. It has few
// steps, so that neighbours share a mesh and its materials.
func (e *levelExport) tintOf(p *mesh.Prop) (tint mgl32.Vec3) {
	const samples, steps = 32, 12
	var count float32
	for part, material := range p.Materials {
		for i := 0; i < samples && material >= 0 && e.hasVertexLight(&e.mesh.Materials[material]); i++ {
			tint, count = tint.Add(e.lightOn(p, p, part, i*len(p.Shape.Meshes[part].UVs)/samples)), count+1
		}
	}
	for i, sum := range tint {
		step := math.Round(math.Sqrt(float64(min(sum/max(count, 1)/sharedShade, 1))) * steps)
		tint[i] = float32(max(step*step, 0.25) / (steps * steps))
	}
	return tint
}
