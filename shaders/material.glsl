// Normals from material maps and from waves. A material map holds the normal's X (right) and
// Y (down), roughness and glow.

#ifndef BINDLESS
layout(set = TEXTURE_SET, binding = 2) uniform sampler2DArray materialMap;
#endif

// Temporal anti-aliasing averages what a sharper mipmap lets through.
const float LOD_BIAS = ANTIALIASING ? -0.75 : 0;

vec4 materialAt(vec3 st) { return MATERIALS && TEXTURED ? texture(materialMap, st, LOD_BIAS) : vec4(0.5, 0.5, 1, 0); }

// A triangle whose corners lie in a line may still cover a pixel once they are rounded. It is taken to face the eye.
vec3 faceNormal(vec3 offset) { return normalize(cross(dFdy(offset), dFdx(offset)) - offset * 1e-16); }

// The texture's axes on the surface follow from how both change across the pixel.
vec3 bumped(vec3 normal, vec3 offset, vec2 uv, vec2 map) {
	if (!MATERIALS) return normal;
	vec3 across = cross(normal, dFdy(offset)), down = cross(dFdx(offset), normal);
	vec2 du = dFdx(uv), dv = dFdy(uv), tilt = map * 2 - 1;
	vec3 u = across * du.x + down * dv.x, v = across * du.y + down * dv.y;
	return normalize(u * (inversesqrt(dot(u, u) + 1e-30) * tilt.x) + v * (inversesqrt(dot(v, v) + 1e-30) * tilt.y) +
		normal * sqrt(max(1 - dot(tilt, tilt), 0.1)));
}

// Ripples flatten with distance, where they would only sparkle.
vec3 rippled(vec3 normal, vec3 offset) {
	vec3 p = offset + frame.eye.xyz, slope = vec3(0);
	const mat4 waves = {vec4(0.071, 0.043, 0.05, 2), vec4(-0.052, 0.113, 0.07, 3), vec4(0.197, -0.139, 0.11, 4), vec4(-0.293, -0.211, 0.17, 5)};
	for (int i = 0; i < 4; i++) slope += normalize(waves[i].xyz) * cos(dot(p, waves[i].xyz) + frame.waveTime * waves[i].w + 1.3 * slope.x);
	slope -= normal * dot(slope, normal);
	return normalize(normal + slope * (0.022 / (1 + length(offset) * 0.002)));
}
