// Package export turns levels and models into glTF and OBJ scenes that open looking
// right: in metres, Y up, wound counter-clockwise, welded, and lit as in the game.
//
// It needs no GPU, and the same input gives the same bytes.
package export

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/gltfout"
	"github.com/q2vk/q2vk/world/export/internal/objout"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// The defaults of [Options].
const (
	DefaultScale     = 0.0254 // a unit is an inch
	DefaultMaxTexels = 32_000_000
)

// The limits on [Options].
const (
	minScale, maxScale = 1e-6, 1e6
	maxMaxTexels       = 1<<31 - 1
)

// Lighting is what becomes of a level's lightmaps.
type Lighting string

// The ways to export light.
const (
	// Baked multiplies textures by light in atlases, on unlit materials. It looks as in
	// the game in any viewer.
	Baked Lighting = "baked"
	// UV2 keeps tiling textures, and puts one lightmap atlas on the second UV set, in
	// each material's occlusion slot. It is the one to edit.
	UV2 Lighting = "uv2"
	// Unlit leaves the light out.
	Unlit Lighting = "none"
	// Relight has no lightmaps, but lamps, glowing faces and a sky that are fitted to them,
	// for a path tracer or an engine to light the level with.
	Relight Lighting = "relight"
)

// Options adjust an export. The zero value gives the defaults.
type Options struct {
	Lighting  Lighting // Baked unless set
	Scale     float32  // metres a unit
	MaxTexels int      // in all baked atlases

	Lights    bool // add light entities as KHR_lights_punctual
	Models    bool // add the models of items and monsters
	Sky       bool // add the sky as a box around the level
	Collision bool // add invisible shapes for what stops a player, and for liquids and triggers
	// CollisionApart puts those shapes in [Scene.Collision], and not in the scene itself.
	CollisionApart bool
	Editable       bool // merge faces, and split the world into objects by area and material
	Animate        bool // add the motion of doors and the like, and the animations of Models

	CacheDir string // where Relight keeps a level's lights, which take seconds to fit; "" for nowhere

	Skin *asset.Texture // for [Model], in place of its first skin
}

// Check reports an option that is out of range.
func (o Options) Check() error {
	o = o.withDefaults()
	if !slices.Contains([]Lighting{Baked, UV2, Unlit, Relight}, o.Lighting) {
		return fmt.Errorf("lighting %q is none of %s, %s, %s and %s", o.Lighting, Baked, UV2, Unlit, Relight)
	}
	if o.Lights && o.Lighting == Relight {
		return errors.New("relight has lights of its own: adding the light entities would light the level twice")
	}
	if inRange := o.Scale >= minScale && o.Scale <= maxScale; !inRange {
		return fmt.Errorf("the scale %g is outside the limits of %g and %g metres a unit", o.Scale, minScale, maxScale)
	}
	if o.MaxTexels < 1 || o.MaxTexels > maxMaxTexels {
		return fmt.Errorf("a budget of %d texels is outside the limits of 1 and %d", o.MaxTexels, maxMaxTexels)
	}
	return nil
}

func (o Options) withDefaults() Options {
	o.Lighting, o.Scale, o.MaxTexels = cmp.Or(o.Lighting, Baked), cmp.Or(o.Scale, DefaultScale), cmp.Or(o.MaxTexels, DefaultMaxTexels)
	return o
}

// Scene is a level or a model ready to write, as often as needed.
type Scene struct {
	Summary   Summary
	Collision *Scene // nil without [Options.CollisionApart]

	content *scene.Scene
}

// Summary says what a [Scene] holds and what it lacks.
type Summary struct {
	Triangles, Materials, Animations int
	Props, Lights                    int
	// Texels is the area of the baked atlases. Density is the share of the textures'
	// resolution, along each side, that they keep: 1 unless the budget was passed.
	Texels  int
	Density float64

	MissingTextures []string // replaced by a stand-in
	MissingFiles    []string // models, and the materials of decals, that are absent or damaged
	LeftOut         []string // phrases such as "12 sky faces"
}

func newScene(content *scene.Scene, summary Summary) *Scene {
	materials, animations := map[*scene.Material]bool{}, map[string]bool{}
	for node := range scene.Walk(content.Roots) {
		for _, motion := range node.Motions {
			animations[motion.Name] = true
		}
		if node.Light != nil {
			summary.Lights++
		}
		if node.Mesh == nil {
			continue
		}
		for _, clip := range node.Mesh.Clips {
			animations[node.ClipPrefix+clip.Name] = true
		}
		for _, p := range node.Mesh.Primitives {
			summary.Triangles += len(p.Indices) / 3
			materials[p.Material] = true
		}
	}
	summary.Materials, summary.Animations = len(materials), len(animations)
	summary.MissingTextures, summary.MissingFiles = sortedSet(summary.MissingTextures), sortedSet(summary.MissingFiles)
	content.Name = text.FromLine(content.Name)
	return &Scene{Summary: summary, content: content}
}

// Format is a kind of file, spelled as its extension.
type Format string

// The formats.
const (
	GLB  Format = "glb"  // one file
	GLTF Format = "gltf" // with NAME.bin and NAME_textures/
	OBJ  Format = "obj"  // with NAME.mtl and NAME_textures/; meshes only, with one UV set
)

// FormatOf returns the format that a path's extension names.
func FormatOf(path string) (Format, bool) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	return format, slices.Contains([]Format{GLB, GLTF, OBJ}, format)
}

// FileName turns any text, such as a name from an archive, into the name of a file that
// stays in its folder and is valid on Windows.
func (f Format) FileName(name string) string { return files.Plain(name) + "." + string(f) }

// WriteGLB writes the scene as binary glTF.
func (s *Scene) WriteGLB(w io.Writer) error { return gltfout.WriteGLB(w, s.content) }

// Save writes the scene in the format of the path's extension, making folders as needed,
// and returns the size of all its files. If it fails, no file is made or changed.
func (s *Scene) Save(path string) (size int64, err error) {
	name := filepath.Base(path)
	var list []files.File
	switch format, _ := FormatOf(path); format {
	case GLB:
		list = []files.File{{Name: name, Write: s.WriteGLB}}
	case GLTF:
		list = gltfout.Files(name, companionStem(name), s.content)
	case OBJ:
		list = objout.Files(name, companionStem(name), s.content.Roots)
	default:
		return 0, fmt.Errorf("%s: the name ends in none of .glb, .gltf and .obj", path)
	}
	return files.WriteAll(filepath.Dir(path), list)
}

// companionStem names the files that go with a main one. A name that had to be made
// plain gets a digest, so that "a b.obj" does not take the files of "a_b.obj".
func companionStem(name string) string {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if plain := files.Plain(stem); plain != stem {
		digest := sha256.Sum256([]byte(stem))
		return fmt.Sprintf("%s-%x", plain, digest[:3])
	}
	return stem
}
