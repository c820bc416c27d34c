#version 450
#extension GL_GOOGLE_include_directive : require
// variants: deferred
#include "frame.glsl"
#include "variant.glsl"

#ifndef DEFERRED
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
layout(location = 1) out vec2 offset; // 1 at the dot's edge
layout(location = 2) flat out vec4 color;

// An instance is many particles: tiny instances waste a GPU's lanes and a CPU's time.
const uint PER_INSTANCE = 32;

void main() {
	uint particle = gl_InstanceIndex * PER_INSTANCE + gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
	uint at = frame.particles + min(particle, frame.particleCount - 1) * 5;
	vec4 sphere = streamVec4(at);
	// The smallest triangle around the unit circle; past the last particle, no triangle.
	offset = corner == 0 || particle >= frame.particleCount ? vec2(0, 2) : vec2(corner == 1 ? -1.7321 : 1.7321, -1);
	color = unpackUnorm4x8(stream[at + 4]);
	gl_Position = frame.viewProjection * vec4(sphere.xyz + (frame.right.xyz * offset.x + frame.up.xyz * offset.y) * sphere.w, 1);
#ifdef DEFERRED
	gl_Position.xy -= 2 * frame.jitter * gl_Position.w;
#else
	tint = frame.tint;
#endif
}
