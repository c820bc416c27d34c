//go:build cgo

package graph

import (
	"slices"

	vk "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Output is the image that stands for a plan's picture in one frame, and what is done with it next.
type Output struct {
	Image *gpu.Image
	Then  gpu.Use
	Odd   bool // Kept images are made in pairs, which swap in odd frames
}

// Resources makes the images and framebuffers of plans when they are first needed, so a
// feature that is off takes no memory.
type Resources struct {
	scope   *gpu.Scope
	picture Image
	inputs  func([]*gpu.Image) *gpu.Set
	images  map[imageKey]*gpu.Image
	bound   map[boundKey]Bound
}

type imageKey struct {
	Image
	usage  vk.ImageUsageFlagBits
	second bool
}

type boundKey struct {
	step   *Step
	output Output
}

// Bound is a step's objects on the device.
type Bound struct {
	Framebuffer *gpu.Framebuffer // if the step begins a render pass
	Inputs      *gpu.Set         // if it reads anything
}

// NewResources makes objects in a scope. The function binds the images that a pass reads, with nil for none.
func NewResources(scope *gpu.Scope, picture Image, inputs func([]*gpu.Image) *gpu.Set) *Resources {
	return &Resources{scope, picture, inputs, map[imageKey]*gpu.Image{}, map[boundKey]Bound{}}
}

// Bind returns a step's objects, for a frame that ends in an output.
func (r *Resources) Bind(s *Step, to Output) Bound {
	key := boundKey{s, to}
	b, made := r.bound[key]
	if made {
		return b
	}
	if len(s.Reads) > 0 {
		b.Inputs = r.inputs(r.find(s, s.Reads, to))
	}
	if s.Begins {
		info := s.info
		for i := range info {
			if info[i].Then == gpu.Presented {
				info[i].Then = to.Then
			}
		}
		attached := slices.DeleteFunc(r.find(s, s.Target.attachments(), to), func(m *gpu.Image) bool { return m == nil })
		b.Framebuffer = r.scope.NewFramebuffer(info, attached...)
	}
	r.bound[key] = b
	return b
}

func (r *Resources) find(s *Step, wanted []Image, to Output) (images []*gpu.Image) {
	for _, m := range wanted {
		switch m {
		case Image{}:
			images = append(images, nil)
		case r.picture:
			images = append(images, to.Image)
		default:
			images = append(images, r.image(s, m, to.Odd))
		}
	}
	return images
}

func (r *Resources) image(s *Step, m Image, odd bool) *gpu.Image {
	key := imageKey{Image: m}
	if m.Age != Passing {
		key.Age, key.second = Kept, odd == (m.Age == Kept)
	}
	key.usage = s.usages[key.Image]
	if r.images[key] == nil {
		r.images[key] = r.scope.NewImage(gpu.ImageInfo{Size: m.Size, Format: m.Format, Samples: m.Samples, Usage: key.usage})
		if m.Age != Passing {
			r.scope.Device().MakeSampled(r.images[key])
		}
	}
	return r.images[key]
}
