#version 450
#extension GL_GOOGLE_include_directive : require
// variants: wide widest
// Smooths direct light along surfaces, but not across a difference that is greater than its error.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "filter.glsl"

INPUT(0, shapes);
INPUT(1, errors);
INPUT(2, directs);
INPUT(3, arrivals);

layout(location = 0) out vec4 direct;
layout(location = 1) out vec4 arrival; // and whether the picture's history is out of date

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	Plane plane = planeOf(fetchHere(shapes), pixel);
	vec4 own = fetchHere(directs), error = fetchHere(errors);
	vec2 strictness = STEP / (2.5 * error.xy + 0.002), weights = vec2(1);
	direct = own, arrival = fetchHere(arrivals);
	if (plane.shape.xyz == vec3(0)) return;
	float arrivalWeights = 1;
	[[unroll]] for (int y = -1; y <= 1; y++) {
		[[unroll]] for (int x = -1; x <= 1; x++) {
			if (x == 0 && y == 0) continue;
			ivec2 at = inView(pixel + STEP * ivec2(x, y));
			vec4 light = fetchAt(directs, at);
			vec2 gap = vec2(luminance(light.rgb - own.rgb), light.a - own.a) * strictness;
			float surface = tapWeight(x, y) * alike(plane, fetchAt(shapes, at), at - pixel);
			vec2 weight = surface / (1 + gap * gap * (1 + gap * gap));
			direct += light * weight.xxxy, weights += weight;
			if (MATERIALS) arrival += fetchAt(arrivals, at) * surface, arrivalWeights += surface;
		}
	}
	direct /= weights.xxxy, arrival = vec4(arrival.xyz / arrivalWeights, error.z);
}
