#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require
// One shadow ray for each pixel, toward one of the level's lights.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "sky_side.glsl"
#include "trace_rays.glsl"
#include "trace_emitters.glsl"

INPUT(0, normals);
INPUT(1, lights);
INPUT(2, motions);
INPUT(3, depths);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 direct;  // over the guide, as if no thing cast a shadow; the luminance that things take
layout(location = 1) out vec4 arrival; // toward the light, times that luminance; how much the light has changed
layout(location = 2) out vec4 shape;

// Less of the light that comes from nowhere leaves more to the sun, and to the lamps that can be seen.
const vec2 GAINS = LIGHT_ONLY ? vec2(1) : vec2(0.8, 1.6);

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 packed = fetchHere(normals);
	float kind = kindOf(fetchHere(motions)), along = distanceOf(fetchHere(depths).r, kind == WEAPON);
	vec3 flatNormal = unpackNormal(packed.zw), normal = kind == LEVEL ? flatNormal : unpackNormal(packed.xy);
	shape = shapeOf(normal, along, kind);
	direct = arrival = vec4(0);
	if (kind == UNLIT) return;

	Baked baked = bakedOf(fetchHere(lights), kind);
	vec3 origin = liftedFrom(rayThrough(uv, kind == WEAPON) * along, flatNormal, kind);
	vec4 random = randomAt(pixel, 0);
	Picked picked = pickEmitter(baked.face < 0 ? listNear(origin) : baked.face, origin, normal, GAINS, random.z, evenAt(pixel));
	arrival.a = min(picked.change / luminance(baked.guide), 4);
	if (picked.light == vec3(0)) return;
	Sight sight = lookAt(picked.emitter, origin, random.xy, SHADOWS ? WORLD | BRUSH_SHADOWS | BODIES : WORLD);
	if (!sight.open) return;

	const float MOST = 10; // a rare, very bright sample would show as a blot
	vec3 ratio = picked.light / baked.guide;
	ratio *= min(MOST / brightest(ratio), 1);
	direct = vec4(ratio, sight.shaded ? luminance(ratio) : 0);
	arrival.xyz = sight.toward * luminance(ratio);
}
