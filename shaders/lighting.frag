#version 450
#extension GL_GOOGLE_include_directive : require
// The enhanced look's light: baked light less shadows and occlusion, and dynamic lights.
// variants: dynamic
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "clustered.glsl"
#include "shadow_atlas.glsl"
#include "lit.glsl"

INPUT(0, albedos);
INPUT(1, normals);
INPUT(2, lights);
INPUT(3, motions);
INPUT(4, depths);
INPUT(5, occlusion);
INPUT(6, lampShadows);
INPUT(7, atlas);

layout(location = 0) in vec2 uv;

// A light's tiles face +X, -X, +Y, -Y, +Z and -Z, each a little over 90 degrees wide.
float visibility(Light light, vec3 offset, vec3 normal) {
	vec3 d = offset - light.offset;
	d += normal * (1 + 0.02 * length(d));
	vec3 size = abs(d);
	vec4 side = size.z > max(size.x, size.y) ? vec4(d, 4) : size.x > size.y ? vec4(d.yzx, 0) : vec4(d.zxy, 2);
	float number = light.tile + side.w + (side.z < 0 ? 1 : 0), along = max(abs(side.z), 1);
	vec2 extent = vec2(1, frame.atlasTexel.y / frame.atlasTexel.x) / 16;
	vec4 tile = vec4((vec2(mod(number, 8), floor(number / 8)) * 2 + 1) * extent, extent);
	return 1 - blockedAround(atlas, tile, side.xy / (1.05 * along), 0.012, 4 / max(along * 0.98 - 2, 1));
}

void main() {
	vec4 albedo = fetchHere(albedos), baked = fetchHere(lights), motion = fetchHere(motions), packed = fetchHere(normals);
	float kind = kindOf(motion), along = distanceOf(fetchHere(depths).r, kind == WEAPON);
	vec3 offset = rayThrough(uv, kind == WEAPON) * along, normal = unpackNormal(packed.xy);

	float open = OCCLUSION && kind != WEAPON ? mix(0.3, 1, fetch(occlusion, uv).r) : 1, unshadowed = 1;
	if (SHADOWS) {
		// A shadow never takes all the light, since some has bounced.
		float taken = luminance(fetch(lampShadows, DETAIL < 2 ? (gl_FragCoord.xy + 0.5) / (2 * textureSize(lampShadows, 0).xy) : uv).rgb) / (luminance(baked.rgb) + 0.01);
		unshadowed -= (kind == MODEL ? 0.4 : 0.68) * (1 - exp(-3.5 * taken));
	}
	vec3 light = baked.rgb * (open * unshadowed), shine = vec3(0);
	if (MATERIALS) shine = linear(exposed(light)) * (baked.a * unshadowed * unshadowed);

#ifdef DYNAMIC
	uvec2 listed = kind == UNLIT ? uvec2(0) : lightsAt(uv, along);
	for (uint i = listed.x; i < listed.y; i++) {
		Light dynamic = lightOn(i, offset, normal);
		if (SHADOWS && dynamic.tile >= 0 && dynamic.color != vec3(0)) dynamic.color *= visibility(dynamic, offset, unpackNormal(packed.zw));
		light += dynamic.color * (dynamic.facing * mix(1, open, 0.5));
		if (MATERIALS) shine += linear(max(dynamic.color, 0) * 1.5) * highlight(normal, -normalize(offset), dynamic.toward, motion.z);
	}
#endif
	writeLit(albedo, linear(albedo.rgb * exposed(light)) + shine * specularColor(albedo.rgb), offset, kind);
}
