package export

import (
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// entityModel returns an item, a monster or an ornament at rest, or nil if the entity
// shows none when the level starts.
func (e *levelExport) entityModel(entity world.Entity, origin mgl32.Vec3) *scene.Node {
	file, skin := e.modelFile(entity)
	if file == "" || e.level.Family == world.Quake2 && startsAbsent(entity) {
		return nil
	}
	model, err := e.library.Model(file)
	if err != nil || len(model.Meshes) == 0 {
		e.leftOut.add("model", "that could not be loaded")
		return nil
	}
	if e.stills[model] == nil {
		frame := max(slices.IndexFunc(model.Frames, func(f asset.Frame) bool { return strings.HasPrefix(f.Name, "stand") }), 0)
		for i := range model.Meshes {
			e.stills[model] = append(e.stills[model], e.pose(&model.Meshes[i], frame))
		}
	}
	drop := e.drop(entity, origin)
	out := &scene.Mesh{Name: ModelName(file)}
	for i, geometry := range e.stills[model] {
		skins := model.Meshes[i].Skins
		material := e.litSkin(skins[min(skin, len(skins)-1)], origin.Add(drop))
		out.Primitives = append(out.Primitives, scene.Primitive{Geometry: geometry, Material: material})
	}
	return &scene.Node{Name: "model", Translation: e.position(drop), Mesh: out}
}

func (e *levelExport) modelFile(entity world.Entity) (file string, skin int) {
	class := classOf(entity)
	if name, ok := quake3Models[class]; ok && e.level.Family == world.Quake3 {
		return "models/" + name + ".md3", 0
	}
	if e.level.Family != world.Quake2 {
		return "", 0
	}
	if file := classes.Model(class); file != "" {
		return file, int(classes.Skin(class))
	}
	if file := strings.ToLower(entity.Get("model")); path.Ext(file) == ".md2" || path.Ext(file) == ".md3" {
		return file, 0
	}
	return "", 0
}

func isItem(class string) bool {
	kind, _, _ := strings.Cut(class, "_")
	return slices.Contains([]string{"item", "weapon", "ammo", "key"}, kind)
}

// startsAbsent follows a single-player game at medium skill.
func startsAbsent(entity world.Entity) bool {
	const itemWaits, monsterWaits, notAtMedium = 1, 2, 0x200
	class, flags := classOf(entity), entity.Int("spawnflags")
	return flags&notAtMedium != 0 || isItem(class) && flags&itemWaits != 0 ||
		strings.HasPrefix(class, "monster_") && flags&monsterWaits != 0
}

// drop returns how far an item falls to the floor as the level starts.
func (e *levelExport) drop(entity world.Entity, origin mgl32.Vec3) mgl32.Vec3 {
	if e.level.Family != world.Quake2 || !isItem(classOf(entity)) {
		return mgl32.Vec3{}
	}
	const radius, reach = 15, 128
	trace := e.level.Trace(world.Sweep{
		Start: origin, End: origin.Sub(mgl32.Vec3{0, 0, reach}), Mask: world.BlocksAll,
		Box: world.Box{Mins: mgl32.Vec3{-radius, -radius, -radius}, Maxs: mgl32.Vec3{radius, radius, radius}},
	})
	if trace.StartSolid || trace.Fraction == 1 { // it may rest on a brush model
		return mgl32.Vec3{}
	}
	return sane(trace.End.Sub(origin))
}

// litSkin returns a skin's material, which in a baked scene takes the light of its place.
func (e *levelExport) litSkin(skin *asset.Texture, position mgl32.Vec3) *scene.Material {
	if e.Lighting != Baked {
		return e.material(materialKey{skin: skin}, func() *scene.Material { return e.skins.material(skin, false) })
	}
	const dimmest = 0.1 // the game never lets an item go black
	light := e.level.LightAt(position, &e.styles).Color
	for i, c := range light {
		light[i] = float32(int(mgl32.Clamp(c, dimmest, 1)*32+0.5)) / 32 // so that neighbours share a material
	}
	return e.material(materialKey{skin: skin, light: light}, func() *scene.Material {
		m := e.skins.material(skin, e.level.Family == world.Quake2)
		m.Color, m.Unlit = mgl32.Vec4{scene.Shade(light[0]), scene.Shade(light[1]), scene.Shade(light[2]), 1}, true
		return m
	})
}
