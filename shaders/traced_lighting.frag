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
	vec3 bounce, haze, dynamic;
	vec4 gloss;
};

// Blends the coarse pixels around this one that lie on its surface. Where none does, the guide stands in.
Coarse enlarge(bool dynamicLights) {
	ivec2 pixel = ivec2(gl_FragCoord.xy), nearest = (pixel + COARSE / 2) / COARSE;
	Plane plane = planeOf(fetchHere(shapes), pixel);
	vec3 weights = vec3(1e-5); // on the surface, more widely on it, and in the air
	Coarse sum = Coarse(vec3(0.4e-5), vec3(0), vec3(0.5e-5), vec4(0));
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			ivec2 at = within(bounces, nearest + ivec2(x, y));
			vec2 away = (nearest + ivec2(x, y)) * COARSE - pixel, tent = max(1 - abs(away) / COARSE, 0.03), wide = 1.7 - abs(away) / COARSE;
			vec4 shape = fetchAt(shapes, at * COARSE);
			float surface = alike(plane, shape, away), air = alikeInAir(plane, shape);
			vec3 weight = vec3(tent.x * tent.y, wide.x * wide.y, tent.x * tent.y) * vec3(surface, surface + 0.01 * air, air);
			sum.bounce += fetchAt(bounces, at).rgb * weight.x;
			if (REFLECTIONS || OCCLUSION) sum.gloss += fetchAt(glosses, at) * weight.x;
			if (dynamicLights) sum.dynamic += fetchAt(dynamics, at).rgb * weight.y;
			if (FOG) sum.haze += fetchAt(hazes, at).rgb * weight.z;
			weights += weight;
		}
	}
	return Coarse(sum.bounce / weights.x, sum.haze / weights.z, sum.dynamic / weights.y, sum.gloss / weights.x);
}

// The factor that keeps light under the limit that the map's compiler set. Beyond light alone, it may pass that a little.
float limiting(vec3 light, Baked baked) {
	float limit = baked.face < 0 ? 1.25 * brightest(baked.guide) : max(tracingFloat(CEILING), brightest(baked.guide) - 0.02);
	float over = max(brightest(light) / limit, 1);
	return (LIGHT_ONLY ? 1 : 1.45 - 0.45 / over) / over;
}

void main() {
	vec4 albedo = fetchHere(albedos), motion = fetchHere(motions), packed = fetchHere(normals);
	float kind = kindOf(motion), along = distanceOf(fetchHere(depths).r, kind == WEAPON), roughness = motion.z;
	vec3 offset = rayThrough(uv, kind == WEAPON) * along, toEye = -normalize(offset), normal = unpackNormal(packed.xy);
	uvec2 listed = kind == UNLIT ? uvec2(0) : lightsAt(uv, along);
	Baked baked = bakedOf(fetchHere(lights), kind);

	vec3 light = baked.residual, shine = vec3(0);
	Coarse coarse = Coarse(vec3(0), vec3(0), vec3(1), vec4(0));
	if (frame.tracing != 0) {
		coarse = enlarge(listed.x < listed.y);
		vec4 traced = fetchHere(directs);
		vec3 direct = traced.rgb * baked.guide, indirect = coarse.bounce * baked.guide;
		if (kind != LEVEL) direct *= 0.75;
		if (kind == LEVEL && baked.face < 0) direct = 0.5 * indirect, indirect *= 0.5; // its light is given, and only takes shadows
		float limit = limiting(direct + indirect, baked);
		direct *= limit * (1 - 0.94 * traced.a);
		indirect *= limit * (1 - coarse.gloss.a) * (1 - (kind == LEVEL ? 0.3 : 0) * traced.a);
		if (MATERIALS) {
			vec3 flatNormal = unpackNormal(packed.zw), arrival = fetchHere(arrivals).xyz, toLight = normalize(arrival + flatNormal * 0.02);
			float focus = min(length(arrival) / (luminance(traced.rgb) + 0.02), 1);
			// The light was traced for the flat face, so only the difference that a bump makes is added.
			if (kind == LEVEL) direct *= max(1 + dot(normal - flatNormal, toLight) * focus / max(dot(flatNormal, toLight), 0.35), 0.15);
			shine = linear(exposed(direct)) * (1.3 * focus * highlight(normal, toEye, toLight, mix(0.8, roughness, focus * focus)));
		}
		light = direct + indirect;
	}

	for (uint i = listed.x; i < listed.y; i++) {
		Light dynamic = lightOn(i, offset, normal);
		if (SHADOWS) dynamic.color = min(dynamic.color, 0) + max(dynamic.color, 0) * coarse.dynamic;
		light += dynamic.color * dynamic.facing;
		if (MATERIALS) shine += linear(max(dynamic.color, 0) * 1.5) * highlight(normal, toEye, dynamic.toward, roughness);
	}
	vec3 radiance = linear(albedo.rgb * exposed(light)) + shine * specularColor(albedo.rgb);
	if (REFLECTIONS) radiance += coarse.gloss.rgb * glossShare(albedo.rgb, normal, toEye, roughness);
	writeLit(albedo, radiance, offset, kind);

	const float SCATTERING = 0.03;
	vec3 scattered = FOG ? coarse.haze * (SCATTERING * min(luminance(coarse.haze) + 0.15, 1)) : vec3(0);
	lit.rgb += scattered, behind.rgb += scattered;
}
