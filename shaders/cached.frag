#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray surfaces;

layout(location = 1) in vec2 uv;

void main() {
	emit(texture(surfaces, vec3(uv, 0)).rgb, 1);
}
