#version 450
#extension GL_GOOGLE_include_directive : require
#define MODEL_VALUES
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "gbuffer.glsl"
#include "material.glsl"
#include "moving.glsl"
#include "model_surface.glsl"

void main() {
	vec3 st = vec3(surface.xy, 0), flatNormal = faceNormal(offset);
	vec4 texel = TEXTURED ? texture(skin, st, LOD_BIAS) : vec4(1), material = materialAt(st);
	vec3 normal = bumped(shaded() ? normalize(smoothNormal) : flatNormal, offset, st.xy, material.xy);
	if (MASKED && texel.a < 0.5) discard;
	if (shaded()) {
		writeSurface(vec4(texel.rgb, material.w), normal, flatNormal, modelLight(normal, material.z), material.z, VIEW_WEAPON ? WEAPON : MODEL, previous);
	} else { // a bolt or a fireball, whose brightest parts glow
		writeSurface(vec4(texel.rgb * ambient, LIGHT_ONLY ? 0 : 0.6 * smoothstep(0.5, 1, brightest(texel.rgb))), normal, flatNormal, vec4(0), 1, UNLIT, previous);
	}
}
