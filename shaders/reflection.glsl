// Reflections of what is in the view.

float fresnel(vec3 normal, vec3 toEye, float least) {
	float grazing = 1 - clamp(dot(normal, toEye), 0, 1), squared = grazing * grazing;
	return least + (1 - least) * squared * squared * grazing;
}

// Follows a ray from an offset until it passes behind a surface. Alpha is how far the result can be trusted.
vec4 reflected(sampler2DArray behind, vec3 offset, vec3 direction, bool wanted) {
	const int STEPS = DETAIL == 0 ? 10 : DETAIL == 1 ? 16 : 32;
	float toward = dot(direction, frame.forward.xyz);
	vec3 from = project(offset), to = project(offset + direction * (toward < 0 ? min(0.8 * from.z / -toward, 3000) : 3000));
	// Steps are even across the view, where the inverse of distance is linear.
	from.z = 1 / from.z, to.z = 1 / to.z;
	vec3 course = to - from;
	vec2 room = (step(0, course.xy) - from.xy) / (course.xy + 1e-9);
	course *= clamp(min(room.x, room.y), 0, 1);
	// One loop both marches and bisects, as a software driver runs a nested one for every step.
	float before = 0, after = -1, shift = noiseAt(gl_FragCoord.xy);
	vec4 found = vec4(0);
	for (int taken = wanted ? 0 : STEPS, halvings = 0; taken < STEPS || after > 0;) {
		float next = (taken + 0.1 + 0.9 * shift) / STEPS;
		next = after > 0 ? (before + after) / 2 : next * (0.3 + 0.7 * next);
		vec3 at = from + course * next;
		vec4 here = fetch(behind, at.xy);
		bool hidden = here.a * at.z < (after > 0 ? 1 : 0.995);
		taken += after > 0 ? 0 : 1;
		halvings = after > 0 ? halvings + 1 : 0;
		found = hidden || after < 0 ? here : found;
		after = hidden ? next : after;
		before = hidden ? before : next;
		if (halvings < 3) continue;
		// A ray that is far behind the surface has only passed behind something.
		if (min(1 / (from.z + course.z * before), 1 / (from.z + course.z * after)) - found.a < 12 + 0.04 * found.a) break;
		before = after;
		after = -1;
	}
	vec2 end = from.xy + course.xy * after, edge = min(end, 1 - end);
	// The sky is at the end of a ray that meets nothing.
	return vec4(found.rgb, after > 0 ? clamp(min(edge.x * 30, edge.y * 10), 0, 1) : found.a > FAR / 2 ? 0.8 : 0);
}
