// A vertex of one of the level's faces, in a vertex shader or a mesh shader.

#include "placement.glsl"
#include "lights.glsl"

ATTRIBUTE(1) vec2 uv;
ATTRIBUTE(2) vec2 lightUV;
ATTRIBUTE(3) vec4 color;
ATTRIBUTE(5) vec4 lightArea;

struct Entry {
	vec2 scale; // a small texture repeats within its layer
	float layer, alpha;
	uint firstImage; // see bindless.glsl
};
layout(set = OBJECT_SET, binding = 0) readonly buffer Materials { Entry entries[]; };

#ifdef DEFERRED
#include "moving.glsl"
#else
layout(location = TINT_LOCATION) flat out vec4 tint EACH;
#endif
// Every varying costs a software driver time for each triangle, so these two are shared.
layout(location = 1) out vec4 surface EACH; // u, v, layer; alpha, or when LAYERED the blend
layout(location = 2) out vec3 light EACH;   // LIGHTMAPPED: u, v, page; WARPED: scale, grey; else a colour
layout(location = 3) flat out vec4 lightBounds EACH;
#ifdef BINDLESS
layout(location = IMAGES_LOCATION) flat out uint firstImage EACH;
#endif

// Writes the varyings, and returns the position in clip space.
vec4 passVertex() {
	Placed placed = placeVertex();
	uint material = numbers.x;
	Entry entry = entries[materialEntry(material, placed.textureFrame)];

	vec2 st = uv;
	st.x -= (material & FLOWS) != 0 ? frame.flow : (material & LIQUID_FLOWS) != 0 ? frame.liquidFlow : 0;
	surface OWN = vec4(WARPED ? st : st * entry.scale, entry.layer, LAYERED ? color.a : entry.alpha * placed.alpha);
	light OWN = LIGHTMAPPED ? vec3(lightUV, numbers.y >> 20) : WARPED ? vec3(entry.scale, color.g) : color.rgb;
	lightBounds OWN = lightArea;
#ifdef BINDLESS
	firstImage OWN = entry.firstImage;
#endif

#ifdef DEFERRED
	vec3 before = placed.model == 0 ? position : vec4(position, 1) * streamTransform(frame.previousPlacements + placed.model * 14);
	offset OWN = placed.position - frame.eye.xyz;
	previous OWN = (frame.previousViewProjection * vec4(before, 1)).xyw;
	face OWN = numbers.z;
#else
	tint OWN = frame.tint;
#endif
#ifdef CULLED
	passLights(placed.position, lists[FACE_LISTS + numbers.z]);
#elif defined(LIT)
	passLights(placed.position, frame.lightLists + stream[frame.faceLights + numbers.z]);
#endif
	return clipPosition(placed.position);
}
