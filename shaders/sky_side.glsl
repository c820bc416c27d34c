// Where a direction meets the sky box: the place on a side, and its layer.
vec3 skySide(vec3 d) {
	vec3 size = abs(d), facing = sign(d);
	// Right, down, distance to the side, and its layer.
	vec4 side = size.z > max(size.x, size.y) ? vec4(-d.y, d.x * facing.z, size.z, 4.5 - facing.z / 2)
		: size.x > size.y ? vec4(-d.y * facing.x, -d.z, size.x, 1 - facing.x)
		: vec4(d.x * facing.y, -d.z, size.y, 2 - facing.y);
	return vec3(side.xy * (0.5 / side.z) + 0.5, side.w);
}
