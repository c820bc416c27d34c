#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many culled bindless culled+bindless
#include "frame.glsl"
#include "variant.glsl"
#include "bindless.glsl"
#include "output.glsl"
#include "lights.glsl"
#include "world_surface.glsl"

void main() {
	vec4 texel = texelAt(texturePoint());
	vec3 shade = bakedLight();
	if (MASKED && texel.a < 0.5) discard;
#ifdef LIT
	shade = addLights(shade);
	// Scaling down keeps the hue of a light that is too bright.
	if (CLAMP_LIGHT) shade /= max(max(shade.r, shade.g), max(shade.b, 1));
#endif
	emit(illuminate(texel.rgb, shade), LAYERED ? 1 : texel.a * surface.w);
}
