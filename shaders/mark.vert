#version 450
#extension GL_GOOGLE_include_directive : require
// The rectangle of the view that holds each mark: see renderer/vk/pass_marks.go.
#include "frame.glsl"

layout(push_constant) uniform Table { uint first; } table; // in the stream

layout(location = 0) flat out vec4 sphere; // from the eye
layout(location = 1) flat out vec4 facing; // normal; heat
layout(location = 2) flat out vec4 paint;
layout(location = 3) flat out vec4 luck;   // three numbers from 0 to 1; kind

const uint MARK_WORDS = 15;

void main() {
	uint at = table.first + gl_VertexIndex / 6 * MARK_WORDS, corner = gl_VertexIndex % 6;
	vec4 corners = streamVec4(at);
	sphere = streamVec4(at + 4);
	facing = streamVec4(at + 8);
	paint = unpackUnorm4x8(stream[at + 12]);
	luck = vec4(unpackUnorm4x8(stream[at + 13]).xyz, stream[at + 14]);
	gl_Position = vec4(mix(corners.xy, corners.zw, vec2(0x32 >> corner & 1, 0x2c >> corner & 1)), 0, 1);
}
