#version 450
#extension GL_GOOGLE_include_directive : require
// A square that faces the eye for each puff, or a strip for a spark: see renderer/vk/puffs.go.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "clustered.glsl"

layout(push_constant) uniform Table { uint first; } table; // in the stream

layout(location = 0) out vec2 place; // from -1 to 1
layout(location = 1) out vec3 color; // as it is lit
layout(location = 2) flat out vec4 state; // opacity, heat, age; radius, or 0 for a spark
layout(location = 3) flat out vec4 noise; // where its shape lies in the billows, and the cosine and sine of its turn

const uint PUFF_WORDS = 14;

vec3 dynamicLight(vec3 offset) {
	vec3 seen = project(offset), sum = vec3(0);
	uvec2 listed = lightsAt(seen.xy, seen.z);
	for (uint i = listed.x; i < listed.y; i++) sum += lightOn(i, offset, -frame.forward.xyz).color;
	return sum;
}

void main() {
	uint at = table.first + gl_VertexIndex / 6 * PUFF_WORDS, corner = gl_VertexIndex % 6;
	vec4 sphere = streamVec4(at), streak = streamVec4(at + 4), light = streamVec4(at + 8);
	vec4 paint = unpackUnorm4x8(stream[at + 12]), luck = unpackUnorm4x8(stream[at + 13]);
	float along = dot(sphere.xyz, frame.forward.xyz), radius = sphere.w;
	place = vec2(0x32 >> corner & 1, 0x2c >> corner & 1) * 2 - 1;
	// What is close enough to fill the view thins out, fire last.
	state = vec4(paint.a * smoothstep(4 + 0.6 * radius, mix(70, 16, min(2 * streak.w, 1)) + 2 * radius, along), streak.w, light.w, radius);
	float turn = 2 * PI * luck.z + (luck.w - 0.5) * light.w * 1.5;
	noise = vec4(luck.xy, cos(turn), sin(turn));

	vec3 offset;
	if (streak.xyz == vec3(0)) {
		offset = sphere.xyz + (frame.right.xyz * place.x + frame.up.xyz * place.y) * radius;
		color = paint.rgb * exposed(light.rgb + 0.5 * dynamicLight(mix(sphere.xyz, offset, 0.6)));
		offset *= 1 - 0.4 * radius / along; // a ball bulges toward the eye
	} else {
		// A near spark stays thin. A far one stays a pixel wide, and dims instead.
		float halfView = along * frame.tangents.x, width = max(min(radius, 0.008 * halfView), halfView * frame.pixelSize.x);
		vec3 side = normalize(cross(sphere.xyz, streak.xyz) + 1e-6), tail = normalize(cross(side, sphere.xyz));
		offset = sphere.xyz + streak.xyz * (0.5 + 0.5 * place.x) + (tail * place.x + side * place.y) * width;
		color = paint.rgb * (streak.w > 0 ? vec3(1) : exposed(light.rgb));
		state.xw = vec2(state.x * min(radius / width, 1), 0);
	}
	gl_Position = frame.viewProjection * vec4(frame.eye.xyz + offset, 1);
	gl_Position.xy -= 2 * frame.jitter * gl_Position.w;
}
