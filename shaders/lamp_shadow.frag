#version 450
#extension GL_GOOGLE_include_directive : require
// The baked light that one thing takes from a surface, by standing before one of the level's lamps.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "shadow_atlas.glsl"

INPUT(0, depths);
INPUT(1, normals);
INPUT(2, atlas);

layout(location = 0) flat in vec4 values[9]; // lampShadow in renderer/vk/pass_shadows.go
layout(location = 0) out vec4 pixel;

void main() {
	vec3 lamp = values[0].xyz, axis = values[1].xyz, right = values[2].xyz, up = values[3].xyz, color = values[4].xyz;
	float near = values[0].w, far = values[1].w, casterDistance = values[2].w, softness = values[3].w, texel = values[4].w;
	vec4 tile = values[5], falloff = values[6];
	vec3 beam = values[7].xyz, cone = values[8].xyz;

	ivec3 source = ivec3(min(ivec2(gl_FragCoord.xy) * (DETAIL < 2 ? 2 : 1), ivec2(frame.viewSize) - 1), 0);
	float depth = texelFetch(depths, source, 0).r;
	vec3 normal = unpackNormal(texelFetch(normals, source, 0).zw);
	vec3 fromLamp = rayThrough((source.xy + 0.5) / frame.viewSize, false) * distanceOf(depth, false) - lamp;
	float range = length(fromLamp), facing = -dot(normal, fromLamp) / range;
	fromLamp += normal * (0.7 + 2 * texel * range);
	float along = dot(fromLamp, axis);
	vec2 inTile = vec2(dot(fromLamp, right), dot(fromLamp, up)) / along;
	if (depth > 0.7 || facing <= 0 || along < near || along > far || dot(inTile, inTile) > 1) discard;

	// The next tile holds the level, which already shades whatever lies behind it.
	float open = 1 - blockedAt(atlas, tile.xy + (inTile + vec2(2, 0)) * tile.zw, near / max(along - 3 - 4 * texel * range, 1));
	float behind = max(along - casterDistance, 0), penumbra = min(softness * (behind + 8) / along, 0.16);
	float blocked = blockedAround(atlas, tile, inTile, penumbra, near / max(along - 4 - 1.5 * penumbra * along / length(right), 1));

	// Emitter.At, where values[7].w is 0 for a sun.
	range *= values[7].w;
	float light = max(1 - range / falloff.w, 0) / (falloff.x + range * (falloff.y + range * falloff.z));
	light *= clamp((dot(normalize(fromLamp), beam) - cone.x) / (cone.y - cone.x), 0, 1) * mix(facing, 1, cone.z);
	float fade = fadeOut(0.5, 1, behind / (far - casterDistance)) * fadeOut(0.85, 1, length(inTile));
	pixel = vec4(min(color * light, 1) * (blocked * open * fade * values[8].w), 1);
}
