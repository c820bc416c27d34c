package export

import (
	"context"
	"slices"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/internal/source"
	"github.com/q2vk/q2vk/world/mesh"
)

// Level makes the scene of a level as it starts. The library, which should be the one
// that the mesh was built with, supplies the sky and models when options ask for them.
func Level(ctx context.Context, m *mesh.Mesh, library *asset.Library, options Options) (*Scene, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	e := newLevelExport(m, library, options.withDefaults())
	if e.Lighting == Relight {
		e.physical = emitters.LoadPhysical(m, e.CacheDir)
		for _, warning := range e.physical.Warnings {
			library.Warn(warning)
		}
	}
	e.chooseFaces()
	if e.Editable {
		e.mergeFaces()
	}
	e.prepareLight()
	content := &scene.Scene{Name: e.level.Name, Roots: e.nodes()}
	if e.Lighting == Relight {
		e.environment(content)
	}
	e.countLosses()
	if err := e.pictures.encode(ctx, e.atlas); err != nil {
		return nil, err
	}
	summary := Summary{
		Props: e.props.written, Density: 1,
		MissingTextures: e.pictures.missing, MissingFiles: e.leftOut.files, LeftOut: e.leftOut.phrases(),
	}
	if e.atlas != nil {
		summary.Texels, summary.Density = e.atlas.Texels(), e.atlas.Density
	}
	result := newScene(content, summary)
	if e.CollisionApart {
		result.Collision = newScene(&scene.Scene{Name: e.level.Name, Roots: e.colliders.apart}, Summary{Density: 1})
	}
	return result, nil
}

// levelExport is one level on its way to a scene.
type levelExport struct {
	Options
	built, mesh *mesh.Mesh // the second has merged faces in an editable scene
	level       *world.Level
	library     *asset.Library
	styles      [256]float32
	placements  []world.Placement
	stops       map[string]world.Entity // the first entity of each name

	faces       [][]*face // of each model, those that are shown
	lightmaps   *bake.Lightmaps
	lightmap    *scene.Image       // for UV2
	atlas       *bake.Atlas        // for Baked
	physical    *emitters.Physical // for Relight
	materials   map[materialKey]*scene.Material
	figures     map[*asset.Model]*scene.Mesh // of items and monsters, without materials
	props       propMeshes
	colliders   colliders
	skyPictures func() [6]*asset.Texture

	pictures pictures
	skins    wardrobe
	names    files.Names
	leftOut  tally
}

// face is one that the scene shows.
type face struct {
	*mesh.Face
	index int32 // in the level
	glow  emitters.Glow

	// These are for an editable scene.
	area     int32
	polygons [][]uint32
}

func newLevelExport(m *mesh.Mesh, library *asset.Library, options Options) *levelExport {
	e := &levelExport{
		Options: options, built: m, mesh: m, level: m.Level, library: library,
		styles: m.Level.StartStyles(), placements: m.Level.Placements(), stops: map[string]world.Entity{},
		materials: map[materialKey]*scene.Material{}, figures: map[*asset.Model]*scene.Mesh{},
		props: newPropMeshes(m.Props), colliders: newColliders(options.CollisionApart), names: files.Names{},
	}
	for _, entity := range slices.Backward(e.level.Entities) {
		if name := entity.Get("targetname"); name != "" {
			e.stops[name] = entity
		}
	}
	e.skyPictures = sync.OnceValue(e.loadSky)
	e.skins = wardrobe{library: library, pictures: &e.pictures}
	if pak, err := asset.OpenZip(e.level.Name+".bsp", e.level.Embedded(source.PakName)); err == nil {
		e.skins.library = library.Over(pak)
	}
	return e
}

func (e *levelExport) chooseFaces() {
	shown := make([]bool, max(len(e.level.Models), 1))
	shown[0] = true
	for _, p := range e.placements {
		shown[p.Model] = shown[p.Model] || !p.Hidden
	}
	e.faces = make([][]*face, len(shown))
	for i := range e.mesh.Faces {
		switch f := &e.mesh.Faces[i]; {
		case !shown[f.Model]:
			e.leftOut.add("face", "of triggers and of things that appear later")
		case e.mesh.Materials[f.Material].Blend == mesh.Sky && f.Indices.Count > 0:
			e.leftOut.add("sky face", "")
		case f.Indices.Count > 0:
			e.faces[f.Model] = append(e.faces[f.Model], &face{Face: f, index: int32(i), glow: e.glowOf(i)})
		case f.Role == mesh.OfMap:
			e.leftOut.add("tool face", "")
		}
	}
}

func (e *levelExport) glowOf(face int) emitters.Glow {
	if e.physical == nil {
		return emitters.Glow{}
	}
	return e.physical.Glows[face]
}

func (o *Options) keepsLightmaps() bool { return o.Lighting == Baked || o.Lighting == UV2 }

func (e *levelExport) prepareLight() {
	if !e.keepsLightmaps() {
		return
	}
	e.lightmaps = bake.NewLightmaps(e.mesh, &e.styles)
	if e.Lighting == UV2 {
		return
	}
	var lit []*mesh.Face
	for _, f := range slices.Concat(e.faces...) {
		if f.Page != mesh.NoPage {
			lit = append(lit, f.Face)
		}
	}
	e.atlas = bake.NewAtlas(e.mesh, e.lightmaps, lit, e.MaxTexels)
}
