// The vertices of a model, and its instances.

layout(location = 0) in vec2 uv;
// For each instance:
layout(location = 1) in vec4 rowX;
layout(location = 2) in vec4 rowY;
layout(location = 3) in vec4 rowZ;
layout(location = 4) in vec4 extentAndBack;
layout(location = 5) in vec4 ambientAndAlpha;
layout(location = 6) in vec4 sunAndInflation; // a zero direction leaves it unshaded
layout(location = 7) in uvec3 numbers;        // the first vertex of each pose, and the list of lights or, when DEFERRED, its history

// A vertex is three 16-bit fractions of the model's extent and a 16-bit octahedral normal.
layout(set = OBJECT_SET, binding = 0) readonly buffer Poses { uvec2 poses[]; };

vec3 positionOf(uvec2 vertex) { return vec3(vertex.x & 0xffff, vertex.x >> 16, vertex.y & 0xffff) / 65535; }

vec3 normalOf(uvec2 vertex) {
	vec2 folded = vec2(vertex.y >> 16 & 0xff, vertex.y >> 24) / 127 - 1;
	vec3 normal = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
	normal.xy -= mix(vec2(-1), vec2(1), greaterThanEqual(folded, vec2(0))) * max(-normal.z, 0);
	return normalize(normal);
}

// A vertex and its normal in the model's space, in one pose blended back toward another.
vec3 posed(uvec2 firsts, float back, out vec3 normal) {
	uvec2 now = poses[firsts.x + gl_VertexIndex], before = poses[firsts.y + gl_VertexIndex];
	normal = mix(normalOf(now), normalOf(before), back);
	return mix(positionOf(now), positionOf(before), back) * extentAndBack.xyz + normal * sunAndInflation.w;
}
