// Dynamic lights, listed for each cell of a grid that fills the view: see renderer/internal/cluster.

const uvec3 GRID = uvec3(16, 9, 12);
const uint LIGHT_WORDS = 8; // place from the eye, reach, colour, and the first of its six shadow tiles or -1

// Where the numbers of a point's lights start and end in the stream.
uvec2 lightsAt(vec2 uv, float along) {
	uvec3 cell = uvec3(clamp(vec3(uv * GRID.xy, 1.5 * log2(along / 32)), vec3(0), vec3(GRID - 1)));
	uint at = frame.lightClusters + (cell.z * GRID.y + cell.y) * GRID.x + cell.x;
	return frame.lightClusters + uvec2(stream[at], stream[at + 1]);
}

struct Light {
	vec3 offset, toward, color; // color is what arrives, on a surface that faces it
	float facing, tile;
};

Light lightOn(uint listed, vec3 offset, vec3 normal) {
	uint at = frame.lights + stream[listed] * LIGHT_WORDS;
	vec4 sphere = streamVec4(at), paint = streamVec4(at + 4);
	vec3 to = sphere.xyz - offset;
	// Impacts lie in the wall that they light, so each light is lifted off the surface.
	vec3 toward = normalize(to + normal * 14);
	float facing = dot(normal, toward);
	return Light(sphere.xyz, toward, paint.rgb * max(sphere.w - length(to), 0), clamp(4 * facing, 0, 0.55) + 0.75 * max(facing, 0), paint.a);
}

// The radiance that fog scatters toward the eye around the strongest lights, which come first.
vec3 halos(vec3 toward, float range) {
	vec3 sum = vec3(0);
	for (uint i = 0; FOG && i < min(frame.lightCount, 1 + 2 * DETAIL); i++) {
		vec4 sphere = streamVec4(frame.lights + i * LIGHT_WORDS);
		float nearest = dot(sphere.xyz, toward), squared = max(dot(sphere.xyz, sphere.xyz) - nearest * nearest, 0);
		float edge = max(1 - squared / (sphere.w * sphere.w), 0), width = sqrt(squared + 200);
		vec2 ends = (vec2(0, range) - nearest) / width;
		ends /= 1 + abs(ends);
		// A light at the eye is the player's own muzzle flash, which should not veil the view.
		float away = smoothstep(40, 160, length(sphere.xyz));
		sum += max(streamVec3(frame.lights + i * LIGHT_WORDS + 4), 0) * (sphere.w * edge * edge * edge * away * (ends.y - ends.x) / width);
	}
	return sum * 0.8;
}
