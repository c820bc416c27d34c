#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require
// Up to four rays for each coarse pixel: a bounce, a glossy reflection, and shadow rays for the air and for dynamic lights.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "traced.glsl"
#include "clustered.glsl"
#include "sky_side.glsl"
#include "trace_rays.glsl"
#include "trace_emitters.glsl"
#include "trace_gloss.glsl"

INPUT(0, normals);
INPUT(1, lights);
INPUT(2, motions);
INPUT(3, depths);

layout(location = 0) out vec4 bounce;  // with the residual, over the guide; how much it has changed
layout(location = 1) out vec4 gloss;   // radiance; how much of the bounce a body nearby takes
layout(location = 2) out vec4 haze;    // light scattered toward the eye; how much it has changed
layout(location = 3) out vec4 dynamic; // the share of the dynamic lights that arrives

// How much of a triangle's light has just changed.
float changeOf(uint triangle) {
	uint styles = triangles[triangle].styles;
	float change = 0;
	for (uint i = 0; i < 4 && (styles >> 8 * i & 0xff) != 0xff; i++) change += styleOf(styles >> 8 * i & 0xff).y;
	return change;
}

void traceBounce(vec3 origin, vec3 normal, Baked baked, float kind, vec2 random) {
	const float NEAR_WALL = 80, NEAR_BODY = 40;
	vec3 direction = tangentsOf(normal) * inDisc(random) + normal * sqrt(1 - random.x), light = vec3(0);
	Hit hit = castRay(origin, direction, FAR - 1, OCCLUSION ? WORLD | BRUSHES | BODIES : WORLD | BRUSHES, 0);
	if (hit.range < FAR && (baked.face >= 0 || kind != LEVEL)) {
		light = bakedAt(hit) * unpackUnorm4x8(triangles[hit.instance + hit.triangle].reflectivity).rgb;
		bounce.a = changeOf(hit.instance + hit.triangle);
	}
	// A model keeps most of the light that other looks give it, so that it is no harder to see.
	light = kind == LEVEL ? light + baked.residual : 0.5 * light + 0.85 * baked.residual;
	if (OCCLUSION && kind == LEVEL) {
		light *= mix(0.25, 1.1, smoothstep(0, NEAR_WALL, hit.range));
		gloss.a = hit.thing < hit.range ? fadeOut(0, NEAR_BODY, hit.thing) : 0;
	}
	bounce.rgb = min(light / baked.guide, 6);
}

vec3 traceGloss(vec3 origin, vec3 toEye, vec3 normal, vec3 flatNormal, float roughness, vec2 random) {
	float spread = glossSpread(roughness);
	// GGX without its long tail, which one ray could only show as sparks.
	vec3 facet = normalize(normal + tangentsOf(normal) * inDisc(random) * (spread * inversesqrt(1 - 0.8 * random.x)));
	vec3 direction = reflect(-toEye, facet);
	direction = normalize(direction + flatNormal * max(0.02 - dot(direction, flatNormal), 0));
	vec3 radiance = radianceAt(castSight(origin, direction), direction, 0.5 * spread);
	// What is dim would only veil the surface, so it counts for less.
	float peak = brightest(radiance);
	return radiance * (min(5 / (peak + 1e-6), 1) * mix(0.5, 1.3, smoothstep(0.02, 0.4, peak)));
}

void traceHaze(vec3 toward, float range, vec4 random, float depth) {
	const float DEEPEST = 900;
	range = min(range, DEEPEST);
	vec3 point = frame.eye.xyz + toward * (range * depth * 0.99);
	Picked picked = pickEmitter(listNear(point), point, vec3(0), vec2(0.1, 1.6), random.z, random.w);
	haze.a = picked.change / (luminance(picked.light) + picked.change + 0.02);
	if (picked.light == vec3(0)) return;
	Sight sight = lookAt(picked.emitter, point, random.xy, WORLD); // a thing would leave a trail in the air
	// Air scatters mostly forward. Faint light is left out, since it would only veil the view.
	float ahead = 0.5 + 0.5 * dot(sight.toward, toward), bright = luminance(picked.light);
	float scattered = min(bright, 4) * smoothstep(0.1, 2, bright) * (0.3 + 1.7 * ahead * ahead) * range / DEEPEST;
	if (sight.open) haze.rgb = picked.light * (scattered / bright);
}

// One ray stands for all the lights, and goes to one of them in proportion to its light.
vec3 traceDynamic(vec3 origin, vec3 offset, vec3 normal, uvec2 listed, vec2 random, float among) {
	vec3 sum = vec3(0), hue = vec3(0), target = vec3(0);
	for (uint i = listed.x; i < listed.y; i++) {
		Light light = lightOn(i, offset, normal);
		vec3 color = max(light.color, 0) * (light.facing + 1e-3);
		sum += color;
		float chance = luminance(color) / (luminance(sum) + 1e-12);
		if (among < chance) {
			hue = color / luminance(color), target = light.offset, among /= chance;
		} else {
			among = (among - chance) / (1 - chance);
		}
		among = min(among, 0.999999);
	}
	if (hue == vec3(0)) return vec3(1);

	// A light may lie in the wall that it struck, or in the body that carries it.
	const float RADIUS = 3, CARRIER = 30;
	vec3 way = frame.eye.xyz + target + normal * RADIUS - origin;
	way += tangentsOf(normalize(way + 1e-6)) * inDisc(random) * RADIUS;
	float range = max(length(way) - RADIUS, 0);
	Hit hit = castRay(origin, normalize(way + 1e-6), range, WORLD | BRUSHES | BODIES, gl_RayFlagsTerminateOnFirstHitEXT);
	return hit.range < FAR || hit.thing < range - CARRIER ? vec3(0) : (hue * luminance(sum) + 1e-5) / (sum + 1e-5);
}

void main() {
	ivec2 coarse = ivec2(gl_FragCoord.xy), pixel = coarse * COARSE;
	vec2 uv = (pixel + 0.5) / frame.viewSize;
	vec4 packed = fetchAt(normals, pixel), motion = fetchAt(motions, pixel), random = randomAt(coarse, 1);
	float kind = kindOf(motion), along = distanceOf(fetchAt(depths, pixel).r, kind == WEAPON);
	vec3 offset = rayThrough(uv, kind == WEAPON) * along, toward = normalize(offset);
	bounce = gloss = haze = vec4(0), dynamic = vec4(1);
	if (HAZE && kind != WEAPON) traceHaze(toward, length(offset), randomAt(coarse, 2), evenAt(coarse));
	if (kind == UNLIT) return;

	vec3 normal = unpackNormal(packed.xy), flatNormal = unpackNormal(packed.zw), origin = liftedFrom(offset, flatNormal, kind);
	Baked baked = bakedOf(fetchAt(lights, pixel), kind);
	traceBounce(origin, kind == LEVEL ? flatNormal : normal, baked, kind, random.xy);
	float roughness = polished(motion.z, flatNormal, kind);
	if (REFLECTIONS && roughness < ROUGHEST) {
		// A liquid's ripples are wide enough for coarse pixels to follow, but a texture's bumps are not.
		vec3 mirror = baked.face < 0 ? normal : normalize(mix(normal, flatNormal, 0.88));
		gloss.rgb = traceGloss(origin, -toward, mirror, flatNormal, roughness, random.zw);
	}
	if (SHADOWS) dynamic.rgb = traceDynamic(origin, offset, kind == LEVEL ? flatNormal : normal, lightsAt(uv, along), random.xy, evenAt(coarse));
}
