#version 460
#extension GL_GOOGLE_include_directive : require
// variants: rays
#ifdef RAYS
#extension GL_EXT_ray_query : require
#endif
// Water, glass and other translucent faces.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "clustered.glsl"
#include "material.glsl"
#include "moving.glsl"
#include "reflection.glsl"
#include "world_surface.glsl"
#ifdef RAYS
#include "trace_water.glsl"
#endif

INPUT(0, behind);

layout(location = 0) out vec4 pixel;

void main() {
	vec3 st = texturePoint(), toEye = -normalize(offset), flatNormal = faceNormal(offset);
	vec4 texel = texelAt(st);
	vec3 normal = WARPED && REFLECTIONS ? rippled(flatNormal, offset) : flatNormal, light = bakedLight(), shine = vec3(0);
	float alpha = LAYERED ? 1 : texel.a * surface.w, glow = materialAt(st).w;
	if (MASKED && texel.a < 0.5) discard;

	vec2 uv = gl_FragCoord.xy / frame.viewSize;
	float along = dot(offset, frame.forward.xyz), clear = clarity(length(offset));
	uvec2 listed = lightsAt(uv, along);
	for (uint i = listed.x; i < listed.y; i++) {
		Light dynamic = lightOn(i, offset, normal);
		light += dynamic.color * (0.5 * dynamic.facing);
		if (REFLECTIONS) shine += linear(max(dynamic.color, 0)) * (0.1 * highlight(normal, toEye, dynamic.toward, 0.22));
	}
	vec3 own = texel.rgb * sqrt(linear(exposed(light)) + glow * GLOW);
	if (ADDITIVE) {
		pixel = vec4(linear(own) * (alpha * clear), 0);
		return;
	}

	vec4 straight = fetchHere(behind), seen = straight;
	if (WARPED && REFLECTIONS) {
		float depth = (straight.a - along) * length(offset) / along;
		vec2 bend = project(offset + (normal - flatNormal) * min(depth, 48) * 2).xy;
		vec4 bent = fetch(behind, bend);
		seen = bent.a > along ? bent : straight;
#ifdef RAYS
		if (castsRays(along)) seen = tracedRefraction(behind, offset, normal, flatNormal);
#endif
		// Seen from the air, a liquid is clear at its shore and deepens to its own colour.
		if (frame.forward.w == 0) {
			float deep = 1 - exp2(-depth / 110);
			seen.rgb *= mix(vec3(1), linear(texel.rgb / (brightest(texel.rgb) + 0.01)), 0.8 * deep);
			own *= 1 - 0.35 * deep;
			alpha = smoothstep(0, 5, depth) * mix(0.45 * alpha, min(alpha + 0.35, 0.92), deep);
		}
	}
#ifdef RAYS
	if (!WARPED && texel.a > 0.98 && castsRays(along)) seen = tracedRefraction(behind, offset, normal, flatNormal);
#endif
	// Quake's alphas are for blending what is shown, not radiance.
	vec3 radiance = linear(mix(sqrt(seen.rgb), own, alpha));
	float through = (1 - alpha) * (1 - alpha);
	if (REFLECTIONS && (WARPED || texel.a > 0.98)) {
		vec3 direction = reflect(-toEye, normal);
		direction = normalize(direction + flatNormal * max(0.02 - dot(direction, flatNormal), 0));
#ifdef RAYS
		vec4 found = castsRays(along) ? tracedReflection(behind, offset + 0.2 * flatNormal, direction) : vec4(0);
#else
		vec4 found = reflected(behind, offset + flatNormal, direction, true);
#endif
		float share = fresnel(normal, toEye, WARPED ? 0.08 : 0.05) * (WARPED ? 0.9 : 0.5) * min(alpha * 8, 1);
		radiance = mix(radiance, mix(radiance * 0.7, min(found.rgb, 6), found.a), share) + shine;
		through *= 1 - share;
	}
	// What is already there counts for the opaque view that it stands in for, so layers add up.
	pixel = vec4(mix(straight.rgb, bounded(radiance), mix(clear, 1, 0.5)) - straight.rgb * through, 1 - through);
}
