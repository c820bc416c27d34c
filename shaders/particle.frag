#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"

layout(location = 1) in vec2 offset;
layout(location = 2) flat in vec4 color;

void main() {
	emit(color.rgb, color.a * clamp((1 - dot(offset, offset)) * 4, 0, 1));
}
