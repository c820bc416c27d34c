// What the shaders that cull have in common: their resources, and the tests of a box.
// renderer/vk/path_gpu.go describes the two phases.

#ifndef CULL_SET
#define CULL_SET 1
#define CULL_BINDING 0
#endif

layout(push_constant) uniform Push { uint job; }; // in the stream

layout(set = CULL_SET, binding = CULL_BINDING) readonly buffer Tables { uint tables[]; };
layout(set = CULL_SET, binding = CULL_BINDING + 1) buffer Work { uint work[]; };
layout(set = CULL_SET, binding = CULL_BINDING + 2) buffer Lists { uint lists[]; };
layout(set = CULL_SET, binding = CULL_BINDING + 3, r32f) readonly uniform image2DArray pyramid;

#include "lists.glsl"
#include "pyramid.glsl"

struct Box { vec3 center, extent; };

vec3 tableVec3(uint at) { return uintBitsToFloat(uvec3(tables[at], tables[at + 1], tables[at + 2])); }

// Groups are laid out in rows: see Commands.Dispatch.
uint invocation(uint groupSize) { return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * groupSize + gl_LocalInvocationIndex; }

bool inFrustum(Box box) {
	for (int i = 0; i < 4; i++) {
		vec4 side = frame.frustum[i];
		if (dot(side.xyz, box.center) + dot(abs(side.xyz), box.extent) < side.w) return false;
	}
	return true;
}

const float NEAR = 4; // camera.Near

// Whether all of a box lies behind the pyramid's depths. The projection that those were drawn
// with is in the stream; with none, nothing is hidden.
bool occluded(Box box, uint projection) {
	if (projection == 0) return false;
	mat4 m = mat4(streamVec4(projection), streamVec4(projection + 4), streamVec4(projection + 8), streamVec4(projection + 12));
	vec4 center = m * vec4(box.center, 1);
	mat3 axes = mat3(m[0].xyw * box.extent.x, m[1].xyw * box.extent.y, m[2].xyw * box.extent.z);
	float nearest = center.w - abs(axes[0].z) - abs(axes[1].z) - abs(axes[2].z);
	if (!(nearest > NEAR)) return false;

	vec2 low = vec2(1), high = vec2(-1);
	for (int i = 0; i < 8; i++) {
		vec3 corner = center.xyw + axes * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2 - 1);
		low = min(low, corner.xy / corner.z);
		high = max(high, corner.xy / corner.z);
	}
	if (any(greaterThanEqual(low, vec2(1))) || any(lessThanEqual(high, vec2(-1)))) return false;

	// The margins allow for the rasterizer's rounding, and for 16 bits of depth.
	float depth = NEAR / nearest * 1.001 + 2e-5;
	vec2 last = frame.viewSize - 1;
	ivec2 from = ivec2(clamp((low * 0.5 + 0.5) * frame.viewSize - 0.5, vec2(0), last)) >> cellShift();
	ivec2 to = ivec2(clamp((high * 0.5 + 0.5) * frame.viewSize + 0.5, vec2(0), last)) >> cellShift();
	int level = max(findMSB(max(to.x - from.x, to.y - from.y)) - 1, 0); // at most 5 by 5 texels
	for (int y = from.y >> level; y <= to.y >> level; y++) {
		for (int x = from.x >> level; x <= to.x >> level; x++) {
			if (!(imageLoad(pyramid, pyramidTexel(level, ivec2(x, y))).r > depth)) return false;
		}
	}
	return true;
}
