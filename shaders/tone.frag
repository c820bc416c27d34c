#version 450
#extension GL_GOOGLE_include_directive : require
// Radiance becomes the picture, with bloom, the tint and the ripple under water.
#include "frame.glsl"
#include "variant.glsl"
#include "deferred.glsl"
#include "screen.glsl"
#include "ripple.glsl"

INPUT(0, composed);
INPUT(1, bloom);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

// Up to the knee the level looks as its author saw it. Past it, colours near white gradually.
const float KNEE = 0.68;
vec3 shoulder(vec3 color) {
	vec3 past = max(color - KNEE, 0) / (1 - KNEE);
	return min(color, KNEE) + (1.02 - KNEE) * past * inversesqrt(1 + past * past);
}

void main() {
	vec2 st = WARPED ? ripple(uv) : uv;
	vec3 radiance = bounded(WARPED ? fetch(composed, st).rgb : fetchHere(composed).rgb);
	if (ANTIALIASING && DETAIL > 0) {
		// Anti-aliasing softens the picture. The limit keeps halos off strong edges.
		vec2 side = frame.pixelSize * 0.3;
		float around = luminance(fetch(composed, st + side).rgb + fetch(composed, st - side).rgb) / 2;
		radiance *= clamp(1 + 1.1 * (luminance(radiance) / (max(around, 0) + 1e-4) - 1), 0.7, 1.4);
	}
	if (BLOOM || FOG) radiance += fetch(bloom, st).rgb * BLOOM_SHARE;
	vec3 color = sqrt(radiance);
	if (!LIGHT_ONLY) {
		float peak = brightest(color) + 1e-4;
		color = mix(color * (shoulder(vec3(peak)).r / peak), shoulder(color), 0.45);
	}
	color = min(color, 1) * frame.finalTint.a + frame.finalTint.rgb;
	if (GAMMA) color = pow(color, vec3(frame.gamma));
	// Dither hides the steps in fog and bloom. It stands still, so that a still view does.
	float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
	pixel = vec4(color + (LIGHT_ONLY ? 0 : dither / 255), 1);
}
