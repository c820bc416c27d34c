// Package shape is the form that the model formats decode to, before skins are found.
package shape

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// The limits on a model.
const (
	MaxFrames    = 4096
	MaxMeshes    = 256
	MaxSkins     = 256
	MaxTags      = 64
	MaxTriangles = 1 << 20 // in all meshes
	MaxPoses     = 1 << 24 // vertices times frames, in all meshes
	// MaxCoordinate keeps every sum and product of positions finite.
	MaxCoordinate = 1 << 24
)

// Model is a keyframed mesh.
type Model struct {
	Frames  []string
	Meshes  []Mesh
	Tags    []Tag
	Folders []string // where a Source model's materials may be
	Warning string   // of what was left out
}

// Tag is a place where another model attaches, in each frame.
type Tag struct {
	Name  string
	Poses []mgl32.Mat4
}

// Check refuses a model that has a vertex out of range.
func (m *Model) Check() error {
	for i := range m.Meshes {
		for _, p := range m.Meshes[i].Positions {
			if !InRange(p[:]...) {
				return fmt.Errorf("a vertex lies at %v, past the limit of %d units", p, MaxCoordinate)
			}
		}
	}
	return nil
}

// Mesh has counter-clockwise triangles, and len(UVs) vertices for each frame in turn.
type Mesh struct {
	Name      string
	Skins     []string
	Pictures  []*image.NRGBA // skins that the file itself holds
	Indices   []uint32
	UVs       []mgl32.Vec2
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
}

// CheckCount refuses a count outside the range from least to most.
func CheckCount(what string, count, least, most int) error {
	switch {
	case count < least:
		return fmt.Errorf("it has %d %s", count, what)
	case count > most:
		return fmt.Errorf("its %d %s are over the limit of %d", count, what, most)
	}
	return nil
}

// InRange reports whether every value is a number within MaxCoordinate of zero.
func InRange(values ...float32) bool {
	for _, v := range values {
		if inside := v >= -MaxCoordinate && v <= MaxCoordinate; !inside {
			return false
		}
	}
	return true
}
