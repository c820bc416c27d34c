#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "gbuffer.glsl"
#include "sky.glsl"

layout(location = 1) in vec3 direction;
layout(location = 2) in vec3 previous;

void main() {
	vec3 color = skyToward(direction);
	writeSurface(vec4(color, LIGHT_ONLY ? 0 : 0.12 * smoothstep(0.5, 1, luminance(color))), vec3(0, 0, 1), vec3(0, 0, 1), vec4(0), 1, UNLIT, previous);
}
