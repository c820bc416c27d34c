#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray picture;

layout(location = 1) in vec2 uv;
layout(location = 2) flat in vec4 color;

void main() {
	vec4 texel = TEXTURED ? texture(picture, vec3(uv, 0)) * color : color;
	emit(texel.rgb, texel.a);
}
