// Acceleration structures and ray queries, which the binding's headers predate. The layouts and
// numbers are the Vulkan specification's; testdata/headers.c checks them against its headers.
#include "shim.h"

enum {
	TYPE_ALLOCATE_FLAGS = 1000060000, TYPE_BUFFER_ADDRESS = 1000244001, TYPE_ADDRESS_FEATURES = 1000257000,
	TYPE_BUILD = 1000150000, TYPE_STRUCTURE_ADDRESS = 1000150002, TYPE_INSTANCES = 1000150004, TYPE_TRIANGLES = 1000150005,
	TYPE_GEOMETRY = 1000150006, TYPE_WRITE_STRUCTURE = 1000150007, TYPE_STRUCTURE_FEATURES = 1000150013,
	TYPE_CREATE_STRUCTURE = 1000150017, TYPE_BUILD_SIZES = 1000150020, TYPE_QUERY_FEATURES = 1000348013,

	DESCRIPTOR_STRUCTURE = 1000150000, INDEX_32 = 1, INDEX_NONE = 1000165000, FORMAT_VEC3 = 106, ALLOCATE_ADDRESS = 2,
	USAGE_ADDRESS = 0x20000, USAGE_BUILD_INPUT = 0x80000, USAGE_STRUCTURE = 0x100000,
	STAGE_BUILD = 0x2000000, ACCESS_STRUCTURE_READ = 0x200000, ACCESS_STRUCTURE_WRITE = 0x400000,
	LEVEL_TOP = 0, LEVEL_BOTTOM = 1, GEOMETRY_TRIANGLES = 0, GEOMETRY_INSTANCES = 2,
	BUILD_FAST_TRACE = 4, BUILD_FAST_BUILD = 8, BUILD_ON_DEVICE = 1, INSTANCE_OPAQUE = 4,
};

#define CHAINED uint32_t type; const void *next

typedef struct { CHAINED; uint32_t on, others[4]; } RayFeatures; // as long as the longest of the three
typedef struct { CHAINED; uint32_t flags, devices; } AllocateFlags;
typedef struct { CHAINED; Handle of; } AddressInfo;
typedef struct { CHAINED; uint32_t format; uint64_t vertices, stride; uint32_t lastVertex, indexType; uint64_t indices, transform; } Triangles;
typedef struct { CHAINED; uint32_t pointers; uint64_t data; } Instances;
typedef struct { CHAINED; uint32_t kind; union { Triangles triangles; Instances instances; } data; uint32_t flags; } Geometry;
typedef struct { CHAINED; uint32_t level, flags, mode; Handle from, to; uint32_t count; const void *geometries, *pointers; uint64_t scratch; } BuildInfo;
typedef struct { uint32_t count, offset, firstVertex, transformOffset; } BuildRange;
typedef struct { CHAINED; uint64_t structure, updateScratch, scratch; } BuildSizes;
typedef struct { CHAINED; uint32_t flags; Handle buffer; uint64_t offset, size; uint32_t level; uint64_t address; } CreateStructure;
typedef struct { CHAINED; uint32_t count; const void *structures; } WriteStructure;

// The device functions that rays.c calls.
typedef struct { void *bufferAddress, *sizes, *create, *destroy, *address, *build; } RayShim;

// One structure to build: from instances, from triangles of three positions each or, if it has a count of vertices, from those and indices.
typedef struct { Handle structure; uint64_t input, indices, scratch; uint32_t level, flags, count, vertices; } Build;

int shimHasRayQueries(Handle instance, Handle adapter);
void *shimRayFeatures(int withPresentWait);
void *shimAllocateAddressed(void);
void shimLoadRays(RayShim *, Handle instance, Handle device);

uint64_t shimBufferAddress(RayShim *, Handle device, Handle buffer);
BuildSizes shimBuildSizes(RayShim *, Handle device, Build);
int32_t shimCreateStructure(RayShim *, Handle device, Handle buffer, uint64_t size, uint32_t level, Handle *out);
void shimDestroyStructure(RayShim *, Handle device, Handle structure);
uint64_t shimStructureAddress(RayShim *, Handle device, Handle structure);
void shimWriteStructure(Shim *, Handle device, Handle set, uint32_t binding, Handle structure);
void shimBuild(RayShim *, Handle commands, uint32_t count, const Build *);
