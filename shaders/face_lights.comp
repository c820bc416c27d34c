#version 450
#extension GL_GOOGLE_include_directive : require
// One invocation lists the dynamic lights that reach a face. The job is the number of faces, and where the lists start.
#include "frame.glsl"
#include "culling.glsl"
#include "faces.glsl"

layout(local_size_x = 64) in;

const float LIGHT_SLACK = 8;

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
	uint list = stream[job + 1] + atomicAdd(lists[LISTS_USED], count + 1), listed = 0;
	if (list + count >= lists.length()) return 0;
	for (uint light = 0; light < frame.lightCount && listed < count; light++) {
		if (reaches(light, face)) lists[list + ++listed] = light;
	}
	lists[list] = listed;
	return list;
}

void main() {
	uint index = invocation(gl_WorkGroupSize.x);
	if (index >= stream[job]) return;
	Face face = faces[index];
	// A meshlet shades the vertices of faces that do not show, so those need a list too.
	lists[FACE_LISTS + face.number] = shows(face) ? listLights(face) : 0;
}
