package gpu

// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"slices"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Device is an open graphics device with one queue to draw on.
type Device struct {
	Adapter Adapter
	Queue   QueueFamily // what the drawing queue can do

	instance               *Instance
	handle                 vk.Device
	shim                   *C.Shim
	rays                   *rayFunctions // nil without ray queries
	driven                 *drivenFunctions
	drawFamily, showFamily uint32
	drawQueue, showQueue   vk.Queue
	own                    *Scope
	uploads                uploader
	presenter              presenter
	passes                 map[PassInfo]vk.RenderPass
	presentWait            bool
	cache                  pipelineCache
	objects                int
	allocated              uint64
	err                    error
}

// NewDevice opens an adapter that [ChooseAdapter] accepted. Compiled pipelines are
// kept in cacheDir, unless it is empty.
func NewDevice(instance *Instance, adapter Adapter, present bool, cacheDir string) (*Device, error) {
	draw, show, _ := adapter.chooseQueues(present)
	var queues []vk.DeviceQueueCreateInfo
	for _, family := range slices.Compact([]int{draw, show}) {
		queues = append(queues, vk.DeviceQueueCreateInfo{
			SType: vk.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: uint32(family), QueueCount: 1, PQueuePriorities: []float32{1},
		})
	}
	extensions := adapter.drivenExtensions()
	if present {
		extensions = append(extensions, vk.KhrSwapchainExtensionName)
	}
	var features unsafe.Pointer
	if present && adapter.Limits.PresentWait {
		extensions, features = append(extensions, presentID, presentWait), C.shimPresentWaitFeatures()
	}
	if adapter.Limits.RayQueries {
		extensions, features = append(extensions, rayExtensions...), withRayFeatures(features)
	}
	if name := "VK_KHR_portability_subset"; slices.Contains(adapter.Extensions, name) {
		extensions = append(extensions, name)
	}
	features, free := adapter.withDrivenFeatures(features)
	defer free()
	info := vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, PNext: features,
		QueueCreateInfoCount: uint32(len(queues)), PQueueCreateInfos: queues,
		EnabledExtensionCount: uint32(len(extensions)), PpEnabledExtensionNames: terminated(extensions...),
		PEnabledFeatures: []vk.PhysicalDeviceFeatures{{
			SamplerAnisotropy:       bool32(adapter.Limits.Anisotropy > 1),
			FillModeNonSolid:        bool32(adapter.Limits.Wireframe),
			PipelineStatisticsQuery: bool32(adapter.Limits.Statistics),

			MultiDrawIndirect:                      bool32(adapter.Limits.CountedDraws > 0),
			ShaderSampledImageArrayDynamicIndexing: bool32(adapter.Limits.IndexedImages > 0),
			VertexPipelineStoresAndAtomics:         bool32(adapter.Limits.MeshShaders),
		}},
	}
	defer info.Free()
	var handle vk.Device
	if err := failure("open "+adapter.Name, vk.CreateDevice(adapter.handle, &info, nil, &handle)); err != nil {
		return nil, err
	}
	var drawQueue, showQueue vk.Queue
	vk.GetDeviceQueue(handle, uint32(draw), 0, &drawQueue)
	vk.GetDeviceQueue(handle, uint32(show), 0, &showQueue)

	d := &Device{
		Adapter: adapter, Queue: adapter.Queues[draw], instance: instance, handle: handle, presentWait: present && adapter.Limits.PresentWait,
		passes:     map[PassInfo]vk.RenderPass{},
		shim:       (*C.Shim)(C.malloc(C.sizeof_Shim)),
		drawFamily: uint32(draw), showFamily: uint32(show), drawQueue: drawQueue, showQueue: showQueue,
	}
	C.shimLoad(d.shim, raw(instance.handle), raw(handle))
	d.loadDrivenFunctions()
	if adapter.Limits.RayQueries {
		d.loadRayFunctions()
	}
	if present && adapter.Software() {
		d.startPresenter()
	}
	d.own = d.NewScope()
	d.openPipelineCache(cacheDir)
	d.uploads = uploader{commands: d.own.NewCommands(), staging: d.own.NewBuffer(stagingSize, vk.BufferUsageTransferSrcBit, Staged)}
	if err := d.err; err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Err is the first failure, if there has been one.
func (d *Device) Err() error { return d.err }

// Objects counts the Vulkan objects that are alive.
func (d *Device) Objects() int { return d.objects }

// Uploaded counts the bytes that have been copied to buffers and images outside frames.
func (d *Device) Uploaded() int { return d.uploads.total }

// Idle waits until the device has done everything asked of it.
func (d *Device) Idle() {
	d.awaitPresent()
	d.FlushUploads()
	d.check("wait for the device", vk.DeviceWaitIdle(d.handle))
}

// Close destroys the device. Every scope must have been freed.
func (d *Device) Close() {
	d.stopPresenter()
	d.savePipelineCache()
	d.own.Free()
	vk.DestroyDevice(d.handle, nil)
	C.free(unsafe.Pointer(d.shim))
}

func (d *Device) check(action string, result vk.Result) bool {
	if result < vk.Success {
		d.fail(failure(action, result))
	}
	return result >= vk.Success
}

func (d *Device) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func bool32(b bool) vk.Bool32 {
	if b {
		return vk.True
	}
	return vk.False
}
