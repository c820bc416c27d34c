#version 450
#extension GL_GOOGLE_include_directive : require
// The distance of each pixel's nearest translucent face, which is drawn last.
#include "frame.glsl"
#include "variant.glsl"
#include "moving.glsl"

layout(location = 0) out vec4 pixel;

void main() {
	if (ADDITIVE) discard;
	pixel = vec4(dot(offset, frame.forward.xyz), 0, 0, 1);
}
