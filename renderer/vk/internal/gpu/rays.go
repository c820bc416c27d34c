package gpu

// #include "rays.h"
import "C"

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	vk "github.com/vulkan-go/vulkan"
)

// What the binding's headers lack.
const (
	DescriptorTypeStructure vk.DescriptorType = C.DESCRIPTOR_STRUCTURE
	// BufferUsageBuildInput is for the triangles or instances that a [Structure] is built from.
	BufferUsageBuildInput vk.BufferUsageFlagBits = C.USAGE_BUILD_INPUT | C.USAGE_ADDRESS

	stageBuild           vk.PipelineStageFlagBits = C.STAGE_BUILD
	accessStructureRead  vk.AccessFlagBits        = C.ACCESS_STRUCTURE_READ
	accessStructureWrite vk.AccessFlagBits        = C.ACCESS_STRUCTURE_WRITE
)

var rayExtensions = []string{"VK_KHR_acceleration_structure", "VK_KHR_ray_query", "VK_KHR_deferred_host_operations"}

// LacksForRays names what keeps the device from tracing rays, or is "" if nothing does.
func (a *Adapter) LacksForRays() string {
	missing := slices.DeleteFunc(slices.Clone(rayExtensions), func(name string) bool { return slices.Contains(a.Extensions, name) })
	switch {
	case len(missing) > 0:
		return "ray queries (" + strings.Join(missing, ", ") + ")"
	case !a.Limits.RayQueries:
		return "Vulkan 1.2 with the features rayQuery, accelerationStructure and bufferDeviceAddress"
	default:
		return ""
	}
}

func (a *Adapter) readRayQueries(instance *Instance, api uint32) {
	missing := func(name string) bool { return !slices.Contains(a.Extensions, name) }
	if api >= vk.MakeVersion(1, 2, 0) && !slices.ContainsFunc(rayExtensions, missing) {
		a.Limits.RayQueries = C.shimHasRayQueries(raw(instance.handle), raw(a.handle)) != 0
	}
}

// withRayFeatures puts those of ray queries before a device's other features, which are present wait's or none.
func withRayFeatures(features unsafe.Pointer) unsafe.Pointer {
	return C.shimRayFeatures(C.int(bool32(features != nil)))
}

// rayFunctions is an allocation of its own without Go pointers, so that C may be handed it.
type rayFunctions = C.RayShim

func (d *Device) loadRayFunctions() {
	d.rays = new(rayFunctions)
	C.shimLoadRays(d.rays, raw(d.instance.handle), raw(d.handle))
}

// allocationChain lets the buffers in an allocation have addresses, on a device that traces rays.
func (d *Device) allocationChain() unsafe.Pointer {
	if d.rays == nil {
		return nil
	}
	return C.shimAllocateAddressed()
}

// Address is a place in the device's memory.
type Address uint64

// Address returns where a buffer with [BufferUsageBuildInput] starts.
func (d *Device) Address(b *Buffer) Address {
	if d.err != nil {
		return 0
	}
	return Address(C.shimBufferAddress(d.rays, raw(d.handle), raw(b.handle)))
}

// StructureKind says what a [Structure] holds.
type StructureKind uint8

// The kinds.
const (
	FixedTriangles StructureKind = iota
	Instances
)

// Triangle is what fixed bottom levels are built from.
type Triangle [3]mgl32.Vec3

// Structure is an acceleration structure. Each has scratch memory of its own, so builds of
// different ones need no barrier between them.
type Structure struct {
	address Address
	build   C.Build
}

// NewStructure makes a structure for up to so many triangles or instances. Its scratch memory
// belongs to another scope, which may be freed once the last build has run.
func (s *Scope) NewStructure(kind StructureKind, capacity int, scratch *Scope) *Structure {
	build := C.Build{level: C.LEVEL_BOTTOM, flags: C.BUILD_FAST_TRACE, count: C.uint32_t(capacity)}
	if kind == Instances {
		build.level = C.LEVEL_TOP
	}
	return s.newStructure(build, scratch)
}

