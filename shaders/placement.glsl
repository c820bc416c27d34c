// The vertices of a level, and where their brush model stands.
#include "position.glsl"

ATTRIBUTE(0) vec3 position;
ATTRIBUTE(4) uvec3 numbers; // material; model and lightmap page; face

struct Placed {
	vec3 position;
	float alpha;
	uint textureFrame;
	uint model;
};

Placed placeVertex() {
	// A model that is placed twice finds its second place through the instance.
	uint model = (numbers.y & 0xfffff) + INSTANCE;
	Placed placed = Placed(position, 1, frame.textureFrame, model);
	if (model != 0) {
		uint at = frame.placements + model * 14;
		placed.position = placedBy(at, position);
		placed.alpha = uintBitsToFloat(stream[at + 12]);
		placed.textureFrame = stream[at + 13];
	}
	return placed;
}
