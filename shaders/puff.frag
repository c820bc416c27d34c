#version 450
#extension GL_GOOGLE_include_directive : require
// Smoke, fire and sparks.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "soft.glsl"

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray billows; // see renderer/internal/texel/billows.go

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 color;
layout(location = 2) flat in vec4 state;
layout(location = 3) flat in vec4 noise;

// From dull red, through orange and yellow, to white at 1.
vec3 flame(float t) {
	float squared = t * t;
	return vec3(6, 2.7 * t * sqrt(t), 0.7 * squared * squared) * (squared * t);
}

void main() {
	float opacity = state.x, heat = state.y, age = state.z, radius = state.w, body = max(1 - dot(place, place), 0);
	// The billows crowd toward the rim, as on a ball, and roll outward with age.
	mat2 turn = mat2(noise.z, noise.w, -noise.w, noise.z);
	vec2 st = turn * place * (0.36 - 0.1 * body) * (1 - 0.4 * sqrt(age)) + noise.xy;
	float cloud = texture(billows, vec3(st * 1.3 + noise.zw * (0.3 * age), 0)).a;
	vec3 billow = texture(billows, vec3(st + 0.05 * cloud, 0)).rgb;

	if (radius == 0) {
		// It is round at the head, and tapers to the tail.
		float core = max(0.9 * (1 - place.x) * sqrt(clamp(3 + 3 * place.x, 0, 1)) - 1.5 * place.y * place.y, 0);
		float cover = min(core, 1) * opacity * unhidden(2);
		pixel = vec4(linear(color) * cover * (heat > 0 ? 3 * core * heat : 1), cover * (heat > 0 ? 0.5 * heat : 1));
		return;
	}
	float depth = body * (0.25 + billow.z + 0.6 * cloud) - 0.1 - 0.2 * age;
	float alpha = smoothstep(0, mix(0.7, 0.3, min(2 * heat, 1)), depth) * opacity * unhidden(0.6 * radius);

	vec2 tilt = 0.6 * place + (billow.xy - 0.5) * vec2(1.6) * turn;
	float upward = frame.right.z * tilt.x + frame.up.z * tilt.y - frame.forward.z * 0.5;
	vec3 smoke = linear(color * (0.6 + 0.36 * upward + 0.5 * billow.z));
	// Soot forms on the outside of each billow first, and the fire shows between them.
	float sooty = (1 - heat) * smoothstep(0.25, 0.8, billow.z), t = sqrt(heat) * (0.08 + 0.5 * depth + 0.9 * cloud * billow.z + 0.2 * body) - 0.85 * sooty;
	pixel = vec4((smoke * (1 - sqrt(heat)) + flame(clamp(t, 0, 0.3 + heat))) * alpha, alpha);
}
