#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many culled deferred
#include "frame.glsl"
#include "variant.glsl"
#include "placement.glsl"
#include "lights.glsl"

layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 lightUV;
layout(location = 3) in vec4 color;
layout(location = 5) in vec4 lightArea;

struct Entry {
	vec2 scale; // a small texture repeats within its layer
	float layer, alpha;
};
layout(set = OBJECT_SET, binding = 0) readonly buffer Materials { Entry entries[]; };

#ifdef DEFERRED
#include "moving.glsl"
#else
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
// Every varying costs a software driver time for each triangle, so these two are shared.
layout(location = 1) out vec4 surface; // u, v, layer; alpha, or when LAYERED the blend
layout(location = 2) out vec3 light;   // LIGHTMAPPED: u, v, page; WARPED: scale, grey; else a colour
layout(location = 3) flat out vec4 lightBounds;

void main() {
	Placed placed = placeVertex();
	uint material = numbers.x;
	Entry entry = entries[materialEntry(material, placed.textureFrame)];

	vec2 st = uv;
	st.x -= (material & FLOWS) != 0 ? frame.flow : (material & LIQUID_FLOWS) != 0 ? frame.liquidFlow : 0;
	surface = vec4(WARPED ? st : st * entry.scale, entry.layer, LAYERED ? color.a : entry.alpha * placed.alpha);
	light = LIGHTMAPPED ? vec3(lightUV, numbers.y >> 20) : WARPED ? vec3(entry.scale, color.g) : color.rgb;
	lightBounds = lightArea;
	gl_Position = frame.viewProjection * vec4(placed.position, 1);

#ifdef DEFERRED
	vec3 before = placed.model == 0 ? position : vec4(position, 1) * streamTransform(frame.previousPlacements + placed.model * 14);
	offset = placed.position - frame.eye.xyz;
	previous = (frame.previousViewProjection * vec4(before, 1)).xyw;
	face = numbers.z;
#else
	tint = frame.tint;
#endif
#ifdef CULLED
	passLights(placed.position, lists[2 + numbers.z]);
#elif defined(LIT)
	passLights(placed.position, frame.lightLists + stream[frame.faceLights + numbers.z]);
#endif
}
