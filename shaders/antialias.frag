#version 450
#extension GL_GOOGLE_include_directive : require
// Temporal anti-aliasing: blends the jittered view with its history, at the picture's size.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, lit);
INPUT(1, motions);
INPUT(2, history);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;
layout(location = 1) out vec4 kept;

// Blending is done on a compressed scale, so that one bright sample does not flicker.
vec3 compress(vec3 radiance) { return radiance / (1 + brightest(radiance)); }
vec3 expand(vec3 color) { return color / max(1 - brightest(color), 0.02); }

// A Catmull-Rom filter, without its corners. A bilinear one would blur more with each frame.
vec3 historyAt(vec2 at) {
	if (DETAIL == 0) return fetch(history, at).rgb;
	vec2 size = textureSize(history, 0).xy, middle = floor(at * size - 0.5) + 0.5, f = at * size - middle;
	vec2 w0 = f * (f * (1 - 0.5 * f) - 0.5), w3 = f * f * (0.5 * f - 0.5), w12 = 1 - w0 - w3;
	vec2 inner = (middle + f * (0.5 + f * (2 - 1.5 * f)) / w12) / size, low = (middle - 1) / size, high = (middle + 2) / size;
	vec4 arms = vec4(w0.x, w3.x, w0.y, w3.y) * w12.yyxx;
	vec3 sum = fetch(history, inner).rgb * (w12.x * w12.y) + fetch(history, vec2(low.x, inner.y)).rgb * arms.x + fetch(history, vec2(high.x, inner.y)).rgb * arms.y +
		fetch(history, vec2(inner.x, low.y)).rgb * arms.z + fetch(history, vec2(inner.x, high.y)).rgb * arms.w;
	return sum / (w12.x * w12.y + dot(arms, vec4(1)));
}

void main() {
	vec2 at = (uv + frame.jitter) * frame.viewSize;
	ivec2 texel = ivec2(at), last = ivec2(frame.viewSize) - 1;
	const ivec2 around[9] = {ivec2(0), ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(1), ivec2(-1), ivec2(1, -1), ivec2(-1, 1)};
	vec3 low = vec3(1), high = vec3(0), sum = vec3(0);
	float weights = 0, changed = 0; // the traced look says in alpha where light has changed or a model has left
	[[unroll]] for (int i = 0; i < (DETAIL == 2 ? 9 : 5); i++) {
		vec4 radiance = texelFetch(lit, ivec3(clamp(texel + around[i], ivec2(0), last), 0), 0);
		vec3 color = compress(bounded(radiance.rgb));
		if (TRACED) changed = max(changed, radiance.a);
		vec2 gap = texel + around[i] + 0.5 - at;
		float weight = max(1 - 0.9 * dot(gap, gap), 0.01);
		weight *= weight * weight;
		low = min(low, color), high = max(high, color), sum += color * weight, weights += weight;
	}
	vec3 color = sum / weights;
	vec2 motion = texelFetch(motions, ivec3(clamp(texel, ivec2(0), last), 0), 0).xy, was = uv + motion;
	if (frame.stillFrames > 0) {
		// Later frames count for more, since their light has been gathered for longer.
		color = mix(fetchHere(history).rgb, color, 2 / (min(frame.stillFrames, 62) + 2) * mix(0.5, 1, min(weights, 1)));
	} else if (frame.historyFrames > 0 && was == clamp(was, 0, 1)) {
		float speed = min(length(motion * frame.viewSize) / 4, 1);
		vec3 slack = (high - low) * (0.25 * (1 - speed));
		float share = max(mix(TRACED ? 0.06 : 0.08, 0.2, speed), 1 / (frame.historyFrames + 1)) * mix(0.6, 1.2, min(weights, 1));
		color = mix(clamp(historyAt(was), max(low - slack, 0), high + slack), color, max(share, changed));
	}
	pixel = vec4(expand(color), 1);
	kept = vec4(color, 1);
}
