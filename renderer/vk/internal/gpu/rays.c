//go:build cgo

#include "rays.h"

typedef uint32_t u32;
typedef uint64_t u64;
typedef const void *Ptr;

int shimHasRayQueries(Handle instance, Handle adapter) {
	RayFeatures address = {TYPE_ADDRESS_FEATURES}, structure = {TYPE_STRUCTURE_FEATURES, &address}, query = {TYPE_QUERY_FEATURES, &structure};
	shimQueryFeatures(instance, adapter, &query);
	return address.on && structure.on && query.on;
}

void *shimRayFeatures(int withPresentWait) {
	static RayFeatures chains[2][3] = {
		{{TYPE_QUERY_FEATURES, &chains[0][1], 1}, {TYPE_STRUCTURE_FEATURES, &chains[0][2], 1}, {TYPE_ADDRESS_FEATURES, 0, 1}},
		{{TYPE_QUERY_FEATURES, &chains[1][1], 1}, {TYPE_STRUCTURE_FEATURES, &chains[1][2], 1}, {TYPE_ADDRESS_FEATURES, 0, 1}},
	};
	if (withPresentWait) chains[1][2].next = shimPresentWaitFeatures();
	return chains[withPresentWait != 0];
}

void *shimAllocateAddressed(void) {
	static AllocateFlags flags = {TYPE_ALLOCATE_FLAGS, 0, ALLOCATE_ADDRESS};
	return &flags;
}

void shimLoadRays(RayShim *s, Handle instance, Handle device) {
	s->bufferAddress = shimDeviceFunction(instance, device, "vkGetBufferDeviceAddress");
	s->sizes = shimDeviceFunction(instance, device, "vkGetAccelerationStructureBuildSizesKHR");
	s->create = shimDeviceFunction(instance, device, "vkCreateAccelerationStructureKHR");
	s->destroy = shimDeviceFunction(instance, device, "vkDestroyAccelerationStructureKHR");
	s->address = shimDeviceFunction(instance, device, "vkGetAccelerationStructureDeviceAddressKHR");
	s->build = shimDeviceFunction(instance, device, "vkCmdBuildAccelerationStructuresKHR");
}

u64 shimBufferAddress(RayShim *s, Handle device, Handle buffer) {
	AddressInfo info = {TYPE_BUFFER_ADDRESS, 0, buffer};
	return ((u64 (*)(Handle, Ptr))s->bufferAddress)(device, &info);
}

u64 shimStructureAddress(RayShim *s, Handle device, Handle structure) {
	AddressInfo info = {TYPE_STRUCTURE_ADDRESS, 0, structure};
	return ((u64 (*)(Handle, Ptr))s->address)(device, &info);
}

static BuildInfo describe(const Build *b, Geometry *geometry) {
	if (b->level == LEVEL_TOP) {
		*geometry = (Geometry){TYPE_GEOMETRY, 0, GEOMETRY_INSTANCES, {.instances = {TYPE_INSTANCES, 0, 0, b->input}}};
	} else {
		Triangles triangles = {TYPE_TRIANGLES, 0, FORMAT_VEC3, b->input, 3 * sizeof(float), 3 * b->count - 1, INDEX_NONE};
		if (b->vertices > 0) triangles = (Triangles){TYPE_TRIANGLES, 0, FORMAT_VEC3, b->input, 3 * sizeof(float), b->vertices - 1, INDEX_32, b->indices};
		*geometry = (Geometry){TYPE_GEOMETRY, 0, GEOMETRY_TRIANGLES, {.triangles = triangles}};
	}
	return (BuildInfo){TYPE_BUILD, 0, b->level, b->flags, 0, 0, b->structure, 1, geometry, 0, b->scratch};
}

BuildSizes shimBuildSizes(RayShim *s, Handle device, Build build) {
	Geometry geometry;
	BuildInfo info = describe(&build, &geometry);
	BuildSizes sizes = {TYPE_BUILD_SIZES};
	((void (*)(Handle, u32, Ptr, Ptr, void *))s->sizes)(device, BUILD_ON_DEVICE, &info, &build.count, &sizes);
	return sizes;
}

int32_t shimCreateStructure(RayShim *s, Handle device, Handle buffer, u64 size, u32 level, Handle *out) {
	CreateStructure info = {TYPE_CREATE_STRUCTURE, 0, 0, buffer, 0, size, level};
	return ((int32_t (*)(Handle, Ptr, Ptr, Handle *))s->create)(device, &info, 0, out);
}

void shimDestroyStructure(RayShim *s, Handle device, Handle structure) {
	((void (*)(Handle, Handle, Ptr))s->destroy)(device, structure, 0);
}

void shimWriteStructure(Shim *s, Handle device, Handle set, u32 binding, Handle structure) {
	WriteStructure write = {TYPE_WRITE_STRUCTURE, 0, 1, &structure};
	shimWriteChained(s, device, set, binding, DESCRIPTOR_STRUCTURE, &write);
}

// A device works on the builds of one call side by side.
void shimBuild(RayShim *s, Handle commands, u32 count, const Build *builds) {
	enum { BATCH = 64 };
	Geometry geometries[BATCH];
	BuildInfo infos[BATCH];
	BuildRange ranges[BATCH];
	const BuildRange *pointers[BATCH];
	for (u32 first = 0; first < count; first += BATCH) {
		u32 size = count - first < BATCH ? count - first : BATCH;
		for (u32 i = 0; i < size; i++) {
			infos[i] = describe(&builds[first + i], &geometries[i]);
			ranges[i] = (BuildRange){builds[first + i].count};
			pointers[i] = &ranges[i];
		}
		((void (*)(Handle, u32, Ptr, Ptr))s->build)(commands, size, infos, pointers);
	}
}
