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
