// Indirect counts, descriptor indexing and mesh shaders, with which a device decides what it draws. The
// layouts and numbers are the Vulkan specification's; testdata/headers.c checks them against its headers.
#include "shim.h"

enum {
	TYPE_WRITE_IMAGES = 35, TYPE_INDEXING_FEATURES = 1000161001, TYPE_MESH_FEATURES = 1000328000,
	SHADER_TASK = 0x40, SHADER_MESH = 0x80, DESCRIPTOR_SAMPLED = 1,
};

typedef struct { uint32_t type; void *next; uint32_t before[4], nonUniformImages, between[14], runtimeArrays; } IndexingFeatures;
typedef struct { uint32_t type; void *next; uint32_t task, mesh, others[3]; } MeshFeatures;
typedef struct { Handle sampler, view; uint32_t layout; } ImageDescriptor;

typedef struct { IndexingFeatures indexing; MeshFeatures mesh; } DrivenFeatures;

// The device functions that driven.c calls. One whose extension is not enabled is null.
typedef struct { void *drawCounted, *drawMeshTasks; } DrivenShim;

int shimHasIndexing(Handle instance, Handle adapter);
int shimHasMeshShaders(Handle instance, Handle adapter);
void *shimDrivenFeatures(DrivenFeatures *, int indexing, int mesh, void *next);
void shimLoadDriven(DrivenShim *, Handle instance, Handle device);

void shimWriteImages(Shim *, Handle device, Handle set, uint32_t binding, uint32_t count, const ImageDescriptor *);
void shimDrawCounted(DrivenShim *, Handle commands, Handle buffer, uint64_t first, uint64_t count, uint32_t most, uint32_t stride);
void shimDrawMeshTasks(DrivenShim *, Handle commands, uint32_t groups);
