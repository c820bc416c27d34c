// Reading the shadow atlas, in which nearer is greater.

// The share of a texel's neighbourhood in which something is nearer than a depth.
float blockedAt(sampler2DArray atlas, vec2 uv, float depth) {
	if (DETAIL < 2 && ANTIALIASING) return step(depth, fetch(atlas, uv).r); // later frames smooth it
	vec2 texel = uv / frame.atlasTexel - 0.5, part = fract(texel);
	vec4 blocked = step(depth, textureGather(atlas, vec3((floor(texel) + 1) * frame.atlasTexel, 0)));
	return mix(mix(blocked.w, blocked.z, part.x), mix(blocked.x, blocked.y, part.x), part.y);
}

// The same over a disc, within a tile that is given by its middle and half its size.
float blockedAround(sampler2DArray atlas, vec4 tile, vec2 inTile, float radius, float depth) {
	const int TAPS = DETAIL == 0 ? 2 : DETAIL == 1 ? 4 : 8;
	float blocked = 0, turn = 2 * PI * noiseAt(gl_FragCoord.xy);
	vec2 edge = tile.zw - 1.5 * frame.atlasTexel;
	vec2 spoke = vec2(cos(turn), sin(turn)) * radius;
	[[unroll]] for (int i = 0; i < TAPS; i++) {
		float angle = 2 * PI * i / TAPS;
		vec2 at = inTile + (spoke * cos(angle) + vec2(-spoke.y, spoke.x) * sin(angle)) * sqrt((i * 3 % TAPS + 0.5) / TAPS);
		blocked += blockedAt(atlas, tile.xy + clamp(at * tile.zw, -edge, edge), depth);
	}
	return blocked / TAPS;
}
