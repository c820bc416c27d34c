#version 450
#extension GL_GOOGLE_include_directive : require
// variants: model
// Depth from a light, for one tile of the shadow atlas.
#include "frame.glsl"
#include "variant.glsl"

layout(push_constant) uniform Tile { uint projection; } tile; // in the stream

#ifdef MODEL
#include "pose.glsl"
#else
layout(location = 0) in vec3 position;
#endif

void main() {
#ifdef MODEL
	vec3 normal;
	vec3 position = vec4(posed(numbers.xy, extentAndBack.w, normal), 1) * mat3x4(rowX, rowY, rowZ);
#endif
	uint at = tile.projection;
	gl_Position = mat4(streamVec4(at), streamVec4(at + 4), streamVec4(at + 8), streamVec4(at + 12)) * vec4(position, 1);
}
