#version 450
#extension GL_GOOGLE_include_directive : require
// The gpu path: one invocation decides whether a face shows, appends its indices to
// its batch's draw, and lists the lights that reach it.
#include "frame.glsl"

layout(local_size_x = 64) in;

struct Face {
	vec4 plane;
	vec3 center; uint firstIndex;
	vec3 extent; uint indexCount;
	uint material, firstPlace, placeCount;
	uint number; // twice the face's, plus 1 if it has a lightmap
};
struct Draw { uint count, instances, first, vertexOffset, firstInstance; };

layout(set = 1, binding = 0) readonly buffer Faces { Face faces[]; };
layout(set = 1, binding = 1) readonly buffer Places { uvec2 places[]; }; // cluster, area
layout(set = 1, binding = 2) readonly buffer Batches { uint drawOf[]; }; // by entry and lightmap
layout(set = 1, binding = 3) readonly buffer Source { uint source[]; };
layout(set = 1, binding = 4) writeonly buffer Indices { uint indices[]; };
layout(set = 1, binding = 5) buffer Draws { Draw draws[]; };
// Word 0 is the empty list, word 1 the next free word, then each face's list, then the lists.
layout(set = 1, binding = 6) buffer Lists { uint lists[]; };

const float BACK_SLACK = 0.01, LIGHT_SLACK = 8;

const uint EVERYTHING = ~0u;

// A set is its size, then its bits.
bool inSet(uint set, uint member) {
	if (stream[set] == EVERYTHING || member == EVERYTHING) return true;
	return member < stream[set] && (stream[set + 1 + member / 32] >> member % 32 & 1) != 0;
}

bool shows(Face face) {
	if (dot(face.plane.xyz, frame.cullEye.xyz) - face.plane.w < -BACK_SLACK) return false;
	for (int i = 0; i < 4; i++) {
		vec4 side = frame.frustum[i];
		if (dot(side.xyz, face.center) + dot(abs(side.xyz), face.extent) < side.w) return false;
	}
	for (uint i = 0; i < face.placeCount; i++) {
		uvec2 place = places[face.firstPlace + i];
		if (inSet(frame.clusters, place.x) && inSet(frame.areas, place.y)) return true;
	}
	return face.placeCount == 0;
}

bool reaches(uint light, Face face) {
	vec4 sphere = lightSphere(frame.lights, light);
	float height = dot(face.plane.xyz, sphere.xyz) - face.plane.w;
	vec3 gap = max(abs(sphere.xyz - face.center) - face.extent, 0);
	return height > -LIGHT_SLACK && height < sphere.w && dot(gap, gap) < sphere.w * sphere.w;
}

uint listLights(Face face) {
	uint count = 0;
	for (uint light = 0; light < frame.lightCount; light++) count += reaches(light, face) ? 1 : 0;
	if (count == 0) return 0;
	uint list = atomicAdd(lists[1], count + 1);
	if (list + count >= lists.length()) return 0;
	lists[list] = count;
	for (uint light = 0, at = list; light < frame.lightCount; light++) {
		if (reaches(light, face)) lists[++at] = light;
	}
	return list;
}

void main() {
	uint index = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64 + gl_LocalInvocationIndex;
	if (index >= faces.length()) return;
	Face face = faces[index];
	if (!shows(face)) return;

	uint lightmapped = face.number & 1;
	uint draw = drawOf[materialEntry(face.material, frame.textureFrame) * 2 + lightmapped];
	uint to = draws[draw].first + atomicAdd(draws[draw].count, face.indexCount);
	for (uint i = 0; i < face.indexCount; i++) indices[to + i] = source[face.firstIndex + i];
	if (frame.lightCount > 0 && lightmapped != 0) lists[2 + face.number / 2] = listLights(face);
}
