#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many
#include "frame.glsl"
#include "variant.glsl"
#include "lights.glsl"

layout(location = 0) in vec2 uv;
// For each instance:
layout(location = 1) in vec4 rowX;
layout(location = 2) in vec4 rowY;
layout(location = 3) in vec4 rowZ;
layout(location = 4) in vec4 extentAndBack;
layout(location = 5) in vec4 ambientAndAlpha;
layout(location = 6) in vec4 sunAndInflation; // a zero direction leaves it unshaded
layout(location = 7) in uvec3 numbers;        // the first vertex of each pose, and the list of lights

// A vertex is three 16-bit fractions of the model's extent and a 16-bit octahedral normal.
layout(set = OBJECT_SET, binding = 0) readonly buffer Poses { uvec2 poses[]; };

layout(location = TINT_LOCATION) flat out vec4 tint;
layout(location = 1) out vec4 surface; // u, v, shade, alpha
layout(location = 2) flat out vec3 ambient;

vec3 positionOf(uvec2 vertex) { return vec3(vertex.x & 0xffff, vertex.x >> 16, vertex.y & 0xffff) / 65535; }

vec3 normalOf(uvec2 vertex) {
	vec2 folded = vec2(vertex.y >> 16 & 0xff, vertex.y >> 24) / 127 - 1;
	vec3 normal = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
	normal.xy -= mix(vec2(-1), vec2(1), greaterThanEqual(folded, vec2(0))) * max(-normal.z, 0);
	return normalize(normal);
}

void main() {
	uvec2 now = poses[numbers.x + gl_VertexIndex], before = poses[numbers.y + gl_VertexIndex];
	float back = extentAndBack.w;
	vec3 normal = mix(normalOf(now), normalOf(before), back);
	vec3 local = mix(positionOf(now), positionOf(before), back) * extentAndBack.xyz + normal * sunAndInflation.w;
	vec3 position = vec4(local, 1) * mat3x4(rowX, rowY, rowZ);

	float facing = dot(normal, sunAndInflation.xyz);
	surface = vec4(uv, 1 + max(facing, facing * 0.3), ambientAndAlpha.a);
	ambient = ambientAndAlpha.rgb;
	tint = frame.tint;
	gl_Position = (VIEW_WEAPON ? frame.weaponProjection : frame.viewProjection) * vec4(position, 1);
#ifdef LIT
	passLights(position, frame.lightLists + numbers.z);
#endif
}
