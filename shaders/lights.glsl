// Dynamic lights. Each face and model has a list of the lights that reach it: a count,
// then their numbers.
//
//   few:    the vertex shader fetches them, which a software driver does far faster
//   many:   the fragment shader walks the list
//   culled: the same, with lists that face_lights.comp wrote

#if defined(FEW) || defined(MANY) || defined(CULLED)
#define LIT

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

#ifdef CULLED
layout(set = OBJECT_SET, binding = 2) readonly buffer Lists { uint lists[]; };
#include "lists.glsl"
#else
#define lists stream
#endif

layout(location = LIGHTS_LOCATION) VARYING vec3 place EACH;
#ifdef FEW
const int FEW_LIGHTS = 2;
layout(location = LIGHTS_LOCATION + 1) flat VARYING vec4 spheres[FEW_LIGHTS];
layout(location = LIGHTS_LOCATION + 1 + FEW_LIGHTS) flat VARYING vec3 colors[FEW_LIGHTS];
#else
layout(location = LIGHTS_LOCATION + 1) flat VARYING uvec3 walk EACH; // from, to, the table of lights
#endif

#ifdef VERTEX
void passLights(vec3 position, uint list) {
	place OWN = position;
	uint count = lists[list];
#ifdef FEW
	for (int i = 0; i < FEW_LIGHTS; i++) {
		uint light = lists[list + min(i + 1, count)];
		spheres[i] = lightSphere(frame.lights, light);
		colors[i] = i < count ? lightColor(frame.lights, light) : vec3(0);
	}
#else
	walk OWN = uvec3(list + 1, list + 1 + count, frame.lights);
#endif
}
#else
vec3 shine(vec4 sphere, vec3 color) { return color * max(sphere.w - distance(place, sphere.xyz), 0); }

vec3 addLights(vec3 light) {
#ifdef FEW
	for (int i = 0; i < FEW_LIGHTS; i++) light += shine(spheres[i], colors[i]);
#else
	for (uint i = walk.x; i < walk.y; i++) light += shine(lightSphere(walk.z, lists[i]), lightColor(walk.z, lists[i]));
#endif
	return max(light, 0);
}
#endif

#endif
