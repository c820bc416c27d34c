#version 450
#extension GL_GOOGLE_include_directive : require
// Adds what smooth opaque surfaces reflect.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "reflection.glsl"

INPUT(0, behind);
INPUT(1, normals);
INPUT(2, motions);
INPUT(3, depths);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
	vec4 motion = fetchHere(motions);
	vec4 packed = fetchHere(normals);
	vec3 normal = unpackNormal(packed.xy), flatNormal = unpackNormal(packed.zw);
	// Reflections are noticed most in floors.
	float roughest = DETAIL == 0 ? 0.15 : DETAIL == 2 && flatNormal.z > 0.7 ? 0.68 : 0.4;
	bool glossy = motion.z < roughest && kindOf(motion) == LEVEL;
	if (!glossy) discard; // which does not end a software driver's loops
	vec3 offset = rayThrough(uv, false) * distanceOf(fetchHere(depths).r, false), toEye = -normalize(offset);
	vec3 scatter = vec3(noiseAt(gl_FragCoord.yx), noiseAt(gl_FragCoord.xy + 17), noiseAt(gl_FragCoord.yx + 43)) - 0.5;
	vec3 direction = reflect(-toEye, normalize(mix(normal, flatNormal, 0.6))) + scatter * (ANTIALIASING ? min(0.6 * motion.z * motion.z, 0.06) : 0);
	direction = normalize(direction + flatNormal * max(0.02 - dot(direction, flatNormal), 0));
	vec4 found = reflected(behind, offset + flatNormal, direction, glossy);
	float gloss = fadeOut(roughest * 0.6, roughest, motion.z);
	pixel = vec4(min(found.rgb, 2.5), found.a * gloss * fresnel(normal, toEye, 0.1) * (1 - 0.7 * motion.z));
}
