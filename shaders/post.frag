#version 450
#extension GL_GOOGLE_include_directive : require
// Scales the view to the picture, and ripples it under water.
#include "frame.glsl"
#include "variant.glsl"
#include "ripple.glsl"

layout(set = INPUT_SET, binding = 0) uniform sampler2DArray view;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
	pixel = texture(view, vec3(WARPED ? ripple(uv) : uv, 0));
}
