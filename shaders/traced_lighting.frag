#version 450
#extension GL_GOOGLE_include_directive : require
// The traced look's light: the filtered parts, put together on each pixel's material.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "clustered.glsl"
#include "trace_gloss.glsl"
#include "lit.glsl"

INPUT(0, albedos);
INPUT(1, normals);
INPUT(2, lights);
INPUT(3, motions);
INPUT(4, depths);
INPUT(5, shapes);
INPUT(6, directs);
INPUT(7, arrivals);
INPUT(8, bounces);
INPUT(9, glosses);
INPUT(10, hazes);
INPUT(11, dynamics);

layout(location = 0) in vec2 uv;

struct Coarse {
	vec3 bounce, haze;
	vec4 gloss;
};

// Blends the coarse pixels around this one that lie on its surface. Where none does, the guide stands in.
Coarse enlarge(Plane plane, ivec2 pixel) {
	vec2 weights = vec2(1e-5); // on the surface, and in the air
	Coarse sum = Coarse(vec3(0.4e-5), vec3(0), vec4(0));
	[[unroll]] for (int i = 0; i < COARSE * COARSE; i++) {
		ivec2 at = inCoarseView(pixel / COARSE + ivec2(i & 1, i >> 1));
		vec2 away = at * COARSE - pixel, tent = max(1 - abs(away) / COARSE, 0.03);
		vec4 shape = fetchAt(shapes, at * COARSE);
		vec2 weight = tent.x * tent.y * vec2(alike(plane, shape, away), alikeInAir(plane, shape));
		weight.x += 0.001 * weight.y * float(shape.xyz != vec3(0));
		sum.bounce += fetchAt(bounces, at).rgb * weight.x;
		if (REFLECTIONS || OCCLUSION) sum.gloss += fetchAt(glosses, at) * weight.x;
		if (HAZE) sum.haze += fetchAt(hazes, at).rgb * weight.y;
		weights += weight;
	}
	return Coarse(sum.bounce / weights.x, sum.haze / weights.y, sum.gloss / weights.x);
}

// The share of the dynamic lights that arrives. It has no history, so it leaves no trail, and is only filtered here.
vec3 dynamicShare(Plane plane, ivec2 pixel) {
	vec4 sum = vec4(0.5, 0.5, 0.5, 1) * 1e-5;
	for (int i = 0; i < 16; i++) {
		ivec2 near = pixel / COARSE + ivec2(i & 3, i >> 2) - 1, at = inCoarseView(near);
		vec2 away = near * COARSE - pixel, tent = max(2 - abs(away) / COARSE, 0);
		vec4 shape = fetchAt(shapes, at * COARSE);
		sum += vec4(fetchAt(dynamics, at).rgb, 1) * (tent.x * tent.y * (alike(plane, shape, away) + 0.002 * alikeInAir(plane, shape)));
	}
	return sum.rgb / sum.a;
}

// The factor that keeps light under the limit that the map's compiler set. Beyond light alone, it may pass that a little.
float limiting(vec3 light, Baked baked) {
	float limit = baked.face < 0 ? 1.25 * brightest(baked.guide) : max(tracingFloat(CEILING), brightest(baked.guide) - 0.02);
	float over = max(brightest(light) / limit, 1);
	return (LIGHT_ONLY ? 1 : 1.35 - 0.35 / over) / over;
}

