#version 450
#extension GL_GOOGLE_include_directive : require
// Unlit triangles and lines: sprites, beams, shadows and the overlay.
// variants: deferred
#include "frame.glsl"
#include "variant.glsl"

layout(location = 0) in vec3 position; // ON_SCREEN: in pixels
layout(location = 1) in vec2 vertexUV;
layout(location = 2) in vec4 vertexColor;

#ifndef DEFERRED
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
layout(location = 1) out vec2 uv;
layout(location = 2) flat out vec4 color;

void main() {
	uv = vertexUV;
	color = vertexColor;
#ifndef DEFERRED
	tint = ON_SCREEN ? vec4(0, 0, 0, 1) : frame.tint;
#endif
	gl_Position = ON_SCREEN ? vec4(position.xy * frame.pixelSize - 1, 0, 1) : frame.viewProjection * vec4(position, 1);
#ifdef DEFERRED
	gl_Position.xy -= 2 * frame.jitter * gl_Position.w;
#endif
}
