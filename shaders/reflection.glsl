// Reflections of what is in the view.

float fresnel(vec3 normal, vec3 toEye, float least) {
	float grazing = 1 - clamp(dot(normal, toEye), 0, 1), squared = grazing * grazing;
	return least + (1 - least) * squared * squared * grazing;
}

// Follows a ray from an offset until it passes behind a surface. Alpha is how far the result can be trusted.
vec4 reflected(sampler2DArray behind, vec3 offset, vec3 direction) {
	const int STEPS = DETAIL == 0 ? 10 : DETAIL == 1 ? 16 : 32;
	float toward = dot(direction, frame.forward.xyz);
	vec3 from = project(offset), to = project(offset + direction * (toward < 0 ? min(0.8 * from.z / -toward, 3000) : 3000));
	// Steps are even across the view, where the inverse of distance is linear.
	from.z = 1 / from.z, to.z = 1 / to.z;
	vec3 course = to - from;
	vec2 room = (step(0, course.xy) - from.xy) / (course.xy + 1e-9);
	course *= clamp(min(room.x, room.y), 0, 1);
	float before = 0, shift = noiseAt(gl_FragCoord.xy);
	for (int i = 0; i < STEPS; i++) {
		float after = (i + 0.1 + 0.9 * shift) / STEPS;
		after *= 0.3 + 0.7 * after;
		vec3 at = from + course * after;
		if (fetch(behind, at.xy).a * at.z < 0.995) {
			for (int halving = 0; halving < 3; halving++) {
				float middle = (before + after) / 2;
				at = from + course * middle;
				if (fetch(behind, at.xy).a * at.z < 1) after = middle; else before = middle;
			}
			at = from + course * after;
			vec4 found = fetch(behind, at.xy);
			// A ray that is far behind the surface has only passed behind something.
			float gap = min(1 / (from.z + course.z * before), 1 / at.z) - found.a;
			if (gap < 12 + 0.04 * found.a) {
				vec2 edge = min(at.xy, 1 - at.xy);
				return vec4(found.rgb, clamp(min(edge.x * 30, edge.y * 10), 0, 1));
			}
		}
		before = after;
	}
	// The sky is at the end of a ray that meets nothing.
	vec2 end = from.xy + course.xy;
	vec4 last = fetch(behind, end);
	return vec4(last.rgb, last.a > FAR / 2 ? 0.8 : 0);
}
