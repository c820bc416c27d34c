// How surfaces of some roughness reflect their surroundings.

const float ROUGHEST = 0.85; // beyond it no ray is cast

// The tangent of the angle by which facets tilt.
float glossSpread(float roughness) { return 0.45 * roughness * roughness; }

vec3 glossShare(vec3 albedo, vec3 normal, vec3 toEye, float roughness) {
	float grazing = 1 - clamp(dot(normal, toEye), 0, 1), squared = grazing * grazing;
	return (0.02 + 0.6 * specularColor(albedo) + (1 - roughness) * 0.7 * squared * squared) * smoothstep(ROUGHEST, 0.4, roughness);
}
