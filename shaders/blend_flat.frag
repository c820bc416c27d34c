#version 450
#extension GL_GOOGLE_include_directive : require
// Sprites and beams, which glow, and lines.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "soft.glsl"

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray picture;

layout(location = 1) in vec2 uv;
layout(location = 2) flat in vec4 color;

layout(constant_id = 18) const bool LINES = false;

void main() {
	vec4 texel = TEXTURED ? texture(picture, vec3(uv, 0)) * color : color;
	float glow = TEXTURED ? 0.5 * smoothstep(0.4, 1, brightest(texel.rgb)) : 2 * (1 - abs(2 * uv.x - 1));
	blend(texel.rgb, texel.a * (LINES ? 1 : unhidden(TEXTURED ? 12 : 1)), LIGHT_ONLY || LINES ? 0 : glow);
}
