#version 450
#extension GL_GOOGLE_include_directive : require
// variants: place
// The world's faces as a sorted list. A draw takes either its faces' indices, or a command for each face.
#include "frame.glsl"
#include "culling.glsl"
#include "faces.glsl"
#include "sorted_list.glsl"

bool takesCommands(uint draw) { return drawWord(draw, 1) != 0; }
bool isSky(uint draw) { return drawWord(draw, 2) != 0; }

bool find(uint index, out Item item) {
	Face face = faces[index];
	if (!shows(face)) return false;
	uint draw = tables[face.draws + 1 + frame.textureFrame % tables[face.draws]];
	item = Item(Box(face.center, face.extent), draw, takesCommands(draw) ? 1 : face.indexCount, isSky(draw));
	return true;
}

uint place(uint index, uint draw, uint position) {
	uint first = faces[index].firstIndex, count = faces[index].indexCount, to = drawOutput(draw);
	if (takesCommands(draw)) {
		uint words[COMMAND_WORDS] = {count, 1, first, 0, 0};
		for (uint i = 0; i < COMMAND_WORDS; i++) work[to + COMMAND_WORDS * position + i] = words[i];
	} else {
		for (uint i = 0; i < count; i++) work[to + position + i] = tables[first + i];
	}
	return count / 3;
}

// For a draw that takes commands, the first word is their count.
uvec3 command(uint draw, uint total) { return uvec3(total, 1, drawOutput(draw)); }
