//go:build cgo

package gpu

import (
	"image"

	vk "github.com/vulkan-go/vulkan"
)

// Pass is a render pass with one subpass. Passes that differ only in Then can share pipelines.
type Pass struct {
	PassInfo
	handle vk.RenderPass
}

// PassInfo describes a pass. Its attachments are colour, then depth if it has any,
// then the image to resolve to if it has several samples.
type PassInfo struct {
	Format  vk.Format
	Samples int
	Depth   bool // with it, colour and depth are cleared; without, every pixel must be drawn
	Then    Use  // of the finished picture
}

// NewPass makes a render pass.
func (s *Scope) NewPass(info PassInfo) *Pass {
	picture := vk.AttachmentDescription{
		Format: info.Format, Samples: vk.SampleCount1Bit, LoadOp: vk.AttachmentLoadOpDontCare, StoreOp: vk.AttachmentStoreOpStore,
		StencilLoadOp: vk.AttachmentLoadOpDontCare, StencilStoreOp: vk.AttachmentStoreOpDontCare, FinalLayout: uses[info.Then].layout,
	}
	scratch := func(format vk.Format, layout vk.ImageLayout) vk.AttachmentDescription {
		a := picture
		a.Format, a.Samples, a.FinalLayout = format, vk.SampleCountFlagBits(info.Samples), layout
		a.LoadOp, a.StoreOp = vk.AttachmentLoadOpClear, vk.AttachmentStoreOpDontCare
		return a
	}
	const colorLayout, depthLayout = vk.ImageLayoutColorAttachmentOptimal, vk.ImageLayoutDepthStencilAttachmentOptimal
	attachments := []vk.AttachmentDescription{picture}
	subpass := vk.SubpassDescription{ColorAttachmentCount: 1, PColorAttachments: []vk.AttachmentReference{{Layout: colorLayout}}}
	if info.Depth {
		attachments[0].LoadOp = vk.AttachmentLoadOpClear
		attachments = append(attachments, scratch(s.device.Adapter.DepthFormats[0], depthLayout))
		subpass.PDepthStencilAttachment = &vk.AttachmentReference{Attachment: 1, Layout: depthLayout}
	}
	if info.Samples > 1 {
		attachments[0] = scratch(info.Format, colorLayout)
		subpass.PResolveAttachments = []vk.AttachmentReference{{Attachment: uint32(len(attachments)), Layout: colorLayout}}
		attachments = append(attachments, picture)
	}
	return &Pass{PassInfo: info, handle: create(s, "create a render pass", &vk.RenderPassCreateInfo{
		SType:           vk.StructureTypeRenderPassCreateInfo,
		AttachmentCount: uint32(len(attachments)), PAttachments: attachments,
		SubpassCount: 1, PSubpasses: []vk.SubpassDescription{subpass},
		DependencyCount: 2, PDependencies: passDependencies(),
	}, vk.CreateRenderPass, vk.DestroyRenderPass)}
}

// passDependencies orders a pass after the last frame's use of its attachments, and
// before whatever reads its picture. They are the same for all passes, or the passes
// could not share pipelines.
func passDependencies() []vk.SubpassDependency {
	const (
		drawing = vk.PipelineStageFlags(vk.PipelineStageColorAttachmentOutputBit | vk.PipelineStageEarlyFragmentTestsBit | vk.PipelineStageLateFragmentTestsBit)
		reading = vk.PipelineStageFlags(vk.PipelineStageFragmentShaderBit | vk.PipelineStageTransferBit)
		writes  = vk.AccessFlags(vk.AccessColorAttachmentWriteBit | vk.AccessDepthStencilAttachmentWriteBit)
		blends  = vk.AccessFlags(vk.AccessColorAttachmentReadBit | vk.AccessDepthStencilAttachmentReadBit)
		reads   = vk.AccessFlags(vk.AccessShaderReadBit | vk.AccessTransferReadBit)
	)
	return []vk.SubpassDependency{
		{SrcSubpass: vk.SubpassExternal, SrcStageMask: drawing | reading, SrcAccessMask: writes, DstStageMask: drawing, DstAccessMask: writes | blends},
		{DstSubpass: vk.SubpassExternal, SrcStageMask: drawing, SrcAccessMask: writes, DstStageMask: reading, DstAccessMask: reads},
	}
}

// Framebuffer is the images that a pass draws to.
type Framebuffer struct {
	pass   *Pass
	size   image.Point
	handle vk.Framebuffer
}

// NewFramebuffer takes images in the order of the pass's attachments.
func (s *Scope) NewFramebuffer(pass *Pass, images ...*Image) *Framebuffer {
	views := make([]vk.ImageView, len(images))
	for i, m := range images {
		views[i] = m.view
	}
	size := images[0].Size
	return &Framebuffer{pass: pass, size: size, handle: create(s, "create a framebuffer", &vk.FramebufferCreateInfo{
		SType: vk.StructureTypeFramebufferCreateInfo, RenderPass: pass.handle, AttachmentCount: uint32(len(views)), PAttachments: views,
		Width: uint32(size.X), Height: uint32(size.Y), Layers: 1,
	}, vk.CreateFramebuffer, vk.DestroyFramebuffer)}
}
