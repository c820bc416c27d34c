#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many deferred
#include "frame.glsl"
#include "variant.glsl"
#include "lights.glsl"
#include "pose.glsl"

#ifdef DEFERRED
#define MODEL_VALUES
#include "moving.glsl"
#else
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
layout(location = 1) out vec4 surface; // u, v, shade, alpha
layout(location = 2) flat out vec3 ambient;

void main() {
	vec3 normal;
	mat3x4 placement = mat3x4(rowX, rowY, rowZ);
	vec3 position = vec4(posed(numbers.xy, extentAndBack.w, normal), 1) * placement;

	float facing = dot(normal, sunAndInflation.xyz);
	surface = vec4(uv, 1 + max(facing, facing * 0.3), ambientAndAlpha.a);
	ambient = ambientAndAlpha.rgb;
	gl_Position = (VIEW_WEAPON ? frame.weaponProjection : frame.viewProjection) * vec4(position, 1);
#ifdef DEFERRED
	if (TRANSLUCENT) gl_Position.xy -= 2 * frame.jitter * gl_Position.w; // drawn after anti-aliasing
	// The history is the last frame's placement, poses and blend, and then the key lights.
	uint at = numbers.z;
	offset = position - frame.eye.xyz;
	smoothNormal = sunAndInflation.xyz == vec3(0) ? vec3(0) : vec4(normal, 0) * placement;
	for (int i = 0; i < KEY_LIGHTS; i++) keyLights[i] = streamVec3(at + 15 + 3 * i);
	vec3 before = vec4(posed(uvec2(stream[at + 12], stream[at + 13]), uintBitsToFloat(stream[at + 14]), normal), 1) * streamTransform(at);
	previous = ((VIEW_WEAPON ? frame.previousWeaponProjection : frame.previousViewProjection) * vec4(before, 1)).xyw;
#else
	tint = frame.tint;
#endif
#ifdef LIT
	passLights(position, frame.lightLists + numbers.z);
#endif
}
