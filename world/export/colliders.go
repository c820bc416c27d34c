package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// The endings that make Godot import a node as a convex shape, or as one of triangles.
const convexHint, trianglesHint = "-convcolonly", "-colonly"

// colliders gathers the shapes that stop players, and the volumes that act on them.
type colliders struct {
	material *scene.Material
	// inset keeps a shape behind the visible faces, where a path tracer does not meet it.
	inset float32
	props map[outfit]*scene.Mesh
	apart []*scene.Node // for a scene of their own
}

func newColliders(apart bool) colliders {
	c := colliders{material: &scene.Material{Name: "collision", Color: mgl32.Vec4{1, 0, 1, 1}}, props: map[outfit]*scene.Mesh{}}
	if !apart {
		c.inset, c.material.Color[3], c.material.Cover = 1.0/32, 0, scene.Masked
	}
	return c
}

func (e *levelExport) wantsColliders() bool { return e.Collision || e.CollisionApart }

// attach makes colliders children of their owner, or of its double in the scene apart.
func (e *levelExport) attach(owner *scene.Node, shapes ...*scene.Node) {
	switch {
	case len(shapes) == 0:
	case e.CollisionApart:
		double := *owner
		double.Mesh, double.Children = nil, shapes
		e.colliders.apart = append(e.colliders.apart, &double)
	default:
		owner.Children = append(owner.Children, shapes...)
	}
}

// kindOf returns what a brush or a face of an entity is to a player, or "" for nothing, and whether it is solid.
func kindOf(contents world.Contents, owner world.Entity, hidden bool) (kind string, solid bool) {
	switch class := classOf(owner); {
	case strings.HasPrefix(class, "trigger_"):
		return "trigger", false
	case class == "func_ladder":
		return "ladder", false
	case hidden:
		return "", false
	case contents&world.Lava != 0:
		return "lava", false
	case contents&world.Slime != 0:
		return "slime", false
	case contents&world.Water != 0 || strings.HasPrefix(class, "func_water"):
		return "water", false
	case classes.IsPassable(class, owner.Get("solidity")):
		return "", false
	case contents&world.Solid != 0:
		return "solid", true
	case contents&world.Window != 0:
		return "window", true
	case contents&world.PlayerClip != 0:
		return "playerclip", true
	}
	return "", false
}

// shapesOf returns a convex hull for each of a model's brushes, and the triangles of its
// patches and displacements. The world has no owner.
func (e *levelExport) shapesOf(p world.Placement, owner world.Entity, pivot mgl32.Vec3) (nodes []*scene.Node) {
	if len(e.level.Models) == 0 {
		return nil
	}
	for _, index := range e.level.ModelBrushes(p.Model) {
		brush := e.level.Brushes[index]
		kind, solid := kindOf(brush.Contents, owner, p.Hidden)
		if kind == "" {
			continue
		}
		name, geometry := e.names.Unique(fmt.Sprintf("%s_%d", kind, index)), e.hullOf(brush, pivot)
		if solid {
			name += convexHint
		}
		if geometry == nil {
			e.leftOut.add("collision hull", "with no proper shape")
		} else {
			nodes = append(nodes, e.collider(name, kind, e.colliderMesh(name, geometry)))
		}
	}
	faces := e.level.Models[p.Model].Faces
	for face := faces.First; face < faces.First+faces.Count; face++ {
		kind, solid := kindOf(e.level.Faces[face].Contents, owner, p.Hidden)
		if geometry := e.trianglesOf(face, solid, pivot); geometry != nil {
			name := e.names.Unique(fmt.Sprintf("surface_%d", face)) + trianglesHint
			nodes = append(nodes, e.collider(name, kind, e.colliderMesh(name, geometry)))
		}
	}
	return nodes
}

func (e *levelExport) collider(name, kind string, shape *scene.Mesh) *scene.Node {
	return &scene.Node{Name: name, Extras: map[string]string{"contents": kind}, Mesh: shape}
}

func (e *levelExport) colliderMesh(name string, geometries ...*scene.Geometry) *scene.Mesh {
	out := &scene.Mesh{Name: name}
	for _, geometry := range geometries {
		out.Primitives = append(out.Primitives, scene.Primitive{Geometry: geometry, Material: e.colliders.material})
	}
	return out
}

func (e *levelExport) colliderVertex(position, normal mgl32.Vec3) scene.Vertex {
	return scene.Vertex{Position: e.position(position.Sub(scene.Unit(normal).Mul(e.colliders.inset))), Normal: yUp(normal)}
}

func (e *levelExport) trianglesOf(face int32, solid bool, pivot mgl32.Vec3) *scene.Geometry {
	if !solid {
		return nil
	}
	var shape world.Shape
	e.level.Shape(face, &shape)
	w := scene.NewWelder(scene.Attributes{})
	for triangle := range slices.Chunk(shape.Triangles, 3) {
		var corners [3]scene.Vertex
		for i, index := range triangle {
			corners[i] = e.colliderVertex(shape.Corners[index].Position.Sub(pivot), shape.Corners[index].Normal)
		}
		w.Add(corners)
	}
	return w.Result()
}

// propCollider is a prop's own triangles, which its copies share.
func (e *levelExport) propCollider(owner string, p *mesh.Prop) *scene.Node {
	key := outfit{model: p.Shape}
	if e.colliders.props[key] == nil {
		var geometries []*scene.Geometry
		for _, part := range p.Shape.Meshes {
			g := &scene.Geometry{Indices: part.Indices}
			for i := range part.UVs {
				v := e.colliderVertex(part.Positions[i], part.Normals[i])
				g.Positions, g.Normals = append(g.Positions, v.Position), append(g.Normals, unitNormal(part.Normals[i]))
			}
			geometries = append(geometries, g)
		}
		e.colliders.props[key] = e.colliderMesh(ModelName(p.Shape.Name)+trianglesHint, geometries...)
	}
	return e.collider(e.names.Unique(owner+"_shape")+trianglesHint, "solid", e.colliders.props[key])
}
