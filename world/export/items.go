package export

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// entityModel returns an item, a monster or an ornament at rest, or nil if the entity
// shows none when the level starts.
func (e *levelExport) entityModel(entity world.Entity, origin mgl32.Vec3) *scene.Node {
	file, skin := e.modelFile(entity)
	if file == "" || e.startsAbsent(entity) {
		return nil
	}
	model, err := e.library.Model(file)
	if err != nil || len(model.Meshes) == 0 {
		e.leftOut.addFile("model", "that could not be loaded", file)
		return nil
	}
	drop, out := e.drop(entity, origin), *e.figure(model)
	out.Primitives = slices.Clone(out.Primitives)
	for i := range out.Primitives {
		skins := model.Meshes[i].Skins
		out.Primitives[i].Material = e.litSkin(file, skins[min(max(skin, 0), len(skins)-1)], origin.Add(drop))
	}
	return &scene.Node{Name: "model", Translation: e.position(drop), Mesh: &out}
}

// figure returns the shape that a model's copies share.
func (e *levelExport) figure(model *asset.Model) *scene.Mesh {
	if e.figures[model] != nil {
		return e.figures[model]
	}
	rest := max(slices.IndexFunc(model.Frames, func(f asset.Frame) bool { return strings.HasPrefix(f.Name, "stand") }), 0)
	if e.Animate {
		e.figures[model] = e.animated(model.Unpacked(), rest, e.library.Files())
	} else {
		e.figures[model] = e.still(model.Unpacked(), rest)
	}
	return e.figures[model]
}

// animateModel names a model's clips for its node, and makes an item spin if its game does.
func (e *levelExport) animateModel(node *scene.Node, entity world.Entity) {
	const degreesASecond = 100
	node.ClipPrefix = node.Name + "_"
	class := classOf(entity)
	liesStill := e.level.Family == world.HalfLife || e.level.Family == world.Quake2 && (strings.HasPrefix(class, "ammo_") || strings.HasPrefix(class, "item_health"))
	if !isItem(class) || liesStill {
		return
	}
	spin := e.motion(node.Name+"_spin", route{{}}.move(stance{angles: mgl32.Vec3{0, 360, 0}}, degreesASecond), mgl32.Vec3{})
	spin.Translations = slices.Repeat([]mgl32.Vec3{node.Translation}, len(spin.Times))
	node.Motions = []scene.Motion{spin}
}

// modelFile returns "" for a Source entity, whose model is a prop.
func (e *levelExport) modelFile(entity world.Entity) (file string, skin int) {
	class, family := classOf(entity), e.level.Family
	named := strings.ToLower(entity.Get("model"))
	switch {
	case family == world.Quake3 && quake3Models[class] != "":
		return "models/" + quake3Models[class] + ".md3", 0
	case family == world.Quake3 || family == world.Source: // Quake 3's compiler makes faces of the others
		return "", 0
	case family == world.Quake2 && classes.Model(class) != "":
		return classes.Model(class), int(classes.Skin(class))
	case slices.Contains([]string{".md2", ".md3", ".mdl"}, path.Ext(named)):
		return named, entity.Int("skin")
	case family == world.Quake1 && quakeModels[class] != "":
		return "progs/" + quakeModels[class] + ".mdl", quakeSkins[class]
	case family == world.HalfLife:
		return halfLifeModel(class), entity.Int("skin")
	}
	return "", 0
}

func halfLifeModel(class string) string {
	switch kind, name, _ := strings.Cut(class, "_"); {
	case halfLifeModels[class] != "":
		return "models/" + halfLifeModels[class] + ".mdl"
	case kind == "monster":
		return "models/" + name + ".mdl"
	case kind == "weapon":
		return "models/w_" + name + ".mdl"
	}
	return ""
}

func isItem(class string) bool {
	kind, _, _ := strings.Cut(class, "_")
	return slices.Contains([]string{"item", "weapon", "ammo", "key"}, kind)
}

// startsAbsent follows a single-player game of Quake 2 at medium skill.
func (e *levelExport) startsAbsent(entity world.Entity) bool {
	const itemWaits, monsterWaits, notAtMedium = 1, 2, 0x200
	if e.level.Family != world.Quake2 {
		return false
	}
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

// litSkin returns a skin's material, which takes the light of its place unless the scene has none.
func (e *levelExport) litSkin(model string, skin *asset.Texture, position mgl32.Vec3) *scene.Material {
	// Quake 2 brightens the skin, and the others the light, as with their levels.
	brighten := e.level.Family == world.Quake2
	key := materialKey{skin: skin}
	if e.keepsLightmaps() {
		const dimmest = 0.1 // the game never lets an item go black
		for i, light := range e.level.LightAt(position, &e.styles).Color {
			if !brighten {
				light *= 2
			}
			key.light[i] = scene.Shade(float32(int(mgl32.Clamp(light, dimmest, 1)*32+0.5)) / 32) // so that neighbours share a material
		}
	}
	return e.material(key, func() *scene.Material {
		m := e.skins.material(model, skin, brighten && (e.Lighting == Baked || e.Lighting == Relight))
		m.Color, m.Unlit, m.Matte = cmp.Or(key.light, white.Vec3()).Vec4(1), e.Lighting == Baked, e.Lighting == Relight
		if e.Lighting == UV2 {
			e.connectLight(m, bake.Tone{Brighten: brighten}, false)
		}
		return m
	})
}
