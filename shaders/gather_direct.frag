#version 450
#extension GL_GOOGLE_include_directive : require
// Averages direct light over time. The world's shadows stand still and are kept for long; those of things are not.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "trace_history.glsl"

INPUT(0, directs);
INPUT(1, arrivals);
INPUT(2, shapes);
INPUT(3, motions);
INPUT(4, pastDirects);
INPUT(5, pastArrivals);
INPUT(6, pastShapes);

layout(location = 0) out vec4 direct;  // over the guide; the share of it that things take
layout(location = 1) out vec4 arrival; // and the number of frames
layout(location = 2) out vec4 error;   // to expect in the luminance, and in that share; whether the picture's history is out of date

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	Plane plane = planeOf(fetchHere(shapes), pixel);
	direct = arrival = error = vec4(0);
	if (plane.shape.xyz == vec3(0)) return;

	vec4 mean = vec4(0);
	vec2 near = vec2(0); // what things take close by, and of how much
	float weights = 1e-6, squares = 0;
	bool byModel = false;
	[[unroll]] for (int y = -2; y <= 2; y++) {
		[[unroll]] for (int x = -2; x <= 2; x++) {
			if (abs(x) + abs(y) > 2) continue;
			ivec2 at = inView(pixel + ivec2(x, y));
			vec4 light = fetchAt(directs, at), shape = fetchAt(shapes, at);
			byModel = byModel || shape.w < 0;
			float weight = alike(plane, shape, vec2(x, y)), bright = luminance(light.rgb);
			mean += light * weight, squares += bright * bright * weight, weights += weight;
			near += vec2(light.a, bright) * (weight * exp2(-0.9 * (x * x + y * y)));
		}
	}
	mean /= weights;
	float bright = luminance(mean.rgb), shade = min(mean.a / (bright + 1e-4), 1), sharpShade = min(near.x / (near.y + 1e-4), 1);

	vec2 was = pixel + fetchHere(motions).xy * frame.viewSize;
	Plane before = planeBefore(plane, pixel);
	vec4 past = vec4(0), pastArrival = vec4(0), now = fetchHere(arrivals);
	float found = 1e-9;
	for (int i = 0; searches(i, found, was); i++) {
		ivec2 at = inView(historyTap(i, was));
		float weight = historyWeight(at - was) * smoothstep(0, 0.5, alike(before, fetchAt(pastShapes, at), at - was));
		past += fetchAt(pastDirects, at) * weight, pastArrival += fetchAt(pastArrivals, at) * weight, found += weight;
	}
	past /= found, pastArrival /= found;
	float frames = found < 2e-5 ? 0 : min(pastArrival.a, longestHistory(plane.shape.w < 0 ? 7 : 31, now.a));

	// A young mean leans on its neighbours.
	vec3 light = mix(mean.rgb, fetchHere(directs).rgb, min(frames / 4, 1));
	float share = 1 / (frames + 1), shadeShare = max(share, 1 / (longestHistory(7, 0) + 1));
	uvec4 hash = hashOf(pixel, frame.frameNumber);
	direct = dithered(vec4(mix(past.rgb, light, share), mix(nearShare(past.a, shade, 0.55), sharpShade, shadeShare)), hash);
	arrival = vec4(dithered(mix(pastArrival, now, share), hash >> 13).xyz, frames + 1);
	error.xy = sqrt(max(vec2(squares / weights - bright * bright, shade * (1 - shade)), 0) * vec2(share, shadeShare));
	if (plane.shape.w < 0) return;
	// Beside a model, a pixel may only be on an edge that jitters.
	bool uncovered = fetchAt(pastShapes, inView(ivec2(round(was)))).w < 0 && (found < 2e-5 || !byModel);
	error.z = uncovered ? 1 : found < 2e-5 ? 0 : smoothstep(0.08, 0.3, abs(direct.a - past.a));
}
