//go:build cgo

package gpu

import (
	"cmp"
	"image"

	vk "github.com/vulkan-go/vulkan"
)

// The places of a render pass's attachments: colours, then depth, then the first colour resolved.
const (
	MaxColors = 4 // which every device has

	DepthAttachment   = MaxColors
	ResolveAttachment = MaxColors + 1
)

// Attachment is an image's part in a render pass. The zero value is none.
type Attachment struct {
	Format  vk.Format
	Samples int
	Clear   bool
	// Before and Then are the image's uses around the pass. If they are Unused, it is not loaded or not stored.
	Before, Then Use
}

// PassInfo describes a render pass with one subpass.
type PassInfo [ResolveAttachment + 1]Attachment

// Signature keeps only what a pipeline depends on.
func (info PassInfo) Signature() PassInfo {
	for i, a := range info {
		info[i] = Attachment{Format: a.Format, Samples: a.Samples}
	}
	return info
}

// Samples is the number of samples that are drawn.
func (info PassInfo) Samples() int { return max(info[0].Samples, info[DepthAttachment].Samples) }

func (info PassInfo) colors() (count int) {
	for count < MaxColors && info[count].Format != vk.FormatUndefined {
		count++
	}
	return count
}

func (a Attachment) describe(attached vk.ImageLayout) vk.AttachmentDescription {
	layout := func(use Use) vk.ImageLayout { return cmp.Or(uses[use].layout, attached) }
	d := vk.AttachmentDescription{
		Format: a.Format, Samples: vk.SampleCountFlagBits(a.Samples), LoadOp: vk.AttachmentLoadOpDontCare, StoreOp: vk.AttachmentStoreOpStore,
		StencilLoadOp: vk.AttachmentLoadOpDontCare, StencilStoreOp: vk.AttachmentStoreOpDontCare, FinalLayout: layout(a.Then),
	}
	if a.Clear {
		d.LoadOp = vk.AttachmentLoadOpClear
	} else if a.Before != Unused {
		d.LoadOp, d.InitialLayout = vk.AttachmentLoadOpLoad, layout(a.Before)
	}
	if a.Then == Unused {
		d.StoreOp = vk.AttachmentStoreOpDontCare
	}
	return d
}

// renderPass makes a render pass the first time that it is asked for.
func (d *Device) renderPass(info PassInfo) vk.RenderPass {
	if handle, ok := d.passes[info]; ok {
		return handle
	}
	var attachments []vk.AttachmentDescription
	var subpass vk.SubpassDescription
	for i, a := range info {
		if a.Format == vk.FormatUndefined {
			continue
		}
		reference := vk.AttachmentReference{Attachment: uint32(len(attachments)), Layout: vk.ImageLayoutColorAttachmentOptimal}
		switch i {
		case DepthAttachment:
			reference.Layout, subpass.PDepthStencilAttachment = vk.ImageLayoutDepthStencilAttachmentOptimal, &reference
		case ResolveAttachment:
			subpass.PResolveAttachments = []vk.AttachmentReference{reference}
		default:
			subpass.PColorAttachments = append(subpass.PColorAttachments, reference)
			subpass.ColorAttachmentCount++
		}
		attachments = append(attachments, a.describe(reference.Layout))
	}
	d.passes[info] = create(d.own, "create a render pass", &vk.RenderPassCreateInfo{
		SType:           vk.StructureTypeRenderPassCreateInfo,
		AttachmentCount: uint32(len(attachments)), PAttachments: attachments,
		SubpassCount: 1, PSubpasses: []vk.SubpassDescription{subpass},
		DependencyCount: 2, PDependencies: passDependencies(),
	}, vk.CreateRenderPass, vk.DestroyRenderPass)
	return d.passes[info]
}

// passDependencies orders a pass after earlier uses of its attachments, and
// before whatever reads its picture. They are the same for all passes, or the passes
// could not share pipelines.
func passDependencies() []vk.SubpassDependency {
	const (
		drawing = vk.PipelineStageFlags(vk.PipelineStageColorAttachmentOutputBit | vk.PipelineStageEarlyFragmentTestsBit | vk.PipelineStageLateFragmentTestsBit)
		reading = vk.PipelineStageFlags(vk.PipelineStageFragmentShaderBit | vk.PipelineStageComputeShaderBit | vk.PipelineStageTransferBit)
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
	pass   vk.RenderPass
	size   image.Point
	handle vk.Framebuffer
}

// NewFramebuffer takes images in the order of the pass's attachments.
func (s *Scope) NewFramebuffer(info PassInfo, images ...*Image) *Framebuffer {
	pass := s.device.renderPass(info)
	views := make([]vk.ImageView, len(images))
	for i, m := range images {
		views[i] = m.view
	}
	size := images[0].Size
	return &Framebuffer{pass: pass, size: size, handle: create(s, "create a framebuffer", &vk.FramebufferCreateInfo{
		SType: vk.StructureTypeFramebufferCreateInfo, RenderPass: pass, AttachmentCount: uint32(len(views)), PAttachments: views,
		Width: uint32(size.X), Height: uint32(size.Y), Layers: 1,
	}, vk.CreateFramebuffer, vk.DestroyFramebuffer)}
}
