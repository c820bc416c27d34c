//go:build cgo

// Struct layouts and numbers are those of the Vulkan specification, for 64-bit
// systems. They are spelt out so that building needs no Vulkan headers.
#include "shim.h"
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

typedef uint32_t u32;
typedef uint64_t u64;
typedef const void *Ptr;

enum {
	TYPE_SUBMIT = 4, TYPE_WRITE_SET = 35, TYPE_BEGIN_PASS = 43, TYPE_IMAGE_BARRIER = 45, TYPE_BARRIER = 46,
	TYPE_PRESENT = 1000001001, TYPE_PROPERTIES_2 = 1000059001, TYPE_DRIVER = 1000196000, TYPE_VALIDATION = 1000247000,
	TYPE_FEATURES_2 = 1000059000, TYPE_MAINTENANCE_3 = 1000168000,
	TYPE_PRESENT_WAIT_FEATURE = 1000248000, TYPE_PRESENT_ID = 1000294000, TYPE_PRESENT_ID_FEATURE = 1000294001,
	VALIDATE_SYNCHRONIZATION = 4, ASPECT_COLOR = 1,
	LAYOUT_TRANSFER_SOURCE = 6, LAYOUT_TRANSFER_TARGET = 7,
};

static void *(*instanceProc)(Handle, const char *);

void *shimOpenLoader(void) {
#ifdef _WIN32
	HMODULE library = LoadLibraryA("vulkan-1.dll");
	if (library) instanceProc = (void *)GetProcAddress(library, "vkGetInstanceProcAddr");
#else
	static const char *names[] = {"libvulkan.so.1", "libvulkan.1.dylib", "libMoltenVK.dylib"};
	for (int i = 0; i < 3 && !instanceProc; i++) {
		void *library = dlopen(names[i], RTLD_NOW | RTLD_LOCAL);
		if (library) instanceProc = dlsym(library, "vkGetInstanceProcAddr");
	}
#endif
	return instanceProc;
}

void *shimSyncValidation(void) {
	static const u32 enabled = VALIDATE_SYNCHRONIZATION;
	static struct { u32 type; Ptr next; u32 onCount; Ptr on; u32 offCount; Ptr off; } features = {TYPE_VALIDATION, 0, 1, &enabled};
	return &features;
}

void *shimDeviceFunction(Handle instance, Handle device, const char *name) {
	void *(*proc)(Handle, const char *) = instanceProc(instance, "vkGetDeviceProcAddr");
	return proc(device, name);
}

void shimLoad(Shim *s, Handle instance, Handle device) {
	s->submit = shimDeviceFunction(instance, device, "vkQueueSubmit");
	s->present = shimDeviceFunction(instance, device, "vkQueuePresentKHR");
	s->awaitPresent = shimDeviceFunction(instance, device, "vkWaitForPresentKHR");
	s->beginPass = shimDeviceFunction(instance, device, "vkCmdBeginRenderPass");
	s->bindSets = shimDeviceFunction(instance, device, "vkCmdBindDescriptorSets");
	s->bindVertices = shimDeviceFunction(instance, device, "vkCmdBindVertexBuffers");
	s->setViewport = shimDeviceFunction(instance, device, "vkCmdSetViewport");
	s->setScissor = shimDeviceFunction(instance, device, "vkCmdSetScissor");
	s->barrier = shimDeviceFunction(instance, device, "vkCmdPipelineBarrier");
	s->copyBuffer = shimDeviceFunction(instance, device, "vkCmdCopyBuffer");
	s->copyToImage = shimDeviceFunction(instance, device, "vkCmdCopyBufferToImage");
	s->copyFromImage = shimDeviceFunction(instance, device, "vkCmdCopyImageToBuffer");
	s->updateSets = shimDeviceFunction(instance, device, "vkUpdateDescriptorSets");
	s->createGraphics = shimDeviceFunction(instance, device, "vkCreateGraphicsPipelines");
	s->createCompute = shimDeviceFunction(instance, device, "vkCreateComputePipelines");
}

int32_t shimInstanceExtensions(const char *layer, u32 *count, void *out) {
	int32_t (*list)(Ptr, u32 *, void *) = instanceProc(0, "vkEnumerateInstanceExtensionProperties");
	return list(layer, count, out);
}

int32_t shimDeviceExtensions(Handle instance, Handle adapter, u32 *count, void *out) {
	int32_t (*list)(Handle, Ptr, u32 *, void *) = instanceProc(instance, "vkEnumerateDeviceExtensionProperties");
	return list(adapter, 0, count, out);
}

