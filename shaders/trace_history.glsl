// Finds a surface's light of the last frame.

// The most frames that a mean holds, of some that it holds in play. Light that has changed by some share is mostly forgotten.
float longestHistory(float usual, float change) {
	return frame.stillFrames > 0 ? min(usual + frame.stillFrames, 1024) : min(usual, max(0.35 / (change + 1e-4) - 0.5, 0));
}

// A pixel's plane as the last frame saw it. Nothing says how far a model or a door has come, so the test is loose.
Plane planeBefore(Plane plane, ivec2 pixel) {
	if (plane.shape.w > 0) {
		vec3 point = frame.eye.xyz + rayThrough((pixel + 0.5) / frame.viewSize, false) * plane.shape.w;
		plane.shape.w = max((frame.previousViewProjection * vec4(point, 1)).w, 1);
	}
	plane.strictness = 1 / (2 / plane.strictness + 4 / abs(plane.shape.w));
	return plane;
}

// The four pixels around where it was are blended. If none lies on its surface, as on an edge that jitters, nine more are tried.
bool searches(int tap, float found, vec2 was) {
	return frame.historyFrames > 0 && was == clamp(was, vec2(-1), frame.viewSize) && tap < (found < 2e-5 ? 13 : 4);
}

ivec2 historyTap(int tap, vec2 was) {
	return tap < 4 ? ivec2(floor(was)) + ivec2(tap & 1, tap >> 1) : ivec2(round(was)) + ivec2((tap - 4) % 3, (tap - 4) / 3) - 1;
}

float historyWeight(vec2 away) {
	vec2 tent = max(1 - abs(away), 0);
	return tent.x * tent.y + 1e-4;
}

// Rounds at random to 16 bits. Any fixed rounding would bias a long mean, or stall it.
// What is NaN or too large becomes 0, or it would never leave the mean. Bits are compared, as a compiler may assume no NaNs.
vec4 dithered(vec4 value, uvec4 hash) {
	const uint LARGEST_HALF = 0x477fe000;
	uvec4 bits = floatBitsToUint(value);
	return uintBitsToFloat(mix(uvec4(0), bits + (hash & 0x1fff) & ~0x1fffu, lessThan(bits & 0x7fffffff, uvec4(LARGEST_HALF))));
}

// Keeps a past share near the present one, which comes from a few samples that are each 0 or 1. Where they agree, so must the past.
float nearShare(float past, float present, float slack) {
	slack *= sqrt(max(present * (1 - present), 0));
	return frame.stillFrames > 0 ? past : clamp(past, present - slack, present + slack);
}
