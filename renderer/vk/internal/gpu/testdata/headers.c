// Compiles only if rays.h and driven.h agree with the system's Vulkan headers.
#include <stddef.h>
#include <vulkan/vulkan_core.h>
#include "../driven.h"
#include "../rays.h"

#define SAME(ours, theirs) _Static_assert((long)(ours) == (long)(theirs), #ours)
#define TYPE(ours, theirs) SAME(ours, VK_STRUCTURE_TYPE_##theirs)
#define FIELD(Ours, ours, Theirs, theirs) \
	SAME(offsetof(Ours, ours), offsetof(Theirs, theirs)); \
	SAME(sizeof(((Ours *)0)->ours), sizeof(((Theirs *)0)->theirs))

TYPE(TYPE_ALLOCATE_FLAGS, MEMORY_ALLOCATE_FLAGS_INFO);
TYPE(TYPE_BUFFER_ADDRESS, BUFFER_DEVICE_ADDRESS_INFO);
TYPE(TYPE_ADDRESS_FEATURES, PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES);
TYPE(TYPE_BUILD, ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR);
TYPE(TYPE_STRUCTURE_ADDRESS, ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR);
TYPE(TYPE_INSTANCES, ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR);
TYPE(TYPE_TRIANGLES, ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR);
TYPE(TYPE_GEOMETRY, ACCELERATION_STRUCTURE_GEOMETRY_KHR);
TYPE(TYPE_WRITE_STRUCTURE, WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR);
TYPE(TYPE_STRUCTURE_FEATURES, PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR);
TYPE(TYPE_CREATE_STRUCTURE, ACCELERATION_STRUCTURE_CREATE_INFO_KHR);
TYPE(TYPE_BUILD_SIZES, ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR);
TYPE(TYPE_QUERY_FEATURES, PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR);