void shimQueueFamilies(Handle instance, Handle adapter, u32 *count, void *out) {
	void (*list)(Handle, u32 *, void *) = instanceProc(instance, "vkGetPhysicalDeviceQueueFamilyProperties");
	list(adapter, count, out);
}

int32_t shimSurfaceFormats(Handle instance, Handle adapter, Handle surface, u32 *count, void *out) {
	int32_t (*list)(Handle, Handle, u32 *, void *) = instanceProc(instance, "vkGetPhysicalDeviceSurfaceFormatsKHR");
	return list(adapter, surface, count, out);
}

static void queryProperties(Handle instance, Handle adapter, void *extension) {
	void (*query)(Handle, void *) = instanceProc(instance, "vkGetPhysicalDeviceProperties2");
	struct { u32 type; Ptr next; u64 properties[103]; } all = {TYPE_PROPERTIES_2, extension};
	if (query) query(adapter, &all);
}

void shimDriverInfo(Handle instance, Handle adapter, char out[512]) {
	struct { u32 type; Ptr next; u32 id; char nameAndInfo[512]; u32 conformance; } driver = {TYPE_DRIVER};
	queryProperties(instance, adapter, &driver);
	memcpy(out, driver.nameAndInfo, 512);
}

u64 shimAllocationLimit(Handle instance, Handle adapter) {
	struct { u32 type; Ptr next; u32 descriptors; u64 allocation; } limits = {TYPE_MAINTENANCE_3};
	queryProperties(instance, adapter, &limits);
	return limits.allocation;
}

typedef struct { u32 type; Ptr next; u32 on; } Feature;

void shimQueryFeatures(Handle instance, Handle adapter, void *extension) {
	void (*query)(Handle, void *) = instanceProc(instance, "vkGetPhysicalDeviceFeatures2");
	struct { u32 type; Ptr next; u32 features[55]; } all = {TYPE_FEATURES_2, extension};
	if (query) query(adapter, &all);
}

int shimHasPresentWait(Handle instance, Handle adapter) {
	Feature id = {TYPE_PRESENT_ID_FEATURE}, wait = {TYPE_PRESENT_WAIT_FEATURE, &id};
	shimQueryFeatures(instance, adapter, &wait);
	return id.on && wait.on;
}

void *shimPresentWaitFeatures(void) {
	static Feature id = {TYPE_PRESENT_ID_FEATURE, 0, 1}, wait = {TYPE_PRESENT_WAIT_FEATURE, &id, 1};
	return &wait;
}

int32_t shimCreatePipeline(void *create, Handle device, Handle cache, void *info, void *out) {
	return ((int32_t (*)(Handle, Handle, u32, Ptr, Ptr, void *))create)(device, cache, 1, info, 0, out);
}

static void writeSet(Shim *s, Handle device, Handle set, u32 binding, u32 type, Ptr next, Ptr image, Ptr buffer) {
	struct { u32 type; Ptr next; Handle set; u32 binding, element, count, kind; Ptr image, buffer, texels; }
		write = {TYPE_WRITE_SET, next, set, binding, 0, 1, type, image, buffer};
	((void (*)(Handle, u32, Ptr, u32, Ptr))s->updateSets)(device, 1, &write, 0, 0);
}

void shimWriteChained(Shim *s, Handle device, Handle set, u32 binding, u32 type, Ptr next) {
	writeSet(s, device, set, binding, type, next, 0, 0);
}

void shimWriteBuffer(Shim *s, Handle device, Handle set, u32 binding, u32 type, Handle buffer, u64 size) {
	struct { Handle buffer; u64 offset, size; } info = {buffer, 0, size};
	writeSet(s, device, set, binding, type, 0, 0, &info);
}

void shimWriteImage(Shim *s, Handle device, Handle set, u32 binding, u32 type, Handle sampler, Handle view, u32 layout) {
	struct { Handle sampler, view; u32 layout; } info = {sampler, view, layout};
	writeSet(s, device, set, binding, type, 0, &info, 0);
}

int32_t shimSubmit(Shim *s, Handle queue, Handle commands, Handle signal, Handle fence) {
	struct { u32 type; Ptr next; u32 waitCount; Ptr waits, stages; u32 count; Ptr commands; u32 signalCount; Ptr signals; }
		info = {TYPE_SUBMIT, 0, 0, 0, 0, 1, &commands, signal != 0, &signal};
	return ((int32_t (*)(Handle, u32, Ptr, Handle))s->submit)(queue, 1, &info, fence);
}

