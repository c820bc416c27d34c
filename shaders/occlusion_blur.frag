#version 450
#extension GL_GOOGLE_include_directive : require
// Averages ambient occlusion among neighbours at about the same distance.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, occlusion);

layout(location = 0) in vec2 uv;
layout(location = 0) out float pixel;

void main() {
	float along = fetchHere(occlusion).g, sum = 0, weights = 0;
	ivec2 last = textureSize(occlusion, 0).xy - 1;
	[[unroll]] for (int i = 0; i < 9; i++) {
		vec2 other = texelFetch(occlusion, ivec3(clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0), 0).rg;
		float weight = max(1 - abs(other.g - along) / (0.06 * along), 0.001);
		sum += other.r * weight;
		weights += weight;
	}
	pixel = sum / weights;
}
