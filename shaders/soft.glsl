// What is drawn after anti-aliasing has no depth buffer, and fades where it nears a surface.

INPUT(0, behind);
layout(location = 0) out vec4 pixel;

// The share that shows of something at a distance, which takes some depth to fade.
float unhidden(float depth) {
	float along = VIEW_WEAPON ? 1 / (8 * gl_FragCoord.w) : 1 / gl_FragCoord.w;
	float surface = fetch(behind, gl_FragCoord.xy * frame.pixelSize / 2 + frame.jitter).a;
	return clamp((surface * 1.002 - along) / depth, 0, 1) * clarity(along);
}

// A colour covers what is behind it, and a bright one also adds light.
void blend(vec3 color, float alpha, float glow) {
	pixel = vec4(linear(color) * (alpha * (LIGHT_ONLY ? alpha : sqrt(alpha)) * (1 + glow * GLOW)), alpha);
}
