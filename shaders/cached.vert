#version 450
#extension GL_GOOGLE_include_directive : require
// A face whose lit surface is in the cache.
#include "frame.glsl"
#include "variant.glsl"
#include "position.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertexUV;
layout(location = 2) in vec4 model; // its number, a byte at a time

layout(location = TINT_LOCATION) flat out vec4 tint;
layout(location = 1) out vec2 uv;

void main() {
	uint number = packUnorm4x8(model);
	vec3 placed = position;
	if (number != 0) placed = placedBy(frame.placements + number * 14, position);
	gl_Position = clipPosition(placed);
	uv = vertexUV;
	tint = frame.tint;
}
