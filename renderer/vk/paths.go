//go:build cgo

package vk

import (
	"fmt"
	"slices"
	"strings"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// path is a way to draw one level's world.
type path interface {
	// find adds the world's visible faces to v.translucent, and to v.opaque unless the
	// device finds those. It may mark the view's queries as hidden.
	find(f *frame, v *view)
	// list adds the draws of all that is opaque.
	list(f *frame, v *view)
	// compute records the work that those draws depend on.
	compute(c *gpu.Commands, s *slot)
}

// pathKind describes a render path. To add one, add a file that registers it.
type pathKind struct {
	name          renderer.Path
	label         string // in menus, if not the name with a capital
	summary       string // what it does, for reports
	rank          int    // in lists
	textureArrays bool
	driven        bool // the device culls, in two phases: the path is a drivenPath
	meshShaders   bool
	lightmapUsage vulkan.ImageUsageFlagBits
	open          func(*level) path
	inOrder       func(*level, *frame, []item) // draws faces without reordering them
	// lacks, if set, says what a device lacks to run the path, and to draw a mesh if there is one.
	lacks func(*gpu.Adapter, *mesh.Mesh) string
}

var pathKinds []*pathKind

func register(kind pathKind) *pathKind {
	renderpath.Register(renderpath.Path{Name: string(kind.name), Label: kind.label, Summary: kind.summary, Rank: kind.rank})
	pathKinds = append(pathKinds, &kind)
	slices.SortFunc(pathKinds, func(a, b *pathKind) int { return a.rank - b.rank })
	return &kind
}

// Paths lists the render paths, the baseline first.
func Paths() []renderer.Path {
	names := make([]renderer.Path, len(pathKinds))
	for i, kind := range pathKinds {
		names[i] = kind.name
	}
	return names
}

// Past this many faces, culling them costs the CPU more than drawing them in no order costs a GPU.
const facesForGPUCulling = 30000

// autoPath is the fastest path for some settings, a device, and a mesh if there is one.
func autoPath(s *renderer.Settings, adapter *gpu.Adapter, m *mesh.Mesh) *pathKind {
	switch {
	case adapter.Software() && !look.Of(s).Deferred && suitsCache(s):
		return cachedPath
	case !adapter.Software() && m != nil && len(m.Faces) > facesForGPUCulling && gpuPath.lacks(adapter, m) == "":
		return gpuPath
	default:
		return batchedPath
	}
}

func choosePath(s *renderer.Settings, adapter *gpu.Adapter, m *mesh.Mesh) (*pathKind, error) {
	name := s.Path
	if name == renderer.AutoPath {
		return autoPath(s, adapter, m), nil
	}
	var names []string
	for _, kind := range pathKinds {
		names = append(names, string(kind.name))
		if kind.name != name {
			continue
		}
		if kind.lacks != nil && kind.lacks(adapter, m) != "" {
			return nil, fmt.Errorf("the %s path is %w: %s lacks %s", name, renderer.ErrUnsupported, adapter.Name, kind.lacks(adapter, m))
		}
		return kind, nil
	}
	return nil, fmt.Errorf("there is no render path %q: choose auto, %s", name, strings.Join(names, ", "))
}

// walkedPath is a path that walks the BSP tree and sums light styles on the CPU.
type walkedPath struct {
	level  *level
	tree   *cull.Tree
	mixer  *look.Mixer
	opaque func(*level, *frame, []item)
}

// walking returns a way to open a walkedPath that draws its opaque faces with a function.
func walking(opaque func(*level, *frame, []item)) func(*level) path {
	return func(l *level) path { return newWalkedPath(l, opaque) }
}

func newWalkedPath(l *level, opaque func(*level, *frame, []item)) *walkedPath {
	return &walkedPath{l, cull.NewTree(l.mesh, l.faces, func(int32) bool { return true }), look.NewMixer(l.mesh, l.look), opaque}
}

func (p *walkedPath) find(f *frame, v *view) { p.level.addWorldFaces(f, v, p.tree.Visible(&v.culling)) }

func (p *walkedPath) list(f *frame, v *view) {
	if rays := p.level.rays; rays != nil {
		p.level.refreshLightmap(f, p.mixer, rays.allLit)
	} else {
		p.level.refreshLightmap(f, p.mixer, v.opaque, v.translucent)
	}
	p.opaque(p.level, f, v.opaque)
}

func (*walkedPath) compute(*gpu.Commands, *slot) {}
