#version 450
#extension GL_GOOGLE_include_directive : require
// A rectangle of the view for each instance, with a record that its pixels need.
// variants: halo
#include "frame.glsl"

layout(push_constant) uniform Table { uint first; } table; // in the stream

#ifdef HALO
const int VALUES = 3;
layout(location = 9) out vec2 uv;
#else
const int VALUES = 9;
#endif
layout(location = 0) flat out vec4 values[VALUES];

void main() {
	uint at = table.first + gl_InstanceIndex * 4 * (VALUES + 1);
	vec4 corners = streamVec4(at);
	for (int i = 0; i < VALUES; i++) values[i] = streamVec4(at + 4 + 4 * i);
	gl_Position = vec4(mix(corners.xy, corners.zw, vec2(0x32 >> gl_VertexIndex & 1, 0x2c >> gl_VertexIndex & 1)), 0, 1);
#ifdef HALO
	uv = gl_Position.xy * 0.5 + 0.5;
#endif
}