int32_t shimPresent(Shim *s, Handle queue, Handle wait, Handle swapchain, u32 image, u64 id) {
	struct { u32 type; Ptr next; u32 count; Ptr ids; } named = {TYPE_PRESENT_ID, 0, 1, &id};
	struct { u32 type; Ptr next; u32 waitCount; Ptr waits; u32 count; Ptr swapchains, images, results; }
		info = {TYPE_PRESENT, id ? &named : 0, 1, &wait, 1, &swapchain, &image};
	return ((int32_t (*)(Handle, Ptr))s->present)(queue, &info);
}

int32_t shimAwaitPresent(Shim *s, Handle device, Handle swapchain, u64 id, u64 timeout) {
	return ((int32_t (*)(Handle, Handle, u64, u64))s->awaitPresent)(device, swapchain, id, timeout);
}

void shimBindSet(Shim *s, Handle commands, u32 bindPoint, Handle layout, u32 slot, Handle set) {
	((void (*)(Handle, u32, Handle, u32, u32, Ptr, u32, Ptr))s->bindSets)(commands, bindPoint, layout, slot, 1, &set, 0, 0);
}

void shimBindVertices(Shim *s, Handle commands, u32 input, Handle buffer, u64 offset) {
	((void (*)(Handle, u32, u32, Ptr, Ptr))s->bindVertices)(commands, input, 1, &buffer, &offset);
}

void shimSetViewport(Shim *s, Handle commands, u32 x, u32 y, u32 width, u32 height) {
	float viewport[6] = {x, y, width, height, 0, 1};
	u32 area[4] = {x, y, width, height};
	((void (*)(Handle, u32, u32, Ptr))s->setViewport)(commands, 0, 1, viewport);
	((void (*)(Handle, u32, u32, Ptr))s->setScissor)(commands, 0, 1, area);
}

void shimBeginPass(Shim *s, Handle commands, Handle pass, Handle framebuffer, u32 width, u32 height, float r, float g, float b) {
	float clears[6][4] = {{r, g, b, 1}};
	struct { u32 type; Ptr next; Handle pass, framebuffer; u32 area[4], clearCount; Ptr clears; }
		info = {TYPE_BEGIN_PASS, 0, pass, framebuffer, {0, 0, width, height}, 6, clears};
	((void (*)(Handle, Ptr, u32))s->beginPass)(commands, &info, 0);
	shimSetViewport(s, commands, 0, 0, width, height);
}

typedef void (*Barrier)(Handle, u32, u32, u32, u32, Ptr, u32, Ptr, u32, Ptr);

void shimBarrier(Shim *s, Handle commands, u32 fromStage, u32 fromAccess, u32 toStage, u32 toAccess) {
	struct { u32 type; Ptr next; u32 from, to; } barrier = {TYPE_BARRIER, 0, fromAccess, toAccess};
	((Barrier)s->barrier)(commands, fromStage, toStage, 0, 1, &barrier, 0, 0, 0, 0);
}

void shimImageBarrier(Shim *s, Handle commands, Handle image, u32 fromStage, u32 fromAccess, u32 fromLayout, u32 toStage, u32 toAccess, u32 toLayout) {
	struct { u32 type; Ptr next; u32 access[2], layouts[2], queues[2]; Handle image; u32 range[5]; } barrier = {
		TYPE_IMAGE_BARRIER, 0, {fromAccess, toAccess}, {fromLayout, toLayout}, {~0u, ~0u}, image, {ASPECT_COLOR, 0, ~0u, 0, ~0u}};
	((Barrier)s->barrier)(commands, fromStage, toStage, 0, 0, 0, 0, 0, 1, &barrier);
}

void shimCopyBuffer(Shim *s, Handle commands, Handle from, Handle to, u64 fromOffset, u64 toOffset, u64 size) {
	u64 region[3] = {fromOffset, toOffset, size};
	((void (*)(Handle, Handle, Handle, u32, Ptr))s->copyBuffer)(commands, from, to, 1, region);
}

void shimCopyToImage(Shim *s, Handle commands, Handle buffer, Handle image, u32 count, void *regions) {
	((void (*)(Handle, Handle, Handle, u32, u32, Ptr))s->copyToImage)(commands, buffer, image, LAYOUT_TRANSFER_TARGET, count, regions);
}

void shimCopyFromImage(Shim *s, Handle commands, Handle image, Handle buffer, u32 width, u32 height) {
	struct { u64 offset; u32 rowLength, rows, subresource[4], origin[3], extent[3]; }
		region = {0, 0, 0, {ASPECT_COLOR, 0, 0, 1}, {0}, {width, height, 1}};
	((void (*)(Handle, Handle, u32, Handle, u32, Ptr))s->copyFromImage)(commands, image, LAYOUT_TRANSFER_SOURCE, buffer, 1, &region);
}
