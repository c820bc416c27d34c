#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"
#include "sky.glsl"

layout(location = 1) in vec3 direction;

void main() {
	emit(skyToward(direction), 1);
}
