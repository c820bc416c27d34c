#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"
#include "lights.glsl"

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray skin;

layout(location = 1) in vec4 surface;
layout(location = 2) flat in vec3 ambient;

void main() {
	vec4 texel = TEXTURED ? texture(skin, vec3(surface.xy, 0)) : vec4(1);
	if (MASKED && texel.a < 0.5) discard;
	vec3 light = ambient;
#ifdef LIT
	light = addLights(light);
#endif
	emit(illuminate(texel.rgb, min(light * surface.z, 1)), texel.a * surface.w);
}
