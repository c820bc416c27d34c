package export

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// nodes returns the world, and after it whichever groups have something in them.
func (e *levelExport) nodes() []*scene.Node {
	ground := e.part("worldspawn", mesh.OfMap)
	roots := slices.DeleteFunc([]*scene.Node{ground, e.part("decals", mesh.OfDecal), e.part("skybox", mesh.OfSkybox)}, func(n *scene.Node) bool { return n == nil })
	group := func(name string, children []*scene.Node) {
		if len(children) > 0 {
			roots = append(roots, &scene.Node{Name: e.names.Unique(name), Children: children})
		}
	}
	placed := map[int]world.Placement{}
	for _, p := range e.placements {
		placed[p.Entity] = p
	}
	props := map[int]*mesh.Prop{}
	for i := range e.mesh.Props {
		props[e.mesh.Props[i].Entity] = &e.mesh.Props[i]
	}
	targets := targetOrigins(e.level.Entities)
	var brushes, points []*scene.Node
	for i, entity := range e.level.Entities {
		if p, isBrush := placed[i]; isBrush {
			brushes = append(brushes, e.brushEntity(entity, p))
		} else if props[i] != nil {
			points = append(points, e.propEntity(entity, props[i]))
		} else if classOf(entity) == "worldspawn" && ground.Extras == nil {
			ground.Extras = extrasOf(entity)
		} else {
			points = append(points, e.pointEntity(entity, targets))
		}
	}
	group("brush_entities", brushes)
	group("entities", points)
	group("props", e.staticProps())
	if e.Lighting == Relight {
		group("lights", e.lamps())
	}
	if e.wantsColliders() {
		shapes := &scene.Node{Name: e.names.Unique("collision")}
		e.attach(shapes, e.shapesOf(world.Placement{}, nil, mgl32.Vec3{})...)
		if len(shapes.Children) > 0 {
			roots = append(roots, shapes)
		}
	}
	if e.Sky || e.Lighting == Relight && e.isOpenAir() {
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
	return &scene.Node{Name: e.names.Unique(nodeName(name)), Extras: extrasOf(entity)}
}

// godotHint matches the endings for which Godot's importer drops a node or changes its type.
var godotHint = regexp.MustCompile(`(?i)_(noimp|(conv)?col(only)?|occ(only)?|navmesh|rigid|vehicle|wheel)[\d_]*$`)

// nodeName keeps a map's text from ending in an import hint, which may follow a hyphen too.
func nodeName(name string) string {
	name = strings.ReplaceAll(files.Plain(name), "-", "_")
	if godotHint.MatchString(name) {
		return name + "_node"
	}
	return name
}

func (e *levelExport) propEntity(entity world.Entity, p *mesh.Prop) *scene.Node {
	node := e.entityNode(entity)
	e.animate(node, entity, stance{origin: p.Origin, angles: p.Angles}, mgl32.Vec3{})
	e.placeProp(node, p)
	return node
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
		node.Mesh = e.surfaces(node.Name, e.faces[p.Model], pivot)
		e.animate(node, entity, stance{origin: origin, angles: angles}, pivot)
	}
	if e.wantsColliders() {
		e.attach(node, e.shapesOf(p, entity, pivot)...)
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
		} else {
			e.leftOut.add("light", "switched off or negative")
		}
	case e.Models:
		child = e.entityModel(entity, origin)
	}
	if child != nil {
		child.Name = e.names.Unique(node.Name + "_" + child.Name)
		node.Children = []*scene.Node{child}
		if e.Animate && child.Mesh != nil {
			e.animateModel(child, entity)
		}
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

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
