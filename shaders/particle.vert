#version 450
#extension GL_GOOGLE_include_directive : require
// variants: deferred
#include "frame.glsl"
#include "variant.glsl"
#include "particle.glsl"

void main() {
	uint at = frame.particles + min(particleNumber(), frame.particleCount - 1) * 5;
	passCorner(streamVec4(at), stream[at + 4], particleNumber() < frame.particleCount);
}
