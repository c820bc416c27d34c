//go:build cgo

package graph

import (
	"testing"

	vk "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

func named(name string) Image { return Image{Name: name, Format: vk.FormatR8g8b8a8Unorm} }

func TestBarriersFollowFromWhatPassesDeclare(t *testing.T) {
	picture, view, blur, unused := named("picture"), named("view"), named("blur"), named("unused")
	scene := Into(view)
	scene.Depth = named("depth")
	steps := Plan([]Pass{
		{Name: "opaque", Target: scene},
		{Name: "dropped", Target: Into(unused)},
		{Name: "sky", Target: scene},
		{Name: "blur", Reads: []Image{view}, Target: Into(blur), Covers: true},
		{Name: "glass", Reads: []Image{blur}, Target: scene},
		{Name: "post", Reads: []Image{view}, Target: Into(picture), Covers: true},
	}, picture)
	if steps[1] != nil || !steps[0].Begins || steps[0].Ends || steps[2].Begins || !steps[2].Ends {
		t.Fatal("the first and third passes do not share a render pass, without the second")
	}
	for _, want := range []struct {
		step, attachment int
		clear            bool
		before, then     gpu.Use
	}{
		{0, 0, true, gpu.Unused, gpu.Sampled},
		{0, gpu.DepthAttachment, true, gpu.Unused, gpu.Attached},
		{3, 0, false, gpu.Unused, gpu.Sampled},
		{4, 0, false, gpu.Sampled, gpu.Sampled},
		{4, gpu.DepthAttachment, false, gpu.Attached, gpu.Unused},
		{5, 0, false, gpu.Unused, gpu.Presented},
	} {
		if got := steps[want.step].info[want.attachment]; got.Clear != want.clear || got.Before != want.before || got.Then != want.then {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if usage := steps[0].usages[scene.Depth]; usage != vk.ImageUsageDepthStencilAttachmentBit {
		t.Errorf("depth that is kept between passes has the usage %#x", usage)
	}
}
