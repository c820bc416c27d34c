// How surfaces of some roughness reflect their surroundings.

const float ROUGHEST = 0.7; // beyond it no ray is cast

// Floors are worn smoother than their textures say.
float polished(float roughness, vec3 flatNormal, float kind) {
	return kind == LEVEL ? mix(0.85 * roughness, 0.06 + 0.38 * roughness, smoothstep(0.6, 0.9, flatNormal.z)) : 0.85 * roughness;
}

// The tangent of the angle by which facets tilt.
float glossSpread(float roughness) { return 0.4 * roughness * roughness; }

// How much of what a surface mirrors it shows. Its dark texels, which are mostly seams and dirt, show least.
vec3 glossShare(vec3 albedo, vec3 normal, vec3 toEye, float roughness) {
	float grazing = 1 - clamp(dot(normal, toEye), 0, 1), squared = grazing * grazing;
	float clean = min(12 * linear(albedo).g + 4 * linear(albedo).r, 1) * fadeOut(0.25, ROUGHEST, roughness);
	vec3 hue = mix(vec3(1), albedo / (brightest(albedo) + 0.01), 0.6);
	return hue * (clean * (0.11 + 0.55 * squared * grazing));
}
