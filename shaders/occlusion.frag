#version 450
#extension GL_GOOGLE_include_directive : require
// Ambient occlusion at half size: how much of the half sphere over a point nearby surfaces hide.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, depths);
INPUT(1, normals);
INPUT(2, motions);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 pixel; // what is left open; distance

const float RADIUS = 40;
const int SAMPLES = DETAIL == 0 ? 4 : DETAIL == 1 ? 6 : 12;

// A point is moved to the middle of its pixel, where the depth is true.
vec3 offsetAt(vec2 at) {
	at = (floor(at * frame.viewSize) + 0.5) / frame.viewSize;
	return rayThrough(at, false) * distanceOf(fetch(depths, at).r, false);
}

void main() {
	ivec3 texel = ivec3(min(ivec2(gl_FragCoord.xy) * 2, ivec2(frame.viewSize) - 1), 0);
	vec2 here = (texel.xy + 0.5) / frame.viewSize;
	vec3 offset = offsetAt(here), normal = unpackNormal(texelFetch(normals, texel, 0).zw);
	float along = dot(offset, frame.forward.xyz), kind = kindOf(texelFetch(motions, texel, 0));
	vec2 reach = min(RADIUS / along, 0.3 * frame.tangents.y) * 0.5 / frame.tangents.xy;
	// The pattern repeats every three pixels, so that the blur cancels it.
	vec2 inPattern = floor(mod(gl_FragCoord.xy, 3)); // at a whole multiple, a GPU's mod may give 3
	float phase = (inPattern.x + 3 * inPattern.y + fract(frame.noiseShift.x)) / 9;
	float hidden = 0;
	[[unroll]] for (int i = 0; i < SAMPLES; i++) {
		float share = (i + fract(phase * 4) + 0.3) / SAMPLES, angle = 2 * PI * phase + 2.39996 * i;
		vec3 to = offsetAt(here + vec2(cos(angle), sin(angle)) * share * reach) - offset;
		float squared = dot(to, to);
		hidden += max((dot(to, normal) - 0.002 * along) * inversesqrt(squared + 1) - 0.1, 0) * max(1 - squared / (2 * RADIUS * RADIUS), 0);
	}
	pixel = vec2(kind == LEVEL || kind == MODEL ? max(1 - 2.4 * hidden / SAMPLES, 0) : 1, along);
}
