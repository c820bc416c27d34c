//go:build cgo

package gpu

import (
	"image"

	vk "github.com/vulkan-go/vulkan"
)

// Image is a picture on the device, with a view of all of it.
type Image struct {
	ImageInfo
	handle vk.Image
	view   vk.ImageView
	use    Use // the last one recorded
}

// ImageInfo describes an image. Counts left at zero are 1.
type ImageInfo struct {
	Size                    image.Point
	Format                  vk.Format
	Usage                   vk.ImageUsageFlagBits
	Levels, Layers, Samples int
}

// NewImage makes an image with undefined contents. Shaders see every image as an array.
func (s *Scope) NewImage(info ImageInfo) *Image {
	m, _ := s.newImage(info, vk.ImageTilingOptimal, OnDevice)
	return m
}

// newMappedImage makes an image whose rows the CPU can read, stride bytes apart.
func (s *Scope) newMappedImage(info ImageInfo) (m *Image, rows []byte, stride int) {
	m, memory := s.newImage(info, vk.ImageTilingLinear, ReadBack)
	if s.device.err != nil {
		return m, nil, 0
	}
	var layout vk.SubresourceLayout
	colors := vk.ImageSubresource{AspectMask: vk.ImageAspectFlags(vk.ImageAspectColorBit)}
	defer colors.Free()
	vk.GetImageSubresourceLayout(s.device.handle, m.handle, &colors, &layout)
	layout.Deref()
	defer layout.Free()
	return m, memory[layout.Offset:], int(layout.RowPitch)
}

func (s *Scope) newImage(info ImageInfo, tiling vk.ImageTiling, residence Residence) (m *Image, mapped []byte) {
	info.Levels, info.Layers, info.Samples = max(info.Levels, 1), max(info.Layers, 1), max(info.Samples, 1)
	d, m := s.device, &Image{ImageInfo: info}
	m.handle = create(s, "create an image", &vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, ImageType: vk.ImageType2d, Format: info.Format,
		Extent:    vk.Extent3D{Width: uint32(info.Size.X), Height: uint32(info.Size.Y), Depth: 1},
		MipLevels: uint32(info.Levels), ArrayLayers: uint32(info.Layers), Samples: vk.SampleCountFlagBits(info.Samples),
		Usage: vk.ImageUsageFlags(info.Usage), Tiling: tiling,
	}, vk.CreateImage, vk.DestroyImage)
	if d.err != nil {
		return m, nil
	}
	var requirements vk.MemoryRequirements
	vk.GetImageMemoryRequirements(d.handle, m.handle, &requirements)
	if block, offset := s.place(needOf(&requirements, blockUse{residence: residence, images: true})); block != nil {
		d.check("bind an image", vk.BindImageMemory(d.handle, m.handle, block.memory, vk.DeviceSize(offset)))
		if block.mapped != nil {
			mapped = block.mapped[offset:]
		}
	}
	s.addView(m)
	return m, mapped
}

func (s *Scope) addView(m *Image) {
	aspect := vk.ImageAspectColorBit
	if m.Usage&vk.ImageUsageDepthStencilAttachmentBit != 0 {
		aspect = vk.ImageAspectDepthBit
	}
	m.view = create(s, "create an image view", &vk.ImageViewCreateInfo{
		SType: vk.StructureTypeImageViewCreateInfo, Image: m.handle, ViewType: vk.ImageViewType2dArray, Format: m.Format,
		SubresourceRange: vk.ImageSubresourceRange{
			AspectMask: vk.ImageAspectFlags(aspect), LevelCount: uint32(m.Levels), LayerCount: uint32(m.Layers),
		},
	}, vk.CreateImageView, vk.DestroyImageView)
}

// Region is a rectangle of an image, and where its tightly packed pixels start in a
// buffer. It has the layout of VkBufferImageCopy.
type Region struct {
	offset                       uint64
	_                            [2]uint32
	aspect, level, layer, layers uint32
	origin, extent               [3]int32
}

// NewRegion describes a rectangle of one level of one layer.
func NewRegion(offset, level, layer int, area image.Rectangle) Region {
	return Region{
		offset: uint64(offset), aspect: uint32(vk.ImageAspectColorBit), level: uint32(level), layer: uint32(layer), layers: 1,
		origin: [3]int32{int32(area.Min.X), int32(area.Min.Y)}, extent: [3]int32{int32(area.Dx()), int32(area.Dy()), 1},
	}
}

// Sampler is a way to filter and wrap a texture.
type Sampler struct{ handle vk.Sampler }

// SamplerInfo describes a sampler. The zero value is nearest, clamped and without mipmaps.
type SamplerInfo struct {
	Linear, Repeat        bool
	Mipmaps, BlendMipmaps bool
	Anisotropy            float32
	FinestLevel           float32 // of the mipmaps that are used
}

// NewSampler makes a sampler, with as much of the anisotropy as the device has.
func (s *Scope) NewSampler(info SamplerInfo) Sampler {
	out := &vk.SamplerCreateInfo{SType: vk.StructureTypeSamplerCreateInfo}
	if info.Linear {
		out.MagFilter, out.MinFilter = vk.FilterLinear, vk.FilterLinear
	}
	if !info.Repeat {
		clamp := vk.SamplerAddressModeClampToEdge
		out.AddressModeU, out.AddressModeV, out.AddressModeW = clamp, clamp, clamp
	}
	if info.Mipmaps {
		out.MinLod, out.MaxLod = info.FinestLevel, vk.LodClampNone
	}
	if info.BlendMipmaps {
		out.MipmapMode = vk.SamplerMipmapModeLinear
	}
	if anisotropy := min(info.Anisotropy, s.device.Adapter.Limits.Anisotropy); anisotropy > 1 {
		out.AnisotropyEnable, out.MaxAnisotropy = vk.True, anisotropy
	}
	return Sampler{create(s, "create a sampler", out, vk.CreateSampler, vk.DestroySampler)}
}
