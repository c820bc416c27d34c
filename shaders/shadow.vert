#version 450
#extension GL_GOOGLE_include_directive : require
// variants: model runs
// Depth from a light, for one tile of the shadow atlas.
#include "frame.glsl"
#include "variant.glsl"

layout(push_constant) uniform Tile { uint projection; } tile; // in the stream

#ifdef MODEL
#include "pose.glsl"
#else
layout(location = 0) in vec3 position;
#endif

#ifdef RUNS
// Whole runs of the world's faces are drawn. After the projection come the sphere that the light reaches, and its place.
layout(location = 4) in uvec3 numbers;

struct Face { float plane[4], center[3], extent[3]; };
layout(set = OBJECT_SET, binding = 0) readonly buffer Faces { Face faces[]; };

// As cull.Casters decides.
bool casts(Face face) {
	vec4 sphere = streamVec4(tile.projection + 16);
	vec3 normal = vec3(face.plane[0], face.plane[1], face.plane[2]);
	vec3 gap = max(abs(sphere.xyz - vec3(face.center[0], face.center[1], face.center[2])) - vec3(face.extent[0], face.extent[1], face.extent[2]), 0);
	float height = dot(normal, streamVec3(tile.projection + 20)) - face.plane[3];
	return dot(gap, gap) < sphere.w * sphere.w && (height > 2 || height < -9 && height > -48 || normal == vec3(0));
}
#endif

void main() {
#ifdef MODEL
	vec3 normal;
	vec3 position = vec4(posed(numbers.xy, extentAndBack.w, normal), 1) * mat3x4(rowX, rowY, rowZ);
#endif
	uint at = tile.projection;
	gl_Position = mat4(streamVec4(at), streamVec4(at + 4), streamVec4(at + 8), streamVec4(at + 12)) * vec4(position, 1);
#ifdef RUNS
	if (!casts(faces[numbers.z])) gl_Position = vec4(2, 2, 2, 1); // out of view
#endif
}
