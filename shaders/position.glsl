// Where the level's vertices go. Neighbouring faces may take different pipelines, and a crack opens between them
// if a compiler fuses or reorders these sums in only one. Mesa 22 warns of an invariant gl_Position, so they are precise instead.

vec3 placedBy(uint placement, vec3 position) {
	precise vec3 placed = vec4(position, 1) * streamTransform(placement);
	return placed;
}

vec4 clipPosition(vec3 placed) {
	precise vec4 clip = frame.viewProjection * vec4(placed, 1);
	return clip;
}
