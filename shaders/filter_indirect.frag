#version 450
#extension GL_GOOGLE_include_directive : require
// variants: wide widest
// Smooths the coarse pixels' light along surfaces. The more frames it holds, the less it is spread.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "filter.glsl"
#include "trace_gloss.glsl"

INPUT(0, shapes);
INPUT(1, motions);
INPUT(2, bounces);
INPUT(3, glosses);
INPUT(4, hazes);

layout(location = 0) out vec4 bounce;
layout(location = 1) out vec4 gloss;
layout(location = 2) out vec4 haze;

void main() {
	ivec2 coarse = ivec2(gl_FragCoord.xy), pixel = coarse * COARSE;
	Plane plane = planeOf(fetchAt(shapes, pixel), pixel);
	bounce = fetchHere(bounces), gloss = fetchHere(glosses), haze = fetchHere(hazes);
	float frames = bounce.a, spread = min(64 / (STEP * STEP * frames + 1), 1), airSpread = min(256 / (STEP * haze.a + 1), 1);
	float glossy = spread * min(glossSpread(polished(fetchAt(motions, pixel).z, plane.shape.xyz, plane.shape.w < 0 ? MODEL : LEVEL)) * 24 / STEP, 1);
	vec3 weights = vec3(1); // of the bounce, the gloss and the haze
	[[unroll]] for (int y = -1; y <= 1; y++) {
		[[unroll]] for (int x = -1; x <= 1; x++) {
			if (x == 0 && y == 0) continue;
			ivec2 at = inCoarseView(coarse + STEP * ivec2(x, y));
			vec4 shape = fetchAt(shapes, at * COARSE);
			float surface = alike(plane, shape, (at - coarse) * COARSE);
			vec3 weight = tapWeight(x, y) * vec3(surface * spread, surface * glossy, alikeInAir(plane, shape) * airSpread);
			bounce.rgb += fetchAt(bounces, at).rgb * weight.x, gloss += fetchAt(glosses, at) * weight.yyyx, weights += weight;
			if (HAZE) haze.rgb += fetchAt(hazes, at).rgb * weight.z;
		}
	}
	bounce.rgb /= weights.x, gloss /= weights.yyyx, haze.rgb /= weights.z;
}
