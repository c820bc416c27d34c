#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many culled
#include "frame.glsl"
#include "variant.glsl"
#include "output.glsl"
#include "lights.glsl"

layout(set = OBJECT_SET, binding = 1) uniform sampler2DArray lightmap;
layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray first;
layout(set = TEXTURE_SET, binding = 1) uniform sampler2DArray second;

layout(location = 1) in vec4 surface;
layout(location = 2) in vec3 light;
layout(location = 3) flat in vec4 lightBounds;

// With MSAA a pixel's centre may lie off the face, and at a grazing angle far off its
// lightmap. Centroid interpolation should prevent that, but lavapipe's is wrong in perspective.
vec3 luxel() { return MULTISAMPLED ? vec3(clamp(light.xy, lightBounds.xy, lightBounds.zw), light.z) : light; }

void main() {
	vec3 st = surface.xyz;
	vec3 shade = light;
	if (WARPED) {
		// A liquid repeats every 64 units. Each coordinate sways by 4, in step with an eighth of the other.
		st.xy = (st.xy + sin(st.yx * 8 + frame.waveTime) / 16) * light.xy;
		shade = light.zzz;
	}
	vec4 texel = TEXTURED ? texture(first, st) : vec4(vec3(1 / GAIN), 1);
	if (LAYERED && TEXTURED) texel = mix(texel, texture(second, st), surface.w);
	if (LIGHTMAPPED) shade = texture(lightmap, luxel()).rgb;
	if (MASKED && texel.a < 0.5) discard;
#ifdef LIT
	shade = addLights(shade);
	// Scaling down keeps the hue of a light that is too bright.
	if (CLAMP_LIGHT) shade /= max(max(shade.r, shade.g), max(shade.b, 1));
#endif
	emit(illuminate(texel.rgb, shade), LAYERED ? 1 : texel.a * surface.w);
}
