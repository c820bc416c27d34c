#version 450
#extension GL_GOOGLE_include_directive : require
// A spray's particles, moved as in internal/engine/swarm and sized as in renderer/vk/particles.go.
#include "frame.glsl"
#include "variant.glsl"
#include "particle.glsl"

// In the stream: its origin and size, how many flights have passed, the width of a pixel one unit away, and its count of drops.
layout(push_constant) uniform Push { uint spray; };

struct Drop { float x, y, rise, start; uint color; };
layout(set = OBJECT_SET, binding = 0) readonly buffer Drops { Drop drops[]; };

const float NEAR = 4, RADIUS = 0.55, GROWTH = 0.003;

void main() {
	vec4 source = streamVec4(spray);
	float flights = uintBitsToFloat(stream[spray + 4]), pixel = uintBitsToFloat(stream[spray + 5]);
	uint count = stream[spray + 6];
	Drop drop = drops[min(particleNumber(), count - 1)];

	float age = fract(flights + drop.start);
	vec3 center = source.xyz + vec3(drop.x, drop.y, 4 * drop.rise * (1 - age)) * age;
	float along = dot(center - frame.eye.xyz, frame.forward.xyz);
	float radius = max(RADIUS * source.w * (1 + GROWTH * along), 0.6 * pixel * along);
	passCorner(vec4(center, radius), drop.color, particleNumber() < count && along >= NEAR);
}
