#include "sky_side.glsl"

// An array, not a cube: it is faster in software, and its edges clamp as they did in 1997.
layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray sides;

vec3 skyToward(vec3 d) { return texture(sides, skySide(d)).rgb; }
