package gpu

// #include "shim.h"
import "C"

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Adapter describes a physical device. It is plain data, so that the choices made
// from it can be tested against devices that are not there.
type Adapter struct {
	Index             int
	Name, Driver, API string
	Kind              vk.PhysicalDeviceType
	Queues            []QueueFamily
	Memory            []MemoryType
	DepthFormats      []vk.Format // those that can be drawn to
	Extensions        []string
	Limits            Limits

	handle vk.PhysicalDevice
}

// QueueFamily is what one family of queues can do.
type QueueFamily struct {
	Graphics, Compute, Present bool
	TimestampBits              uint32
}

// MemoryType is one kind of memory and the size of the heap that it comes from.
type MemoryType struct {
	Flags    vk.MemoryPropertyFlagBits
	HeapSize uint64
}

// Limits holds the limits and optional features that the renderer cares about.
type Limits struct {
	ImageSize, ImageLayers int
	StorageRange           int
	AllocationSize         int                 // in bytes
	StorageBuffers         int                 // in one shader
	Samples                vk.SampleCountFlags // for colour and depth together
	Anisotropy             float32             // 1 without the feature
	TimestampPeriod        float32             // in nanoseconds
	Wireframe              bool
	Statistics             bool
	PresentWait            bool
	RayQueries             bool
	CountedDraws           int // in one indirect draw whose count is in a buffer; 0 without the feature
	IndexedImages          int // in a shader that picks one for each pixel; 0 without the feature
	MeshShaders            bool
}

const (
	presentID   = "VK_KHR_present_id"
	presentWait = "VK_KHR_present_wait"
	// leastAllocationLimit is what Vulkan promises of every device.
	leastAllocationLimit = 1 << 30
)

// Adapters describes every device, with whether it can present to a surface, if one is given.
func (i *Instance) Adapters(surface Surface) []Adapter {
	var count uint32
	if vk.EnumeratePhysicalDevices(i.handle, &count, nil) != vk.Success || count == 0 {
		return nil
	}
	handles := make([]vk.PhysicalDevice, count)
	vk.EnumeratePhysicalDevices(i.handle, &count, handles)
	adapters := make([]Adapter, count)
	for index := range adapters {
		a := &adapters[index]
		a.Index, a.handle = index, handles[index]
		a.Extensions = extensionNames(enumerate[extensionProperties](func(count *C.uint32_t, out unsafe.Pointer) {
			C.shimDeviceExtensions(raw(i.handle), raw(a.handle), count, out)
		}))
		a.readProperties(i)
		a.readQueues(i, surface)
		a.readMemory()
		a.readDepthFormats()
	}
	return adapters
}

func (a *Adapter) readProperties(instance *Instance) {
	var properties vk.PhysicalDeviceProperties
	vk.GetPhysicalDeviceProperties(a.handle, &properties)
	defer properties.Free()
	properties.Deref()
	properties.Limits.Deref()
	var features vk.PhysicalDeviceFeatures
	vk.GetPhysicalDeviceFeatures(a.handle, &features)
	defer features.Free()
	features.Deref()

	limits := &properties.Limits
	a.Name, a.Kind, a.API = goString(properties.DeviceName[:]), properties.DeviceType, version(properties.ApiVersion)
	a.Limits = Limits{
		ImageSize:       int(limits.MaxImageDimension2D),
		ImageLayers:     int(limits.MaxImageArrayLayers),
		StorageRange:    int(min(limits.MaxStorageBufferRange, 1<<30)),
		StorageBuffers:  int(min(limits.MaxPerStageDescriptorStorageBuffers, 1<<10)),
		Samples:         limits.FramebufferColorSampleCounts & limits.FramebufferDepthSampleCounts & limits.SampledImageDepthSampleCounts,
		AllocationSize:  int(min(max(C.shimAllocationLimit(raw(instance.handle), raw(a.handle)), leastAllocationLimit), 1<<40)),
		Anisotropy:      1,
		TimestampPeriod: limits.TimestampPeriod,
		Wireframe:       features.FillModeNonSolid == vk.True,
		Statistics:      features.PipelineStatisticsQuery == vk.True,
	}
	if features.SamplerAnisotropy == vk.True {
		a.Limits.Anisotropy = limits.MaxSamplerAnisotropy
	}
	if slices.Contains(a.Extensions, presentID) && slices.Contains(a.Extensions, presentWait) {
		a.Limits.PresentWait = C.shimHasPresentWait(raw(instance.handle), raw(a.handle)) != 0
	}
	a.readRayQueries(instance, properties.ApiVersion)
	a.readDriven(instance, properties.ApiVersion, limits, &features)
	a.Driver = version(properties.DriverVersion)
	if slices.Contains(a.Extensions, "VK_KHR_driver_properties") {
		var text [512]byte
		C.shimDriverInfo(raw(instance.handle), raw(a.handle), (*C.char)(unsafe.Pointer(&text[0])))
		a.Driver = strings.TrimSpace(goString(text[:256]) + " " + goString(text[256:]))
	}
}

