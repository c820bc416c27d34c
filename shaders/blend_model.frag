#version 450
#extension GL_GOOGLE_include_directive : require
#define MODEL_VALUES
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "soft.glsl"
#include "moving.glsl"
#include "model_surface.glsl"

void main() {
	vec4 texel = TEXTURED ? texture(skin, vec3(surface.xy, 0)) : vec4(1);
	float alpha = texel.a * surface.w * unhidden(TEXTURED ? 6 : 0.2);
	if (shaded()) {
		blend(texel.rgb * exposed(modelLight(normalize(smoothNormal), 1).rgb), alpha, 0);
	} else {
		blend(texel.rgb * ambient, alpha, LIGHT_ONLY ? 0 : TEXTURED ? 0.6 * smoothstep(0.5, 1, brightest(texel.rgb)) : 0.2);
	}
}
