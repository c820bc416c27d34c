//go:build cgo

// Package graph turns passes, which declare the images that they read and draw to, into
// Vulkan's render passes. Their load and store operations and their layouts are the barriers.
package graph

import (
	"image"
	"slices"

	vk "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Image names a picture within a frame. Equal values are the same picture, and the zero value is none.
type Image struct {
	Name    string
	Size    image.Point
	Format  vk.Format
	Samples int // zero is 1
	Age     Age
}

// Age says which frame's picture an image is.
type Age uint8

// The ages.
const (
	Passing Age = iota // it ends with the frame
	Kept               // for the next frame
	Previous
)

// Before is what the last frame left in a Kept image. In the first frame it is undefined.
func (m Image) Before() Image {
	m.Age = Previous
	return m
}

// Target is the images that a pass draws to. Its first colour may be resolved.
type Target struct {
	Colors         [gpu.MaxColors]Image
	Depth, Resolve Image
}

// Into is a target with no depth.
func Into(colors ...Image) (t Target) {
	copy(t.Colors[:], colors)
	return t
}

// attachments is in the order of [gpu.PassInfo], with gaps.
func (t *Target) attachments() []Image {
	return append(t.Colors[:len(t.Colors):len(t.Colors)], t.Depth, t.Resolve)
}

// Pass declares a part of a frame.
type Pass struct {
	Name   string
	Reads  []Image // sampled, through bindings in this order
	Target Target  // none for a pass that computes, which is never dropped
	Covers bool    // it draws every pixel, so its target needs no clearing
}

func (p *Pass) computes() bool { return p.Target == Target{} }

// Step is what a pass needs to be recorded.
type Step struct {
	Pass
	Begins, Ends bool // a render pass: neighbours with one target share theirs

	info   gpu.PassInfo
	usages map[Image]vk.ImageUsageFlagBits // of all the frame's images
}

// Signature is the formats that the step's pipelines must be compiled for.
func (s *Step) Signature() gpu.PassInfo { return s.info.Signature() }

// Plan returns a step for each pass, or nil for one that adds nothing to the picture.
func Plan(passes []Pass, picture Image) []*Step {
	steps, usages := make([]*Step, len(passes)), map[Image]vk.ImageUsageFlagBits{}
	needed := []Image{picture}
	for i, p := range slices.Backward(passes) {
		isNeeded := func(m Image) bool { return m.Age == Kept || m != Image{} && slices.Contains(needed, m) }
		if p.computes() || slices.ContainsFunc(p.Target.attachments(), isNeeded) {
			steps[i] = &Step{Pass: p, usages: usages}
			needed = slices.Concat(needed, p.Reads, p.Target.attachments())
		}
	}
	kept := slices.DeleteFunc(slices.Clone(steps), func(s *Step) bool { return s == nil })
	last := map[Image]gpu.Use{} // in which each image has been left
	for len(kept) > 0 {
		count := 1
		for count < len(kept) && kept[count].Target == kept[0].Target {
			count++
		}
		info := describe(kept[0], kept[count:], picture, last)
		for _, step := range kept[:count] {
			step.info = info
		}
		kept[0].Begins, kept[count-1].Ends = !kept[0].computes(), !kept[0].computes()
		kept = kept[count:]
	}
	return steps
}

// describe decides what a render pass does with each attachment, from its earlier and later uses.
func describe(s *Step, later []*Step, picture Image, last map[Image]gpu.Use) (info gpu.PassInfo) {
	for i, m := range s.Target.attachments() {
		if m == (Image{}) {
			continue
		}
		a := gpu.Attachment{Format: m.Format, Samples: max(m.Samples, 1), Before: last[m], Then: nextUse(m, later)}
		a.Clear = a.Before == gpu.Unused && !s.Covers && i != gpu.ResolveAttachment
		if m == picture && a.Then == gpu.Unused {
			a.Then = gpu.Presented
		} else if m.Age == Kept && a.Then == gpu.Unused {
			a.Then = gpu.Sampled
		}
		usage := vk.ImageUsageColorAttachmentBit
		if i == gpu.DepthAttachment {
			usage = vk.ImageUsageDepthStencilAttachmentBit
		}
		if m.Age == Kept || slices.ContainsFunc(later, func(s *Step) bool { return slices.Contains(s.Reads, m) }) {
			usage |= vk.ImageUsageSampledBit
		} else if a.Before == gpu.Unused && a.Then == gpu.Unused {
			usage |= vk.ImageUsageTransientAttachmentBit
		}
		info[i], last[m] = a, a.Then
		s.usages[m] |= usage
	}
	return info
}

func nextUse(m Image, later []*Step) gpu.Use {
	for _, s := range later {
		if slices.Contains(s.Reads, m) {
			return gpu.Sampled
		}
		if slices.Contains(s.Target.attachments(), m) {
			return gpu.Attached
		}
	}
	return gpu.Unused
}
