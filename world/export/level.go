package export

import (
	"context"
	"fmt"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// Level makes the scene of a level as it starts. The library, which should be the one
// that the mesh was built with, supplies the sky and models when options ask for them.
func Level(ctx context.Context, m *mesh.Mesh, library *asset.Library, options Options) (*Scene, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	e := &levelExport{
		Options: options.withDefaults(), mesh: m, level: m.Level, library: library,
		styles: m.Level.StartStyles(), names: files.Names{}, placements: m.Level.Placements(),
		materials: map[materialKey]*scene.Material{}, stills: map[*asset.Model][]*scene.Geometry{},
	}
	e.skins = wardrobe{library: library, pictures: &e.pictures}
	e.chooseFaces()
	e.prepareLight()
	roots := e.nodes()
	if err := e.pictures.encode(ctx, e.atlas); err != nil {
		return nil, err
	}
	summary := Summary{Density: 1, MissingTextures: e.pictures.missing, LeftOut: e.leftOut.phrases()}
	if e.atlas != nil {
		summary.Texels, summary.Density = e.atlas.Texels(), e.atlas.Density
	}
	return newScene(e.level.Name, roots, summary), nil
}

// levelExport is one level on its way to a scene.
type levelExport struct {
	Options
	mesh       *mesh.Mesh
	level      *world.Level
	library    *asset.Library
	styles     [256]float32
	placements []world.Placement

	faces     [][]*mesh.Face // of each model, those that are shown
	lightmaps *bake.Lightmaps
	lightmap  *scene.Image // for UV2
	atlas     *bake.Atlas  // for Baked
	materials map[materialKey]*scene.Material
	stills    map[*asset.Model][]*scene.Geometry
	hull      *scene.Material

	pictures pictures
	skins    wardrobe
	names    files.Names
	leftOut  tally
}

func (e *levelExport) chooseFaces() {
	shown := make([]bool, max(len(e.level.Models), 1))
	shown[0] = true
	for _, p := range e.placements {
		shown[p.Model] = shown[p.Model] || !p.Hidden
	}
	e.faces = make([][]*mesh.Face, len(shown))
	for i := range e.mesh.Faces {
		switch face := &e.mesh.Faces[i]; {
		case !shown[face.Model]:
			e.leftOut.add("face", "of triggers and of things that appear later")
		case face.Indices.Count == 0:
			e.leftOut.add("tool face", "")
		case e.mesh.Materials[face.Material].Blend == mesh.Sky:
			e.leftOut.add("sky face", "")
		default:
			e.faces[face.Model] = append(e.faces[face.Model], face)
		}
	}
}

func (e *levelExport) prepareLight() {
	if e.Lighting == Unlit {
		return
	}
	e.lightmaps = bake.NewLightmaps(e.mesh, &e.styles)
	if e.Lighting == UV2 {
		return
	}
	var lit []*mesh.Face
	for _, faces := range e.faces {
		for _, face := range faces {
			if face.Page != mesh.NoPage {
				lit = append(lit, face)
			}
		}
	}
	e.atlas = bake.NewAtlas(e.mesh, e.lightmaps, lit, e.MaxTexels)
}

// tally counts what was left out, in the order that each kind was first met.
type tally struct {
	kinds  []omission
	counts map[omission]int
}

type omission struct{ noun, detail string }

func (t *tally) add(noun, detail string) {
	kind := omission{noun, detail}
	if t.counts == nil {
		t.counts = map[omission]int{}
	}
	t.counts[kind]++
	if t.counts[kind] == 1 {
		t.kinds = append(t.kinds, kind)
	}
}

func (t *tally) phrases() (phrases []string) {
	for _, kind := range t.kinds {
		phrase := fmt.Sprintf("%d %s", t.counts[kind], kind.noun)
		if t.counts[kind] > 1 {
			phrase += "s"
		}
		if kind.detail != "" {
			phrase += " " + kind.detail
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}