SAME(DESCRIPTOR_STRUCTURE, VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR);
SAME(INDEX_NONE, VK_INDEX_TYPE_NONE_KHR);
SAME(FORMAT_VEC3, VK_FORMAT_R32G32B32_SFLOAT);
SAME(ALLOCATE_ADDRESS, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT);
SAME(USAGE_ADDRESS, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
SAME(USAGE_BUILD_INPUT, VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR);
SAME(USAGE_STRUCTURE, VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR);
SAME(STAGE_BUILD, VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR);
SAME(ACCESS_STRUCTURE_READ, VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR);
SAME(ACCESS_STRUCTURE_WRITE, VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR);
SAME(LEVEL_TOP, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR);
SAME(LEVEL_BOTTOM, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR);
SAME(INDEX_32, VK_INDEX_TYPE_UINT32);
SAME(GEOMETRY_TRIANGLES, VK_GEOMETRY_TYPE_TRIANGLES_KHR);
SAME(GEOMETRY_INSTANCES, VK_GEOMETRY_TYPE_INSTANCES_KHR);
SAME(BUILD_FAST_TRACE, VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR);
SAME(BUILD_FAST_BUILD, VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_BUILD_BIT_KHR);
SAME(BUILD_ON_DEVICE, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR);
SAME(INSTANCE_OPAQUE, VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR);

SAME(sizeof(RayFeatures), sizeof(VkPhysicalDeviceAccelerationStructureFeaturesKHR));
FIELD(RayFeatures, on, VkPhysicalDeviceAccelerationStructureFeaturesKHR, accelerationStructure);
SAME(sizeof(AllocateFlags), sizeof(VkMemoryAllocateFlagsInfo));
FIELD(AllocateFlags, flags, VkMemoryAllocateFlagsInfo, flags);
FIELD(AllocateFlags, devices, VkMemoryAllocateFlagsInfo, deviceMask);
SAME(sizeof(AddressInfo), sizeof(VkBufferDeviceAddressInfo));
FIELD(AddressInfo, of, VkBufferDeviceAddressInfo, buffer);
SAME(sizeof(AddressInfo), sizeof(VkAccelerationStructureDeviceAddressInfoKHR));
FIELD(AddressInfo, of, VkAccelerationStructureDeviceAddressInfoKHR, accelerationStructure);
SAME(sizeof(Triangles), sizeof(VkAccelerationStructureGeometryTrianglesDataKHR));
FIELD(Triangles, format, VkAccelerationStructureGeometryTrianglesDataKHR, vertexFormat);
FIELD(Triangles, vertices, VkAccelerationStructureGeometryTrianglesDataKHR, vertexData);
FIELD(Triangles, stride, VkAccelerationStructureGeometryTrianglesDataKHR, vertexStride);
FIELD(Triangles, lastVertex, VkAccelerationStructureGeometryTrianglesDataKHR, maxVertex);
FIELD(Triangles, indexType, VkAccelerationStructureGeometryTrianglesDataKHR, indexType);
FIELD(Triangles, indices, VkAccelerationStructureGeometryTrianglesDataKHR, indexData);
FIELD(Triangles, transform, VkAccelerationStructureGeometryTrianglesDataKHR, transformData);
SAME(sizeof(Instances), sizeof(VkAccelerationStructureGeometryInstancesDataKHR));
FIELD(Instances, pointers, VkAccelerationStructureGeometryInstancesDataKHR, arrayOfPointers);
FIELD(Instances, data, VkAccelerationStructureGeometryInstancesDataKHR, data);
SAME(sizeof(Geometry), sizeof(VkAccelerationStructureGeometryKHR));
FIELD(Geometry, kind, VkAccelerationStructureGeometryKHR, geometryType);
FIELD(Geometry, data, VkAccelerationStructureGeometryKHR, geometry);
FIELD(Geometry, flags, VkAccelerationStructureGeometryKHR, flags);
SAME(sizeof(BuildInfo), sizeof(VkAccelerationStructureBuildGeometryInfoKHR));
FIELD(BuildInfo, level, VkAccelerationStructureBuildGeometryInfoKHR, type);
FIELD(BuildInfo, flags, VkAccelerationStructureBuildGeometryInfoKHR, flags);
FIELD(BuildInfo, mode, VkAccelerationStructureBuildGeometryInfoKHR, mode);
FIELD(BuildInfo, from, VkAccelerationStructureBuildGeometryInfoKHR, srcAccelerationStructure);
FIELD(BuildInfo, to, VkAccelerationStructureBuildGeometryInfoKHR, dstAccelerationStructure);
FIELD(BuildInfo, count, VkAccelerationStructureBuildGeometryInfoKHR, geometryCount);
FIELD(BuildInfo, geometries, VkAccelerationStructureBuildGeometryInfoKHR, pGeometries);
FIELD(BuildInfo, pointers, VkAccelerationStructureBuildGeometryInfoKHR, ppGeometries);
FIELD(BuildInfo, scratch, VkAccelerationStructureBuildGeometryInfoKHR, scratchData);
SAME(sizeof(BuildRange), sizeof(VkAccelerationStructureBuildRangeInfoKHR));
FIELD(BuildRange, count, VkAccelerationStructureBuildRangeInfoKHR, primitiveCount);
FIELD(BuildRange, offset, VkAccelerationStructureBuildRangeInfoKHR, primitiveOffset);
SAME(sizeof(BuildSizes), sizeof(VkAccelerationStructureBuildSizesInfoKHR));
FIELD(BuildSizes, structure, VkAccelerationStructureBuildSizesInfoKHR, accelerationStructureSize);
FIELD(BuildSizes, scratch, VkAccelerationStructureBuildSizesInfoKHR, buildScratchSize);
SAME(sizeof(CreateStructure), sizeof(VkAccelerationStructureCreateInfoKHR));
FIELD(CreateStructure, flags, VkAccelerationStructureCreateInfoKHR, createFlags);
FIELD(CreateStructure, buffer, VkAccelerationStructureCreateInfoKHR, buffer);
FIELD(CreateStructure, offset, VkAccelerationStructureCreateInfoKHR, offset);
FIELD(CreateStructure, size, VkAccelerationStructureCreateInfoKHR, size);
FIELD(CreateStructure, level, VkAccelerationStructureCreateInfoKHR, type);
FIELD(CreateStructure, address, VkAccelerationStructureCreateInfoKHR, deviceAddress);
SAME(sizeof(WriteStructure), sizeof(VkWriteDescriptorSetAccelerationStructureKHR));
FIELD(WriteStructure, count, VkWriteDescriptorSetAccelerationStructureKHR, accelerationStructureCount);
FIELD(WriteStructure, structures, VkWriteDescriptorSetAccelerationStructureKHR, pAccelerationStructures);
SAME(offsetof(RayFeatures, on), offsetof(VkPhysicalDeviceRayQueryFeaturesKHR, rayQuery));
SAME(offsetof(RayFeatures, on), offsetof(VkPhysicalDeviceBufferDeviceAddressFeatures, bufferDeviceAddress));

TYPE(TYPE_WRITE_IMAGES, WRITE_DESCRIPTOR_SET);
TYPE(TYPE_INDEXING_FEATURES, PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES);
TYPE(TYPE_MESH_FEATURES, PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT);
SAME(SHADER_TASK, VK_SHADER_STAGE_TASK_BIT_EXT);
SAME(SHADER_MESH, VK_SHADER_STAGE_MESH_BIT_EXT);
SAME(DESCRIPTOR_SAMPLED, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
SAME(sizeof(IndexingFeatures), sizeof(VkPhysicalDeviceDescriptorIndexingFeatures));
FIELD(IndexingFeatures, nonUniformImages, VkPhysicalDeviceDescriptorIndexingFeatures, shaderSampledImageArrayNonUniformIndexing);
FIELD(IndexingFeatures, runtimeArrays, VkPhysicalDeviceDescriptorIndexingFeatures, runtimeDescriptorArray);
SAME(sizeof(MeshFeatures), sizeof(VkPhysicalDeviceMeshShaderFeaturesEXT));
FIELD(MeshFeatures, task, VkPhysicalDeviceMeshShaderFeaturesEXT, taskShader);
FIELD(MeshFeatures, mesh, VkPhysicalDeviceMeshShaderFeaturesEXT, meshShader);
SAME(sizeof(ImageDescriptor), sizeof(VkDescriptorImageInfo));
FIELD(ImageDescriptor, view, VkDescriptorImageInfo, imageView);
FIELD(ImageDescriptor, layout, VkDescriptorImageInfo, imageLayout);

// The test defines these from Placement in rays.go.
SAME(PLACEMENT_SIZE, sizeof(VkAccelerationStructureInstanceKHR));
SAME(PLACEMENT_STRUCTURE, offsetof(VkAccelerationStructureInstanceKHR, accelerationStructureReference));
