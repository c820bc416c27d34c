// What the traced look's passes share: see docs/tracing.md.
//
// Traced light is kept as a ratio to a guide, which is the baked light with its current styles.
// The ratio is near 1 and hardly changes when a light flickers, so it can be gathered for long.

// Bounces, gloss, haze and the shadows of dynamic lights are traced for one pixel of each square this wide.
const int COARSE = DETAIL == 2 ? 1 : 2;
const bool HAZE = FOG && DETAIL > 0;

// The frame's table in the stream, as renderer/vk/trace_frame.go writes it. There is none without a level.
const uint GRID_ORIGIN = 0, GRID_SIZE = 4, FIRST_CELL = 7, CEILING = 8, STYLES = 9, THINGS = STYLES + 2 * 256;
float tracingFloat(uint at) { return uintBitsToFloat(stream[frame.tracing + at]); }

// A style's brightness, and how much that has just changed.
vec2 styleOf(uint style) { return vec2(tracingFloat(STYLES + 2 * style), tracingFloat(STYLES + 2 * style + 1)); }

struct Baked {
	vec3 guide, residual;
	int face; // or -1 without a lightmap
};

// Reads the G-buffer's light: see gbuffer_world.frag. A guide is never 0.
Baked bakedOf(vec4 light, float kind) {
	const float LEAST = 0.02;
	if (kind != LEVEL || light.a == 0) return Baked(light.rgb + LEAST, light.rgb, -1);
	vec3 steps = floor(light.rgb / 2);
	return Baked(light.rgb - 2 * steps + LEAST, steps * (styleOf(0).x / 1023), int(light.a) - 1);
}

vec4 fetchAt(sampler2DArray picture, ivec2 pixel) { return texelFetch(picture, ivec3(pixel, 0), 0); }
ivec2 coarseSize() { return (ivec2(frame.viewSize) + COARSE - 1) / COARSE; }
ivec2 inView(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.viewSize) - 1); }
ivec2 inCoarseView(ivec2 coarse) { return clamp(coarse, ivec2(0), coarseSize() - 1); }

// A pixel's surface as the filters compare it: its flat normal, and its distance, which is
// negative on a model. The normal is zero where nothing is lit.
vec4 shapeOf(vec3 normal, float along, float kind) { return vec4(kind == UNLIT ? vec3(0) : normal, kind >= MODEL ? -along : along); }

// A shape with what comparing it takes. On a plane, the inverse of distance is linear across the view.
struct Plane {
	vec4 shape;
	vec2 slope; // of that inverse for each pixel, over the inverse
	float strictness;
};

Plane planeOf(vec4 shape, ivec2 pixel) {
	vec3 ray = rayThrough((pixel + 0.5) / frame.viewSize, false);
	vec2 slope = vec2(dot(shape.xyz, frame.right.xyz), -dot(shape.xyz, frame.up.xyz)) * 2 * frame.tangents.xy / frame.viewSize;
	slope /= min(dot(shape.xyz, ray), -0.02);
	return shape.w < 0 ? Plane(shape, vec2(0), 8) : Plane(shape, slope, 1 / (0.01 + 0.5 * length(slope)));
}

// How far, from 0 to 1, the light at a shape some pixels away can stand for that on a plane.
float alike(Plane plane, vec4 shape, vec2 away) {
	float gap = abs(plane.shape.w / shape.w - 1 - dot(plane.slope, away)), facing = dot(plane.shape.xyz, shape.xyz);
	return max(1 - gap * plane.strictness, 0) * (plane.shape.w < 0 ? clamp(0.4 + 0.6 * facing, 0, 1) : clamp(5 * facing - 4, 0, 1));
}

// The same for the air in front of it.
float alikeInAir(Plane plane, vec4 shape) { return max(1 - 3 * abs(abs(plane.shape.w) - abs(shape.w)) / (abs(plane.shape.w) + 60), 0); }

uvec4 hashOf(ivec2 pixel, uint salt) {
	uvec4 h = uvec4(pixel, salt, pixel.x ^ pixel.y) * 0x9e3779b1u + uvec4(1, 2, 3, 4);
	for (int i = 0; i < 2; i++) {
		h += h.yzwx * (h.wxyz | 1u);
		h = (h ^ h >> 15) * 0x2c1b3c6du;
	}
	return h ^ h >> 16;
}

// Four numbers from 0 to 1. Each pixel starts anywhere, and over the frames covers their range evenly.
vec4 randomAt(ivec2 pixel, uint salt) {
	const uvec4 STEPS = uvec4(0xc13fa9a9u, 0x91e10da5u, 0x6a09e667u, 0xbb67ae85u);
	return vec4(hashOf(pixel, salt) + frame.frameNumber * STEPS >> 8) / (1 << 24);
}

// One more, whose range any 3 by 3 pixels also cover evenly.
float evenAt(ivec2 pixel) {
	return fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715))) + float(frame.frameNumber * 0x9e3779b9u >> 8) / (1 << 24));
}
