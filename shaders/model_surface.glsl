// A pixel of a model in the deferred looks.

layout(set = TEXTURE_SET, binding = 0) uniform sampler2DArray skin;

layout(location = 1) in vec4 surface;
layout(location = 2) flat in vec3 ambient;

bool shaded() { return dot(smoothNormal, smoothNormal) > 0; }

// The light at the model's feet, spread over its sides as its key lights would spread it, and their highlight.
vec4 modelLight(vec3 normal, float roughness) {
	vec3 toEye = -normalize(offset);
	float shares = 0, diffuse = 0, shine = 0;
	for (int i = 0; i < KEY_LIGHTS; i++) {
		float share = length(keyLights[i]);
		shares += share;
		diffuse += max(dot(normal, keyLights[i]) + 0.15 * share, 0);
		if (MATERIALS) shine += share * highlight(normal, toEye, normalize(keyLights[i] + normal * 1e-4), roughness);
	}
	// A rim keeps a dark figure apart from a dark wall.
	float rim = 1 - max(dot(normal, toEye), 0);
	return vec4(ambient * ((1 - 0.4 * shares) * (1.05 + 0.25 * normal.z) + 1.7 * diffuse + 0.55 * rim * rim) + 0.03 * (0.3 + rim), 1.5 * shine);
}
