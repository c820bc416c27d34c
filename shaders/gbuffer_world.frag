#version 450
#extension GL_GOOGLE_include_directive : require
// variants: bindless
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "bindless.glsl"
#include "gbuffer.glsl"
#include "material.glsl"
#include "moving.glsl"
#define TEXEL(picture, st) texture(picture, st, LOD_BIAS)
#include "world_surface.glsl"

// Where the baked light comes from or, when TRACED, the part of it that no emitter explains.
layout(set = OBJECT_SET, binding = 3) uniform sampler2DArray companion;

void main() {
	vec3 st = texturePoint();
	vec4 texel = texelAt(st), material = materialAt(st);
	vec3 flatNormal = faceNormal(offset), normal = bumped(flatNormal, offset, st.xy, material.xy);
	vec4 baked = vec4(bakedLight(), 0), beside = LIGHTMAPPED && (TRACED || MATERIALS) ? texture(companion, light) : vec4(0);
	if (MASKED && texel.a < 0.5) discard; // derivatives are undefined from here on
	if (WARPED && REFLECTIONS) {
		normal = rippled(flatNormal, offset);
		material.z = material.w > 0.3 ? 0.7 : 0.1; // lava is no mirror
	}

	if (TRACED) {
		// The baked light is at most 1, so the residual fits above it: see bakedOf in traced.glsl.
		if (LIGHTMAPPED) baked += vec4(2 * round(1023 * beside.rgb), face + 1);
	} else if (LIGHTMAPPED && MATERIALS) {
		vec4 arrival = beside;
		vec3 toLight = normalize(arrival.xyz * 2 - 1 + flatNormal * 0.02);
		// The lightmap is right for the flat face, so only the difference that a bump makes is added.
		float relief = dot(normal - flatNormal, toLight) / max(dot(flatNormal, toLight), 0.45);
		baked.rgb *= max(1 + relief * mix(0.6, 1.1, arrival.a), 0.25);
		// Light from all around has no highlight, but shows as a sheen on what is seen at a slant.
		vec3 toEye = -normalize(offset);
		float slant = 1 - clamp(dot(normal, toEye), 0, 1), polish = 1 - material.z;
		baked.a = 1.7 * highlight(normal, toEye, toLight, mix(0.65, material.z, sqrt(arrival.a))) * sqrt(arrival.a) + 6 * polish * polish * slant * slant * slant;
	}
	writeSurface(vec4(texel.rgb, material.w), normal, flatNormal, baked, material.z, LEVEL, previous);
}
