//go:build cgo

package graph

import (
	vk "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Output is the image that stands for a plan's picture in one frame, and what is done with it next.
type Output struct {
	Image *gpu.Image
	Then  gpu.Use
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
	usage vk.ImageUsageFlagBits
}

type boundKey struct {
	step   *Step
	output *gpu.Image
}

// Bound is a step's objects on the device.
type Bound struct {
	Framebuffer *gpu.Framebuffer // if the step begins a render pass
	Inputs      *gpu.Set         // if it reads anything
}

// NewResources makes objects in a scope. The function binds the images that a pass reads.
func NewResources(scope *gpu.Scope, picture Image, inputs func([]*gpu.Image) *gpu.Set) *Resources {
	return &Resources{scope, picture, inputs, map[imageKey]*gpu.Image{}, map[boundKey]Bound{}}
}

// Bind returns a step's objects, for a frame that ends in an output.
func (r *Resources) Bind(s *Step, to Output) Bound {
	key := boundKey{s, to.Image}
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
		b.Framebuffer = r.scope.NewFramebuffer(info, r.find(s, s.Target.attachments(), to)...)
	}
	r.bound[key] = b
	return b
}

func (r *Resources) find(s *Step, wanted []Image, to Output) (images []*gpu.Image) {
	for _, m := range wanted {
		switch key := (imageKey{m, s.usages[m]}); m {
		case Image{}:
		case r.picture:
			images = append(images, to.Image)
		default:
			if r.images[key] == nil {
				r.images[key] = r.scope.NewImage(gpu.ImageInfo{Size: m.Size, Format: m.Format, Samples: m.Samples, Usage: key.usage})
			}
			images = append(images, r.images[key])
		}
	}
	return images
}