// Lights a surface from the level's lights, and adds their highlight to some shine.
vec3 levelLight(Baked baked, Coarse coarse, float kind, vec3 normal, vec3 flatNormal, vec3 toEye, float roughness, inout vec3 shine) {
	vec4 traced = fetchHere(directs);
	vec3 direct = traced.rgb * baked.guide, indirect = coarse.bounce * baked.guide;
	if (kind != LEVEL) {
		direct *= 0.8;
	} else if (baked.face < 0) { // its light is given, and only takes shadows
		direct = indirect *= 0.5;
	} else if (!LIGHT_ONLY) { // the compilers bounced more light than walls this dark would
		direct *= 1.15, indirect *= 0.88;
	}
	// Under many lights each shadow is faint, so shadows are deepened.
	float limit = limiting(direct + indirect, baked), unshadowed = pow(1 - min(traced.a, 0.999), kind == LEVEL ? 2.5 : 1);
	direct *= limit * mix(0.08, 1, unshadowed);
	indirect *= limit * (1 - coarse.gloss.a) * (kind == LEVEL ? mix(0.65, 1, unshadowed) : 1);
	if (MATERIALS) {
		vec3 arrival = fetchHere(arrivals).xyz, toLight = normalize(arrival + flatNormal * 0.02);
		float focus = min(length(arrival) / (luminance(traced.rgb) + 0.02), 1);
		// The light was traced for the flat face, so only the difference that a bump makes is added.
		if (kind == LEVEL) direct *= max(1 + 1.3 * dot(normal - flatNormal, toLight) / max(dot(flatNormal, toLight), 0.4), 0.15);
		shine += linear(exposed(direct)) * (2 * focus * highlight(normal, toEye, toLight, mix(0.7, 0.8 * roughness, focus)));
	}
	return direct + indirect;
}

void main() {
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec4 albedo = fetchHere(albedos), motion = fetchHere(motions), packed = fetchHere(normals);
	float kind = kindOf(motion), along = distanceOf(fetchHere(depths).r, kind == WEAPON), roughness = motion.z;
	vec3 offset = rayThrough(uv, kind == WEAPON) * along, toEye = -normalize(offset);
	vec3 normal = unpackNormal(packed.xy), flatNormal = unpackNormal(packed.zw);
	Baked baked = bakedOf(fetchHere(lights), kind);
	Plane plane = planeOf(fetchHere(shapes), pixel);

	vec3 light = baked.residual, shine = vec3(0), arriving = vec3(1);
	Coarse coarse = Coarse(vec3(0), vec3(0), vec4(0));
	uvec2 listed = kind == UNLIT ? uvec2(0) : lightsAt(uv, along);
	if (frame.tracing != 0) {
		coarse = enlarge(plane, pixel);
		light = levelLight(baked, coarse, kind, normal, flatNormal, toEye, roughness, shine);
		if (SHADOWS && listed.x < listed.y) arriving = dynamicShare(plane, pixel);
	}
	float steady = luminance(light);
	for (uint i = listed.x; i < listed.y; i++) {
		Light dynamic = lightOn(i, offset, normal);
		dynamic.color = min(dynamic.color, 0) + max(dynamic.color, 0) * arriving;
		light += dynamic.color * dynamic.facing;
		if (MATERIALS) shine += linear(max(dynamic.color, 0) * 1.5) * highlight(normal, toEye, dynamic.toward, 0.8 * roughness);
	}
	vec3 radiance = linear(albedo.rgb * exposed(light)) + shine * specularColor(albedo.rgb);
	if (REFLECTIONS && frame.tracing != 0) {
		vec3 share = glossShare(albedo.rgb, normal, toEye, polished(roughness, flatNormal, kind));
		radiance = radiance * (kind == LEVEL ? 1 - 0.6 * luminance(share) : 1) + coarse.gloss.rgb * share;
	}
	writeLit(albedo, radiance, offset, kind);

	const float SCATTERING = 0.035;
	vec3 scattered = coarse.haze * (SCATTERING * min(luminance(coarse.haze) + 0.1, 1));
	scattered *= smoothstep(0, 0.0004, luminance(radiance)); // what is black was meant to be
	lit.rgb += scattered, behind.rgb += scattered;
	// Anti-aliasing keeps less history where light is changing.
	lit.a = max(frame.tracing != 0 ? fetchHere(arrivals).a : 0, 0.2 * min(abs(luminance(light) - steady) / (steady + 0.05), 1));
}