// Topology is triangles whose 32-bit indices are on the device.
type Topology struct {
	Indices             Address
	Triangles, Vertices int
}

// NewMovingStructure makes a bottom level that is built often, from new positions of its vertices.
func (s *Scope) NewMovingStructure(t Topology) *Structure {
	return s.newStructure(C.Build{
		level: C.LEVEL_BOTTOM, flags: C.BUILD_FAST_BUILD, indices: C.uint64_t(t.Indices), count: C.uint32_t(t.Triangles), vertices: C.uint32_t(t.Vertices),
	}, s)
}

func (s *Scope) newStructure(build C.Build, scratch *Scope) *Structure {
	const (
		scratchAlignment = 256 // the most that a device may ask for
		scratchUsage     = vk.BufferUsageStorageBufferBit | C.USAGE_ADDRESS
	)
	d, t := s.device, &Structure{build: build}
	sizes := C.shimBuildSizes(d.rays, raw(d.handle), t.build)
	storage := s.NewBuffer(int(sizes.structure), C.USAGE_STRUCTURE|C.USAGE_ADDRESS, OnDevice)
	room := d.Address(scratch.NewBuffer(int(sizes.scratch)+scratchAlignment, scratchUsage, OnDevice))
	t.build.scratch = C.uint64_t((room + scratchAlignment - 1) &^ (scratchAlignment - 1))
	if d.err != nil {
		return t
	}
	var handle C.Handle
	result := C.shimCreateStructure(d.rays, raw(d.handle), raw(storage.handle), sizes.structure, t.build.level, &handle)
	if d.check("create an acceleration structure", vk.Result(result)) {
		s.own(func() { C.shimDestroyStructure(d.rays, raw(d.handle), handle) })
		t.build.structure, t.address = handle, Address(C.shimStructureAddress(d.rays, raw(d.handle), handle))
	}
	return t
}

func (d *Device) writeStructure(set vk.DescriptorSet, binding int, t *Structure) {
	C.shimWriteStructure(d.shim, raw(d.handle), raw(set), C.uint32_t(binding), t.build.structure)
}

// Build is a structure and what it is to hold.
type Build struct{ info C.Build }

// From returns the build of the structure from so many of [Triangle] or [Placement].
// A moving structure takes its vertices, and the count of its triangles.
func (t *Structure) From(input Address, count int) Build {
	b := Build{info: t.build}
	b.info.input, b.info.count = C.uint64_t(input), C.uint32_t(count)
	return b
}

// Build records builds, none of which may depend on another.
func (c *Commands) Build(builds []Build) {
	if len(builds) > 0 {
		C.shimBuild(c.device.rays, raw(c.handle), C.uint32_t(len(builds)), &builds[0].info)
	}
}

// BuildNow runs builds after the pending uploads, and waits for them.
func (d *Device) BuildNow(builds []Build) {
	d.stage(nil, 1)
	if d.err == nil {
		d.uploads.commands.Barrier(CopyTarget, Built)
		d.uploads.commands.Build(builds)
	}
	d.FlushUploads()
}

// Placement is an instance of a bottom level, with the layout of VkAccelerationStructureInstanceKHR.
type Placement struct {
	transform     [3]mgl32.Vec4
	numberAndMask uint32
	flags         uint32
	structure     Address
}

// Place returns an instance of a bottom level. Shaders get its 24-bit number, and meet it with rays
// that share a bit of its mask. Unless it is opaque, they decide whether each hit counts.
func (t *Structure) Place(transform [3]mgl32.Vec4, number uint32, mask uint8, opaque bool) Placement {
	return Placement{transform, number | uint32(mask)<<24, uint32(bool32(opaque)) * C.INSTANCE_OPAQUE << 24, t.address}
}
