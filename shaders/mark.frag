#version 450
#extension GL_GOOGLE_include_directive : require
// A mark's stain on the albedo of the level or, when ADDITIVE, its embers.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"

INPUT(0, depths);
INPUT(1, normals);
INPUT(2, motions);
layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray billows; // see renderer/internal/texel/billows.go

layout(location = 0) flat in vec4 sphere;
layout(location = 1) flat in vec4 facing;
layout(location = 2) flat in vec4 paint;
layout(location = 3) flat in vec4 luck;
layout(location = 0) out vec4 pixel;

const float HOLE = 0, SCORCH = 1; // renderer.MarkKind

// In these, p is 1 at the mark's rim, with Y down a wall. Rays is noise that changes only around the middle.

// A pit in a chipped crater, which is shaded as Quake's walls are painted: from above.
vec4 hole(vec2 p, vec4 grain, float rays) {
	float r = length(p), crater = fadeOut(0.48, 0.58, r - 0.55 * (rays - 0.5)), pit = fadeOut(0.2, 0.3, r - 0.1 * (grain.a - 0.5));
	float dust = 0.7 * fadeOut(0.35, 1, r) * (0.4 + rays);
	vec3 chipped = vec3(0.36, 0.34, 0.31) * (0.75 + 1.5 * p.y + 0.9 * (grain.b - 0.5));
	return vec4(mix(max(chipped, 0) * (0.85 * crater), vec3(0.01), pit), max(max(dust, 0.85 * crater), pit));
}

vec4 scorch(vec2 p, vec4 grain, float rays) {
	float r = length(p), soot = fadeOut(0.15, 1, r * (1.5 - 0.8 * rays) + 0.3 * (grain.a - 0.5)) * fadeOut(0.8, 1, r) * 0.92;
	return vec4(vec3(0.03, 0.026, 0.022) * (soot * (0.4 + grain.b)), soot);
}

// A pool, with drops thrown around it.
vec4 splat(vec2 p, vec4 grain, float rays) {
	float r = length(p), thickness = max(0.42 + 0.75 * (rays - 0.5) + 0.5 * (grain.a - 0.5) - r, grain.b - 0.62 - 0.22 * r) - smoothstep(0.8, 1, r);
	float cover = 0.88 * smoothstep(0, 0.05, thickness);
	return vec4(paint.rgb * ((1 - 0.6 * smoothstep(0, 0.4, thickness)) * cover), cover);
}

// Embers shrink toward the middle, and into cracks, as they cool.
vec4 embers(vec2 p, vec4 grain) {
	float r = length(p), heat = facing.w;
	float t = clamp(heat * fadeOut(0, 0.62, r) * (2 - 1.1 * grain.a) - 1.3 * grain.b * (1.15 - heat) - 0.05, 0, 1);
	vec3 tint = paint.rgb / max(brightest(paint.rgb), 0.01);
	return vec4(pow(max(tint, 0.02), vec3(2.4 - 1.9 * t)), t * t);
}

void main() {
	float along = distanceOf(fetchHere(depths).r, false);
	vec3 normal = facing.xyz, d = (rayThrough(gl_FragCoord.xy / frame.viewSize, false) * along - sphere.xyz) / sphere.w;
	if (dot(d, d) > 1 || kindOf(fetchHere(motions)) != LEVEL) discard;

	// A face that meets the marked one at an edge is unfolded into its plane, so the mark wraps without stretching.
	vec3 face = unpackNormal(fetchHere(normals).zw);
	float height = dot(d, normal), alike = dot(face, normal);
	vec3 right = normalize(cross(abs(normal.z) > 0.9 ? vec3(0, 1, 0) : vec3(0, 0, 1), normal)), down = cross(right, normal);
	vec2 p = (d - face * (height / (1 + max(alike, 0)))) * mat2x3(right, down);

	float scale = luck.w == HOLE ? 0.2 : clamp(sphere.w * 0.04, 0.25, 0.9);
	float lod = log2(128 * scale * along * frame.tangents.x / (frame.viewSize.x * sphere.w));
	vec4 grain = textureLod(billows, vec3(p * scale + luck.xy, 0), lod);
	if (ADDITIVE) {
		pixel = embers(p, grain);
	} else {
		float rays = textureLod(billows, vec3(p / (length(p) + 0.02) * (luck.w == SCORCH ? 0.3 : 0.14) + luck.yz, 0), max(lod, 0)).a;
		pixel = (luck.w == HOLE ? hole(p, grain, rays) : luck.w == SCORCH ? scorch(p, grain, rays) : splat(p, grain, rays)) * paint.a;
	}
	// It does not reach the back of a thin wall.
	float reached = smoothstep(-0.5, -0.1, alike) * fadeOut(0.5, 1, abs(height));
	pixel *= vec4(vec3(ADDITIVE ? 1 : reached), reached);
}
