// What the passes of the enhanced and traced looks share. Light is in the units of the
// lightmaps, as the maps' compilers summed it; radiance is linear, and the square of what is shown.
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 14) const uint EFFECTS = 0; // those that are on: renderer.Effects
layout(constant_id = 15) const uint DETAIL = 1;  // 0 is low and 2 high
layout(constant_id = 16) const bool LIGHT_ONLY = false;
layout(constant_id = 17) const bool TRACED = false;

const bool SHADOWS = (EFFECTS & 1) != 0, MATERIALS = (EFFECTS & 2) != 0, OCCLUSION = (EFFECTS & 4) != 0, BLOOM = (EFFECTS & 8) != 0;
const bool REFLECTIONS = (EFFECTS & 16) != 0, FOG = (EFFECTS & 32) != 0, ANTIALIASING = (EFFECTS & 64) != 0;

const float PI = 3.14159265, FAR = 30000;

// What a pixel of the G-buffer shows.
const float UNLIT = 0, LEVEL = 1, MODEL = 2, WEAPON = 3;
float kindOf(vec4 motion) { return motion.w; }

float brightest(vec3 color) { return max(color.r, max(color.g, color.b)); }
float luminance(vec3 color) { return dot(color, vec3(0.3, 0.55, 0.15)); }

// From 1 down to 0. GLSL leaves smoothstep undefined if its edges are swapped.
float fadeOut(float start, float end, float x) { return 1 - smoothstep(start, end, x); }

// Radiance that a half float holds, with room to blend more over it. A GPU may round more to infinity, which
// filters turn to NaN and spread. A NaN becomes 0.
vec3 bounded(vec3 radiance) { return min(max(radiance, 0), 16384); }

// A direction is projected onto an octahedron, which is unfolded to a square.
vec2 signOf(vec2 v) { return mix(vec2(-1), vec2(1), greaterThanEqual(v, vec2(0))); }

vec2 packNormal(vec3 n) {
	n /= abs(n.x) + abs(n.y) + abs(n.z) + 1e-9;
	return n.z < 0 ? (1 - abs(n.yx)) * signOf(n.xy) : n.xy;
}

vec3 unpackNormal(vec2 folded) {
	vec3 n = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
	n.xy -= signOf(folded) * max(-n.z, 0);
	return normalize(n);
}

// The distance along the view's axis of a depth: see Camera.Projection.
float distanceOf(float depth, bool weapon) { return weapon ? 0.3 / max(depth - 0.7, 1e-5) : min(4 / max(depth, 1e-9), FAR); }

// The way from the eye through a point of the view, one unit long along the view's axis.
vec3 rayThrough(vec2 uv, bool weapon) {
	vec2 side = (2 * (uv - frame.jitter) - 1) * (weapon ? frame.tangents.zw : frame.tangents.xy);
	return frame.forward.xyz + frame.right.xyz * side.x - frame.up.xyz * side.y;
}

// Where in the view a point lies, from its offset from the eye, and its distance.
vec3 project(vec3 offset) {
	float along = dot(offset, frame.forward.xyz);
	vec2 side = vec2(dot(offset, frame.right.xyz), -dot(offset, frame.up.xyz)) / (frame.tangents.xy * along);
	return vec3(side * 0.5 + 0.5 + frame.jitter, along);
}

// How light is shown on white: the modern look's curve, which also pales its colour, or the classic look's.
vec3 exposed(vec3 light) {
	light = max(light, 0);
	float level = luminance(light);
	return LIGHT_ONLY ? light / max(brightest(light), 1) : mix(light, vec3(level), 0.15) * (1.38 * pow(level + 0.002, -0.18));
}

vec3 linear(vec3 shown) { return shown * shown; }

// A glowing texel's radiance, over its colour's.
const float GLOW = 7;
// The part of the bloom picture that is added to the view.
const float BLOOM_SHARE = 0.075;

// The GGX highlight of a light toward l, relative to the diffuse light of a white surface that faces it.
float highlight(vec3 n, vec3 toEye, vec3 l, float roughness) {
	vec3 h = normalize(toEye + l);
	float a = roughness * roughness, nh = dot(n, h), lh = dot(l, h);
	float spread = nh * nh * (a * a - 1) + 1;
	return min(max(dot(n, l), 0) * a * a / (4 * spread * spread * max(lh * lh, 0.15) * (roughness + 0.5)), 24);
}

// Quake's art does not say what is metal, so every surface reflects a little of its own colour, dark ones most.
vec3 specularColor(vec3 albedo) { return 0.03 + 0.5 * linear(albedo) * (1 - 0.8 * brightest(albedo)); }

// Noise from 0 to 1 that differs most between neighbouring pixels, and between frames.
float noiseAt(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel + frame.noiseShift, vec2(0.06711056, 0.00583715)))); }

// The share of radiance that gets through some distance of fog.
float clarity(float range) { return FOG ? exp2(-frame.fog.a * range) : 1; }
