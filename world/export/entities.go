package export

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// nodes returns the world, and after it whichever groups have something in them.
func (e *levelExport) nodes() []*scene.Node {
	ground := &scene.Node{Name: e.names.Unique("worldspawn"), Mesh: e.surfaces("worldspawn", 0, mgl32.Vec3{})}
	roots := []*scene.Node{ground}
	group := func(name string, children []*scene.Node) {
		if len(children) > 0 {
			roots = append(roots, &scene.Node{Name: e.names.Unique(name), Children: children})
		}
	}
	placed := map[int]world.Placement{}
	for _, p := range e.placements {
		placed[p.Entity] = p
	}
	targets := targetOrigins(e.level.Entities)
	var brushes, points []*scene.Node
	for i, entity := range e.level.Entities {
		if p, isBrush := placed[i]; isBrush {
			brushes = append(brushes, e.brushEntity(entity, p))
		} else if classOf(entity) == "worldspawn" && ground.Extras == nil {
			ground.Extras = extrasOf(entity)
		} else {
			points = append(points, e.pointEntity(entity, targets))
		}
	}
	group("brush_entities", brushes)
	group("entities", points)
	group("props", e.props())
	if e.Collision {
		group("collision", e.hulls(0, mgl32.Vec3{}))
	}
	if e.Sky {
		group("sky", e.sky())
	}
	return roots
}

func classOf(entity world.Entity) string { return strings.ToLower(entity.Get("classname")) }

func targetOrigins(entities []world.Entity) map[string]mgl32.Vec3 {
	origins := map[string]mgl32.Vec3{}
	for _, entity := range entities {
		if name := entity.Get("targetname"); name != "" {
			origins[name] = sane(entity.Vec3("origin"))
		}
	}
	return origins
}

// extrasOf numbers a key that is repeated, as Source's outputs are: "onpass", "onpass#2".
func extrasOf(entity world.Entity) map[string]string {
	extras, seen := make(map[string]string, len(entity)), map[string]int{}
	for _, pair := range entity {
		key := text.FromLine(pair.Key)
		seen[key]++
		if seen[key] > 1 {
			key = fmt.Sprintf("%s#%d", key, seen[key])
		}
		extras[key] = text.FromLine(pair.Value)
	}
	return extras
}

func (e *levelExport) entityNode(entity world.Entity) *scene.Node {
	name := cmp.Or(classOf(entity), "entity")
	if target := entity.Get("targetname"); target != "" {
		name += "_" + target
	}
	// A hyphen would let a map's text end in one of Godot's import hints.
	name = strings.ReplaceAll(files.Plain(name), "-", "_")
	return &scene.Node{Name: e.names.Unique(name), Extras: extrasOf(entity)}
}

func (e *levelExport) brushEntity(entity world.Entity, p world.Placement) *scene.Node {
	node := e.entityNode(entity)
	origin, angles := sane(p.Origin), sane(p.Angles)
	// A model without an origin brush lies in the world's own coordinates. Its middle is
	// a better handle than the middle of the level.
	var pivot mgl32.Vec3
	if entity.Vec3("origin") == pivot && angles == pivot {
		bounds := e.level.Models[p.Model].Bounds
		pivot = sane(bounds.Center())
	}
	node.Translation, node.Rotation = e.position(origin.Add(pivot)), rotation(angles)
	if !p.Hidden {
		node.Mesh = e.surfaces(node.Name, p.Model, pivot)
		if e.Collision {
			node.Children = e.hulls(p.Model, pivot)
		}
	}
	return node
}

func (e *levelExport) pointEntity(entity world.Entity, targets map[string]mgl32.Vec3) *scene.Node {
	node := e.entityNode(entity)
	origin, angles := sane(entity.Vec3("origin")), sane(entity.Angles())
	var child *scene.Node
	switch class := classOf(entity); {
	case isSpawnPoint(class):
		child = e.camera(class)
	case strings.HasPrefix(class, "light") && e.Lights:
		if light, aim := e.light(entity, targets); light != nil {
			child, angles = &scene.Node{Name: "light", Rotation: lookAhead, Light: light}, aim
		}
	case e.Models:
		child = e.entityModel(entity, origin)
	}
	if child != nil {
		child.Name = e.names.Unique(node.Name + "_" + child.Name)
		node.Children = []*scene.Node{child}
	}
	node.Translation, node.Rotation = e.position(origin), rotation(angles)
	return node
}

func isSpawnPoint(class string) bool {
	return strings.HasPrefix(class, "info_player_") || class == "info_intermission" || class == "info_survivor_position" ||
		strings.HasPrefix(class, "team_ctf_") && (strings.HasSuffix(class, "player") || strings.HasSuffix(class, "spawn"))
}

func (e *levelExport) camera(class string) *scene.Node {
	const nearest = 4
	node := &scene.Node{
		Name: "camera", Rotation: lookAhead,
		// This is 90 degrees across a screen of 4 by 3.
		Camera: &scene.Camera{VerticalFOV: float32(2 * math.Atan(0.75)), Near: nearest * e.Scale},
	}
	if !strings.HasSuffix(class, "intermission") { // that one marks the eye itself
		node.Translation = e.position(mgl32.Vec3{0, 0, e.level.Family.EyeHeight()})
	}
	return node
}

// props returns Source's static props as empty nodes that name their models.
func (e *levelExport) props() (nodes []*scene.Node) {
	for _, prop := range e.level.Props {
		nodes = append(nodes, &scene.Node{
			Name:        e.names.Unique(strings.ReplaceAll(files.Plain(stem(path.Base(prop.Model))), "-", "_")),
			Translation: e.position(sane(prop.Origin)), Rotation: rotation(sane(prop.Angles)),
			Scale:  sane(mgl32.Vec3{prop.Scale})[0],
			Extras: map[string]string{"classname": "prop_static", "model": text.FromLine(prop.Model)},
		})
		e.leftOut.add("prop model", "(each prop is an empty node that names its model)")
	}
	return nodes
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
