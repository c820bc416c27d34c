#version 450
#extension GL_GOOGLE_include_directive : require
// Averages the coarse pixels' light over time.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "trace_history.glsl"

INPUT(0, bounces);
INPUT(1, glosses);
INPUT(2, hazes);
INPUT(3, shapes);
INPUT(4, motions);
INPUT(5, pastBounces);
INPUT(6, pastGlosses);
INPUT(7, pastHazes);
INPUT(8, pastShapes);

layout(location = 0) out vec4 bounce; // and the number of frames
layout(location = 1) out vec4 gloss;  // and what bodies take of the bounce
layout(location = 2) out vec4 haze;   // and the number of frames

void main() {
	ivec2 coarse = ivec2(gl_FragCoord.xy), pixel = coarse * COARSE;
	Plane plane = planeOf(fetchAt(shapes, pixel), pixel);

	vec4 meanBounce = vec4(0), meanGloss = vec4(0);
	vec3 glossSquares = vec3(0);
	float weights = 1e-6, bounceChange = 0, hazeChange = 0;
	[[unroll]] for (int y = -2; y <= 2; y++) {
		[[unroll]] for (int x = -2; x <= 2; x++) {
			if ((x + y & 1) != 0) continue;
			ivec2 at = inCoarseView(coarse + ivec2(x, y));
			vec4 light = fetchAt(bounces, at), shine = fetchAt(glosses, at);
			float weight = alike(plane, fetchAt(shapes, at * COARSE), vec2(x, y) * COARSE);
			meanBounce += light * weight, meanGloss += shine * weight, glossSquares += shine.rgb * shine.rgb * weight, weights += weight;
			bounceChange += light.a / 13;
			if (HAZE) hazeChange += fetchAt(hazes, at).a / 13;
		}
	}
	meanBounce /= weights, meanGloss /= weights;

	vec2 motion = fetchAt(motions, pixel).xy * frame.viewSize, was = coarse + motion / COARSE;
	Plane before = planeBefore(plane, pixel);
	vec4 pastBounce = vec4(0), pastGloss = vec4(0), pastHaze = vec4(0);
	vec2 found = vec2(1e-9); // on the surface, and in the air
	for (int i = 0; searches(i, found.x, was * COARSE); i++) {
		ivec2 at = inCoarseView(historyTap(i, was));
		vec4 shape = fetchAt(pastShapes, at * COARSE);
		vec2 weight = historyWeight(at - was) * smoothstep(0, 0.5, vec2(alike(before, shape, (at - was) * COARSE), alikeInAir(before, shape)));
		pastBounce += fetchAt(pastBounces, at) * weight.x, pastGloss += fetchAt(pastGlosses, at) * weight.x, found += weight;
		if (HAZE) pastHaze += fetchAt(pastHazes, at) * weight.y;
	}
	pastBounce /= found.x, pastGloss /= found.x, pastHaze /= found.y;
	float frames = found.x < 2e-5 ? 0 : min(pastBounce.a, longestHistory(plane.shape.w < 0 ? 11 : 31, 2 * bounceChange));
	float hazeFrames = found.y < 2e-5 ? 0 : min(pastHaze.a, longestHistory(31, hazeChange));
	// A reflection does not move with its surface, so it is kept briefly while the view moves, and near what is seen now.
	float glossFrames = min(frames, longestHistory(mix(23, 7, min(length(motion), 1)), 0));
	vec3 slack = 1.5 * sqrt(max(glossSquares / weights - meanGloss.rgb * meanGloss.rgb, 0));
	if (frame.stillFrames == 0) pastGloss.rgb = clamp(pastGloss.rgb, meanGloss.rgb - slack, meanGloss.rgb + slack);

	vec4 shine = fetchHere(glosses);
	uvec4 hash = hashOf(coarse, frame.frameNumber);
	bounce = vec4(dithered(mix(pastBounce, mix(meanBounce, fetchHere(bounces), min(frames / 4, 1)), 1 / (frames + 1)), hash).rgb, frames + 1);
	gloss.rgb = mix(pastGloss.rgb, shine.rgb, 1 / (glossFrames + 1));
	gloss.a = mix(nearShare(pastGloss.a, meanGloss.a, 0.5), shine.a, 1 / (min(frames, longestHistory(7, 0)) + 1));
	gloss = dithered(gloss, hash >> 13);
	haze = vec4(dithered(mix(pastHaze, fetchHere(hazes), 1 / (hazeFrames + 1)), hash >> 6).rgb, hazeFrames + 1);
}
