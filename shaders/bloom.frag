#version 450
#extension GL_GOOGLE_include_directive : require
// variants: first up
// One step down or up a pyramid of ever smaller pictures of what glows.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, source);
INPUT(1, sameSize); // on the way up

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

vec3 tap(vec2 at) {
	vec3 color = fetch(source, at).rgb;
#ifdef FIRST
	// Only what is near white or past it blooms, and one spark only so much.
	color = bounded(color);
	float peak = brightest(color);
	color *= smoothstep(0.5, 3, peak) / max(peak / 8, 1);
#endif
	return color;
}

void main() {
	vec2 reach = 1.0 / textureSize(source, 0).xy;
#ifdef UP
	reach *= 0.75;
#endif
	vec3 color = (tap(uv + reach) + tap(uv - reach) + tap(uv + reach * vec2(1, -1)) + tap(uv + reach * vec2(-1, 1))) / 4;
#ifdef UP
	color = color * 0.9 + fetchHere(sameSize).rgb;
#endif
	pixel = vec4(color, 1);
}
