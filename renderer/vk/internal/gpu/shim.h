// Calls that vulkan-go cannot make safely. It copies every slice of structs to C
// memory and lets a finalizer free the copy, even while the driver is reading it;
// and it allocates on each such call, which a steady frame must not.
#pragma once
#include <stdint.h>

typedef uintptr_t Handle;

// The device functions that the shim calls.
typedef struct {
	void *submit, *present, *awaitPresent, *beginPass, *setViewport, *setScissor, *barrier;
	void *bindSets, *bindVertices;
	void *copyBuffer, *copyToImage, *copyFromImage, *updateSets;
	void *createGraphics, *createCompute;
} Shim;

void *shimOpenLoader(void);
void *shimSyncValidation(void);
void *shimDeviceFunction(Handle instance, Handle device, const char *name);
void shimLoad(Shim *, Handle instance, Handle device);

int32_t shimInstanceExtensions(const char *layer, uint32_t *count, void *out);
int32_t shimDeviceExtensions(Handle instance, Handle adapter, uint32_t *count, void *out);
void shimQueueFamilies(Handle instance, Handle adapter, uint32_t *count, void *out);
int32_t shimSurfaceFormats(Handle instance, Handle adapter, Handle surface, uint32_t *count, void *out);
void shimDriverInfo(Handle instance, Handle adapter, char out[512]);
uint64_t shimAllocationLimit(Handle instance, Handle adapter);
void shimQueryFeatures(Handle instance, Handle adapter, void *extension);
int shimHasPresentWait(Handle instance, Handle adapter);
void *shimPresentWaitFeatures(void);

int32_t shimCreatePipeline(void *create, Handle device, Handle cache, void *info, void *out);
void shimWriteChained(Shim *, Handle device, Handle set, uint32_t binding, uint32_t type, const void *next);
void shimWriteBuffer(Shim *, Handle device, Handle set, uint32_t binding, uint32_t type, Handle buffer, uint64_t size);
void shimWriteImage(Shim *, Handle device, Handle set, uint32_t binding, uint32_t type, Handle sampler, Handle view, uint32_t layout);

int32_t shimSubmit(Shim *, Handle queue, Handle commands, Handle signal, Handle fence);
int32_t shimPresent(Shim *, Handle queue, Handle wait, Handle swapchain, uint32_t image, uint64_t id);
int32_t shimAwaitPresent(Shim *, Handle device, Handle swapchain, uint64_t id, uint64_t timeout);
void shimBindSet(Shim *, Handle commands, uint32_t bindPoint, Handle layout, uint32_t slot, Handle set);
void shimBindVertices(Shim *, Handle commands, uint32_t input, Handle buffer, uint64_t offset);
void shimSetViewport(Shim *, Handle commands, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
void shimBeginPass(Shim *, Handle commands, Handle pass, Handle framebuffer, uint32_t width, uint32_t height, float r, float g, float b);
void shimBarrier(Shim *, Handle commands, uint32_t fromStage, uint32_t fromAccess, uint32_t toStage, uint32_t toAccess);
void shimImageBarrier(Shim *, Handle commands, Handle image, uint32_t fromStage, uint32_t fromAccess, uint32_t fromLayout, uint32_t toStage, uint32_t toAccess, uint32_t toLayout);
void shimCopyBuffer(Shim *, Handle commands, Handle from, Handle to, uint64_t fromOffset, uint64_t toOffset, uint64_t size);
void shimCopyToImage(Shim *, Handle commands, Handle buffer, Handle image, uint32_t count, void *regions);
void shimCopyFromImage(Shim *, Handle commands, Handle image, Handle buffer, uint32_t width, uint32_t height);
