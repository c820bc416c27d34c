#version 450
#extension GL_GOOGLE_include_directive : require
// variants: deferred
#include "frame.glsl"
#include "variant.glsl"
#include "placement.glsl"

#ifdef DEFERRED
layout(location = 2) out vec3 previous;
#else
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
layout(location = 1) out vec3 direction;

void main() {
	vec3 place = placeVertex().position;
	direction = mat3(frame.skyRotation) * (place - frame.eye.xyz);
#ifdef DEFERRED
	previous = (frame.previousViewProjection * vec4(place - frame.eye.xyz, 0)).xyw;
#else
	tint = frame.tint;
#endif
	gl_Position = clipPosition(place);
	// Quake 2's sky hides nothing, and its maps put ships and scenery behind it.
	if (AT_INFINITY) gl_Position.z = gl_Position.w * 1e-9;
}
