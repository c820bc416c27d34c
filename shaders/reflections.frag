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

const float ROUGHEST = DETAIL == 0 ? 0.15 : 0.4;

void main() {
	vec4 motion = fetchHere(motions);
	bool glossy = motion.z < ROUGHEST && kindOf(motion) == LEVEL;
	if (!glossy) discard; // which does not end a software driver's loops
	vec3 offset = rayThrough(uv, false) * distanceOf(fetchHere(depths).r, false), toEye = -normalize(offset);
	vec4 packed = fetchHere(normals);
	vec3 normal = unpackNormal(packed.xy), flatNormal = unpackNormal(packed.zw);
	vec3 scatter = vec3(noiseAt(gl_FragCoord.yx), noiseAt(gl_FragCoord.xy + 17), noiseAt(gl_FragCoord.yx + 43)) - 0.5;
	vec3 direction = reflect(-toEye, normal) + scatter * (motion.z * motion.z);
	direction = normalize(direction + flatNormal * max(0.02 - dot(direction, flatNormal), 0));
	vec4 found = reflected(behind, offset + flatNormal, direction, glossy);
	float gloss = smoothstep(ROUGHEST, ROUGHEST / 2, motion.z);
	pixel = vec4(min(found.rgb, 4), found.a * gloss * fresnel(normal, toEye, 0.08) * (1 - motion.z));
}
