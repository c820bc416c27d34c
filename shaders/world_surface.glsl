// A pixel of one of the level's faces.

layout(set = OBJECT_SET, binding = 1) uniform sampler2DArray lightmap;
#ifndef BINDLESS
layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray first;
layout(set = TEXTURE_SET, binding = 1) uniform sampler2DArray second;
#endif

layout(location = 1) in vec4 surface;
layout(location = 2) in vec3 light;
layout(location = 3) flat in vec4 lightBounds;

// With MSAA a pixel's centre may lie off the face, and at a grazing angle far off its
// lightmap. Centroid interpolation should prevent that, but lavapipe's is wrong in perspective.
vec3 luxel() { return MULTISAMPLED ? vec3(clamp(light.xy, lightBounds.xy, lightBounds.zw), light.z) : light; }

// A liquid repeats every 64 units. Each coordinate sways by 4, in step with an eighth of the other.
vec3 texturePoint() { return WARPED ? vec3((surface.xy + sin(surface.yx * 8 + frame.waveTime) / 16) * light.xy, surface.z) : surface.xyz; }

vec3 bakedLight() { return LIGHTMAPPED ? texture(lightmap, luxel()).rgb : WARPED ? light.zzz : light; }

#ifndef TEXEL
#define TEXEL(picture, st) texture(picture, st)
#endif

vec4 texelAt(vec3 st) {
	vec4 texel = TEXTURED ? TEXEL(first, st) : vec4(vec3(1 / GAIN), 1);
	return LAYERED && TEXTURED ? mix(texel, TEXEL(second, st), surface.w) : texel;
}
