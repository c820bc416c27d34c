// What rays find in and on water and glass.
#include "traced.glsl"
#include "sky_side.glsl"
#include "trace_rays.glsl"

INPUT(1, nearestWater);

bool castsRays(float along) { return along < fetchHere(nearestWater).r * 1.003 + 0.1; }

// The lit view shows a hit best, if it shows it at all.
vec4 tracedReflection(sampler2DArray behind, vec3 offset, vec3 direction) {
	Hit hit = castSight(frame.eye.xyz + offset, direction);
	vec3 radiance = radianceAt(hit, direction, 0.002), at = project(offset + direction * hit.range);
	vec4 shown = fetch(behind, at.xy);
	vec2 edge = min(at.xy, 1 - at.xy);
	float trust = at.z > 0 ? clamp(8 * min(edge.x, edge.y), 0, 1) * fadeOut(0.01 * at.z, 0.04 * at.z + 4, abs(shown.a - at.z)) : 0;
	return vec4(mix(mix(frame.fog.rgb, radiance, clarity(min(hit.range, 2000))), shown.rgb, trust), 1);
}

// What lies beyond a surface. Water bends it less than real water
// would, so that a player can aim through it. A pane only shifts it.
vec4 tracedRefraction(sampler2DArray behind, vec3 offset, vec3 normal, vec3 flatNormal) {
	const float WATER = 1.1, GLASS = 1.5, PANE = 2;
	vec3 toward = normalize(offset), origin = offset - flatNormal * 0.1;
	vec3 direction = refract(toward, normalize(flatNormal + 4 * (normal - flatNormal)), 1 / (WARPED ? WATER : GLASS));
	if (!WARPED) origin += (direction - toward) * PANE, direction = toward;
	Hit hit = castSight(frame.eye.xyz + origin, direction);
	vec3 at = project(origin + direction * hit.range);
	vec4 shown = texelFetch(behind, ivec3(clamp(at.xy * frame.viewSize, vec2(0), frame.viewSize - 1), 0), 0);
	// Whatever the view has there beyond the surface will do, and includes what rays pass through.
	bool shows = at.xy == clamp(at.xy, 0, 1) && shown.a > dot(offset, frame.forward.xyz) * 0.98;
	return vec4(shows ? shown.rgb : radianceAt(hit, direction, 0.002), hit.range);
}
