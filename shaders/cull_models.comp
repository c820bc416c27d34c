#version 450
#extension GL_GOOGLE_include_directive : require
// variants: place crowd crowd+place
// Instances of models as a sorted list: those that the CPU made of entities or, with CROWD, those of
// a crowd's members, which move as in internal/engine/swarm.
#include "frame.glsl"
#include "culling.glsl"
#include "sorted_list.glsl"

const uint INSTANCE_WORDS = 27; // see pose.glsl

uint indexCount(uint draw) { return drawWord(draw, 1); }

uvec3 command(uint draw, uint total) { return uvec3(indexCount(draw), total, drawWord(draw, 2)); }

#ifdef CROWD
// These are as crowdInput and crowdMember in renderer/vk/path_gpu_swarm.go.
const uint BOUNDS = 0, CORNER = 6, EXTENT = 9, AMBIENT = 12, SUN = 15, TURNED = 18, LOOPED = 19, FRAMES = 20, LIGHTS = 21;
const uint ORIGIN = 0, STANCE = 3, DRAW = 6, MEMBER_WORDS = 7;

vec3 crowdVec3(uint word) { return streamVec3(jobInput() + word); }
float crowdFloat(uint word) { return uintBitsToFloat(stream[jobInput() + word]); }

// Forward, left and up. A device's sines are precise only within half a turn.
mat3 axesOf(vec2 pitchAndYaw) {
	vec2 angles = radians(mod(pitchAndYaw + vec2(180, 180 + crowdFloat(TURNED)), 360) - 180), s = sin(angles), c = cos(angles);
	return mat3(c.x * c.y, c.x * s.y, -s.x, -s.y, c.y, 0, s.x * c.y, s.x * s.y, c.x);
}

bool find(uint index, out Item item) {
	uint member = index * MEMBER_WORDS;
	mat3 axes = axesOf(tableVec3(member + STANCE).xy);
	Box box = Box(tableVec3(member + ORIGIN) + axes * crowdVec3(BOUNDS), mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * crowdVec3(BOUNDS + 3));
	item = Item(box, tables[member + DRAW], 1, false);
	return inFrustum(box);
}

uint place(uint index, uint draw, uint position) {
	uint member = index * MEMBER_WORDS, frames = stream[jobInput() + FRAMES];
	vec3 stance = tableVec3(member + STANCE);
	mat3 axes = axesOf(stance.xy);
	mat3x4 rows = transpose(mat4x3(axes[0], axes[1], axes[2], tableVec3(member + ORIGIN) + axes * crowdVec3(CORNER)));
	float pose = fract(crowdFloat(LOOPED) + stance.z) * frames;
	vec4 vectors[6] = {rows[0], rows[1], rows[2], vec4(crowdVec3(EXTENT), 1 - fract(pose)), vec4(crowdVec3(AMBIENT), 1), vec4(crowdVec3(SUN) * axes, 0)};
	uvec3 numbers = uvec3(drawWord(draw, 3) + (uint(pose) + uvec2(1, 0)) % frames * drawWord(draw, 4), stream[jobInput() + LIGHTS]);

	uint to = drawOutput(draw) + position * INSTANCE_WORDS;
	for (uint i = 0; i < 6; i++) {
		for (uint j = 0; j < 4; j++) work[to++] = floatBitsToUint(vectors[i][j]);
	}
	for (uint i = 0; i < 3; i++) work[to++] = numbers[i];
	return indexCount(draw) / 3;
}
#else
// As culledInstance in renderer/vk/path_gpu_models.go.
uint entityAt(uint index) { return jobInput() + index * (7 + INSTANCE_WORDS); }

bool find(uint index, out Item item) {
	uint at = entityAt(index);
	item = Item(Box(streamVec3(at), streamVec3(at + 3)), stream[at + 6], 1, false);
	return true;
}

uint place(uint index, uint draw, uint position) {
	uint from = entityAt(index) + 7, to = drawOutput(draw) + position * INSTANCE_WORDS;
	for (uint i = 0; i < INSTANCE_WORDS; i++) work[to + i] = stream[from + i];
	return indexCount(draw) / 3;
}
#endif