func (a *Adapter) readQueues(instance *Instance, surface Surface) {
	type familyProperties struct {
		flags                vk.QueueFlagBits
		count, timestampBits uint32
		_                    [3]uint32
	}
	families := enumerate[familyProperties](func(count *C.uint32_t, out unsafe.Pointer) {
		C.shimQueueFamilies(raw(instance.handle), raw(a.handle), count, out)
	})
	for index, family := range families {
		var presents vk.Bool32
		if surface != NoSurface && slices.Contains(a.Extensions, vk.KhrSwapchainExtensionName) {
			vk.GetPhysicalDeviceSurfaceSupport(a.handle, uint32(index), surface.handle(), &presents)
		}
		a.Queues = append(a.Queues, QueueFamily{
			Graphics:      family.flags&vk.QueueGraphicsBit != 0,
			Compute:       family.flags&vk.QueueComputeBit != 0,
			Present:       presents == vk.True,
			TimestampBits: family.timestampBits,
		})
	}
}

func (a *Adapter) readMemory() {
	var memory vk.PhysicalDeviceMemoryProperties
	vk.GetPhysicalDeviceMemoryProperties(a.handle, &memory)
	defer memory.Free()
	memory.Deref()
	for _, kind := range memory.MemoryTypes[:memory.MemoryTypeCount] {
		kind.Deref()
		heap := memory.MemoryHeaps[kind.HeapIndex]
		heap.Deref()
		a.Memory = append(a.Memory, MemoryType{vk.MemoryPropertyFlagBits(kind.PropertyFlags), uint64(heap.Size)})
	}
}

func (a *Adapter) readDepthFormats() {
	for _, format := range depthPreference {
		var properties vk.FormatProperties
		vk.GetPhysicalDeviceFormatProperties(a.handle, format, &properties)
		properties.Deref()
		if properties.OptimalTilingFeatures&vk.FormatFeatureFlags(vk.FormatFeatureDepthStencilAttachmentBit) != 0 {
			a.DepthFormats = append(a.DepthFormats, format)
		}
		properties.Free()
	}
}

func version(packed uint32) string {
	return fmt.Sprintf("%d.%d.%d", packed>>22&0x7f, packed>>12&0x3ff, packed&0xfff)
}

// Software reports whether the device is a program that runs on the CPU.
func (a *Adapter) Software() bool { return a.Kind == vk.PhysicalDeviceTypeCpu }

// KindName is the device's kind in a word.
func (a *Adapter) KindName() string {
	switch a.Kind {
	case vk.PhysicalDeviceTypeDiscreteGpu:
		return "discrete"
	case vk.PhysicalDeviceTypeIntegratedGpu:
		return "integrated"
	case vk.PhysicalDeviceTypeVirtualGpu:
		return "virtual"
	case vk.PhysicalDeviceTypeCpu:
		return "software"
	default:
		return "other"
	}
}
