#version 450
#extension GL_GOOGLE_include_directive : require
// The gpu path: one group sums a face's light styles into the atlas, with the same
// integer arithmetic as renderer/vk/lightmaps.go.
#include "frame.glsl"

layout(local_size_x = 32) in;

struct Face { uint x, y, width, height, page, styles, firstLuxel; };

layout(set = 1, binding = 0) readonly buffer Faces { uint curve[256]; Face faces[]; };
layout(set = 1, binding = 1) readonly buffer Luxels { uint luxels[]; }; // a face's layers in turn
layout(set = 1, binding = 3, rgba8) writeonly uniform image2DArray atlas;

const uint NO_STYLE = 255, CHANGED = 1u << 31, FULL = 255 * 256;

void main() {
	uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
	if (index >= faces.length()) return;
	Face face = faces[index];

	uvec4 levels = uvec4(0);
	uint layers = 0;
	for (; layers < 4 && (face.styles >> 8 * layers & 0xff) != NO_STYLE; layers++) {
		levels[layers] = stream[frame.styles + (face.styles >> 8 * layers & 0xff)];
	}
	if (((levels.x | levels.y | levels.z | levels.w) & CHANGED) == 0) return;
	levels &= ~CHANGED;

	uint area = face.width * face.height;
	for (uint i = gl_LocalInvocationIndex; i < area; i += 32) {
		uvec3 sum = uvec3(0);
		for (uint layer = 0; layer < layers; layer++) {
			sum += (uvec3(luxels[face.firstLuxel + layer * area + i]) >> uvec3(0, 8, 16) & 0xff) * levels[layer];
		}
		sum = sum * 255 / max(max(sum.r, sum.g), max(sum.b, FULL));
		ivec3 at = ivec3(face.x + i % face.width, face.y + i / face.width, face.page);
		imageStore(atlas, at, vec4(curve[sum.r], curve[sum.g], curve[sum.b], 255) / 255);
	}
}
