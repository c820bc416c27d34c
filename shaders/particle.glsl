// The corners of particles' triangles.

#ifndef DEFERRED
layout(location = TINT_LOCATION) flat out vec4 tint;
#endif
layout(location = 1) out vec2 offset; // 1 at the dot's edge
layout(location = 2) flat out vec4 color;

// An instance is many particles: tiny instances waste a GPU's lanes and a CPU's time.
const uint PER_INSTANCE = 32;

uint particleNumber() { return gl_InstanceIndex * PER_INSTANCE + gl_VertexIndex / 3; }

void passCorner(vec4 sphere, uint packedColor, bool shown) {
	uint corner = gl_VertexIndex % 3;
	// The smallest triangle around the unit circle, or no triangle.
	offset = corner == 0 || !shown ? vec2(0, 2) : vec2(corner == 1 ? -1.7321 : 1.7321, -1);
	color = unpackUnorm4x8(packedColor);
	gl_Position = frame.viewProjection * vec4(sphere.xyz + (frame.right.xyz * offset.x + frame.up.xyz * offset.y) * sphere.w, 1);
#ifdef DEFERRED
	gl_Position.xy -= 2 * frame.jitter * gl_Position.w;
#else
	tint = frame.tint;
#endif
}
