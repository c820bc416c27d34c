// The end of every fragment shader. Tinting each surface gives the same picture as a
// quad over the whole view, without touching every pixel again.

layout(location = TINT_LOCATION) flat in vec4 tint;
layout(location = 0) out vec4 pixel;

void emit(vec3 color, float alpha) {
	color = (GAIN > 1 ? min(color, 1) : color) * tint.a;
	if (!ADDITIVE) color += tint.rgb;
	if (GAMMA) color = pow(color, vec3(frame.gamma));
	pixel = vec4(color, TRANSLUCENT || ADDITIVE ? alpha : 1);
}

// Light past full brightens a dark texel in proportion, and a bright one only toward white,
// so that the pattern stays.
vec3 illuminate(vec3 texel, vec3 light) {
	light *= GAIN;
	return GAIN > 1 && TEXTURED ? texel * light / (1 + max(light - 1, 0) * texel * texel) : texel * light;
}
