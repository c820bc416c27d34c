#version 450
#extension GL_GOOGLE_include_directive : require
// variants: first multisampled
// One level of the depth pyramid: the first from the depth buffer, and others from the level before.
#include "frame.glsl"
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push { int level; };
layout(set = 1, binding = 3, r32f) uniform image2DArray pyramid;

#if defined(MULTISAMPLED)
layout(set = 2, binding = 0) uniform sampler2DMSArray depths;

float finer(ivec2 at) {
	float farthest = 1;
	for (int i = 0; i < textureSamples(depths); i++) farthest = min(farthest, texelFetch(depths, ivec3(at, 0), i).r);
	return farthest;
}
#elif defined(FIRST)
layout(set = 2, binding = 0) uniform sampler2DArray depths;

float finer(ivec2 at) { return texelFetch(depths, ivec3(at, 0), 0).r; }
#else
float finer(ivec2 at) { return imageLoad(pyramid, pyramidTexel(level - 1, at)).r; }
#endif

void main() {
	ivec2 size = levelSize(level);
	int columns = (size.x + 7) / 8, group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
	ivec2 at = ivec2(group % columns, group / columns) * 8 + ivec2(gl_LocalInvocationID.xy);
	if (any(greaterThanEqual(at, size))) return;

	int shift = level == 0 ? cellShift() : 1;
	ivec2 from = at << shift, to = min(at + 1 << shift, level == 0 ? ivec2(frame.viewSize) : levelSize(level - 1));
	float farthest = 1;
	for (int y = from.y; y < to.y; y++) {
		for (int x = from.x; x < to.x; x++) farthest = min(farthest, finer(ivec2(x, y)));
	}
	imageStore(pyramid, pyramidTexel(level, at), vec4(farthest));
}
