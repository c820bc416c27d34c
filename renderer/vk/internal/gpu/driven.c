//go:build cgo

#include "driven.h"

typedef uint32_t u32;
typedef uint64_t u64;
typedef const void *Ptr;

int shimHasIndexing(Handle instance, Handle adapter) {
	IndexingFeatures features = {TYPE_INDEXING_FEATURES};
	shimQueryFeatures(instance, adapter, &features);
	return features.nonUniformImages && features.runtimeArrays;
}

int shimHasMeshShaders(Handle instance, Handle adapter) {
	MeshFeatures features = {TYPE_MESH_FEATURES};
	shimQueryFeatures(instance, adapter, &features);
	return features.task && features.mesh;
}

void *shimDrivenFeatures(DrivenFeatures *features, int indexing, int mesh, void *next) {
	if (indexing) {
		features->indexing = (IndexingFeatures){TYPE_INDEXING_FEATURES, next, .nonUniformImages = 1, .runtimeArrays = 1};
		next = &features->indexing;
	}
	if (mesh) {
		features->mesh = (MeshFeatures){TYPE_MESH_FEATURES, next, .task = 1, .mesh = 1};
		next = &features->mesh;
	}
	return next;
}

void shimLoadDriven(DrivenShim *s, Handle instance, Handle device) {
	s->drawCounted = shimDeviceFunction(instance, device, "vkCmdDrawIndexedIndirectCountKHR");
	s->drawMeshTasks = shimDeviceFunction(instance, device, "vkCmdDrawMeshTasksEXT");
}

void shimWriteImages(Shim *s, Handle device, Handle set, u32 binding, u32 count, const ImageDescriptor *images) {
	struct { u32 type; Ptr next; Handle set; u32 binding, element, count, kind; Ptr images, buffers, texels; }
		write = {TYPE_WRITE_IMAGES, 0, set, binding, 0, count, DESCRIPTOR_SAMPLED, images};
	((void (*)(Handle, u32, Ptr, u32, Ptr))s->updateSets)(device, 1, &write, 0, 0);
}

void shimDrawCounted(DrivenShim *s, Handle commands, Handle buffer, u64 first, u64 count, u32 most, u32 stride) {
	((void (*)(Handle, Handle, u64, Handle, u64, u32, u32))s->drawCounted)(commands, buffer, first, buffer, count, most, stride);
}

void shimDrawMeshTasks(DrivenShim *s, Handle commands, u32 groups) {
	((void (*)(Handle, u32, u32, u32))s->drawMeshTasks)(commands, groups, 1, 1);
}
