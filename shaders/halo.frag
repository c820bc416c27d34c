#version 450
#extension GL_GOOGLE_include_directive : require
// The radiance that haze scatters toward the eye around one light.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, behind);

layout(location = 0) flat in vec4 values[3]; // halo in renderer/vk/pass_halos.go
layout(location = 9) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
	vec3 center = values[0].xyz, color = values[1].xyz, beam = values[2].xyz;
	float reach = values[0].w, core = values[1].w, spill = values[2].w;
	vec3 ray = rayThrough(uv + frame.jitter, false), toward = normalize(ray);
	float nearest = dot(center, toward), squared = max(dot(center, center) - nearest * nearest, 0);
	float chord = sqrt(max(reach * reach - squared, 0)), width = sqrt(squared + core * core);
	// Steps of equal angle, as the light sees them, follow its inverse square.
	vec2 ends = (clamp(nearest + vec2(-chord, chord), 0, fetch(behind, uv).a * length(ray)) - nearest) / width;
	ends /= 1 + abs(ends);
	const int STEPS = 4;
	float sum = 0;
	[[unroll]] for (int i = 0; i < STEPS; i++) {
		float angle = mix(ends.x, ends.y, (i + 0.5) / STEPS);
		vec3 fromLight = toward * (nearest + width * angle / (1 - abs(angle))) - center;
		float range = length(fromLight) + 0.01, edge = max(1 - range / reach, 0), facing = max(dot(fromLight, beam) / range, 0);
		sum += edge * edge * mix(facing * facing, 1, spill);
	}
	pixel = vec4(color * (sum * (ends.y - ends.x) * reach / (STEPS * width * BLOOM_SHARE)), 0);
}
