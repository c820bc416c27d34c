#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "soft.glsl"

layout(location = 1) in vec2 offset;
layout(location = 2) flat in vec4 color;

void main() {
	// Sparks are bright and strongly coloured; blood, dust and bubbles are not both.
	float peak = brightest(color.rgb), glow = smoothstep(0.55, 0.9, peak) * smoothstep(0.15, 0.45, peak - min(color.r, min(color.g, color.b)));
	float inside = clamp((1 - dot(offset, offset)) * 2, 0, 1);
	blend(color.rgb, color.a * inside * unhidden(1.5), LIGHT_ONLY ? 0 : glow * inside);
}
