// Package export turns levels and models into glTF and OBJ scenes that open looking
// right: in metres, Y up, wound counter-clockwise, welded, and lit as in the game.
//
// It needs no GPU, and the same input gives the same bytes.
package export

import (
	"cmp"
	"crypto/sha256"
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
)

// Options adjust an export. The zero value gives the defaults.
type Options struct {
	Lighting  Lighting // Baked unless set
	Scale     float32  // metres a unit
	MaxTexels int      // in all baked atlases

	Lights    bool // add light entities as KHR_lights_punctual
	Models    bool // add the models of items and monsters
	Sky       bool // add the sky as a box around the level
	Collision bool // add a convex hull for each brush that stops a player

	Skin *asset.Texture // for [Model], in place of its first skin
}

// Check reports an option that is out of range.
func (o Options) Check() error {
	o = o.withDefaults()
	if !slices.Contains([]Lighting{Baked, UV2, Unlit}, o.Lighting) {
		return fmt.Errorf("lighting %q is none of %s, %s and %s", o.Lighting, Baked, UV2, Unlit)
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
	Summary Summary

	name  string
	roots []*scene.Node
}

// Summary says what a [Scene] holds and what it lacks.
type Summary struct {
	Triangles, Materials, Animations int
	// Texels is the area of the baked atlases. Density is the share of the textures'
	// resolution, along each side, that they keep: 1 unless the budget was passed.
	Texels  int
	Density float64

	MissingTextures []string // replaced by a stand-in
	LeftOut         []string // phrases such as "12 sky faces"
}

func newScene(name string, roots []*scene.Node, summary Summary) *Scene {
	materials := map[*scene.Material]bool{}
	for node := range scene.Walk(roots) {
		if node.Mesh == nil {
			continue
		}
		summary.Animations += len(node.Mesh.Clips)
		for _, p := range node.Mesh.Primitives {
			summary.Triangles += len(p.Indices) / 3
			materials[p.Material] = true
		}
	}
	summary.Materials = len(materials)
	slices.Sort(summary.MissingTextures)
	summary.MissingTextures = slices.Compact(summary.MissingTextures)
	return &Scene{Summary: summary, name: text.FromLine(name), roots: roots}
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
func (s *Scene) WriteGLB(w io.Writer) error { return gltfout.WriteGLB(w, s.name, s.roots) }

// Save writes the scene in the format of the path's extension, making folders as needed,
// and returns the size of all its files. If it fails, no file is made or changed.
func (s *Scene) Save(path string) (size int64, err error) {
	name := filepath.Base(path)
	var list []files.File
	switch format, _ := FormatOf(path); format {
	case GLB:
		list = []files.File{{Name: name, Write: s.WriteGLB}}
	case GLTF:
		list = gltfout.Files(name, companionStem(name), s.name, s.roots)
	case OBJ:
		list = objout.Files(name, companionStem(name), s.roots)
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
