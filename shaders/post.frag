#version 450
#extension GL_GOOGLE_include_directive : require
// Scales the view to the picture, and ripples it under water.
#include "frame.glsl"
#include "variant.glsl"

layout(set = INPUT_SET, binding = 0) uniform sampler2DArray view;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
	vec2 st = uv;
	// The ripple fades toward the edges, so it never reaches outside the view.
	if (WARPED) st += sin(uv.yx * vec2(11, 16) + frame.waveTime * 2) * min(min(uv, 1 - uv) * 0.1, 0.006);
	pixel = texture(view, vec3(st, 0));
}
