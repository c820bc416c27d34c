// The end of a lighting pass.

layout(location = 0) out vec4 lit;
layout(location = 1) out vec4 behind; // the same with its distance, for what is drawn over it

void writeLit(vec4 albedo, vec3 radiance, vec3 offset, float kind) {
	float range = length(offset), along = dot(offset, frame.forward.xyz);
	if (kind == UNLIT) radiance = linear(albedo.rgb);
	radiance += linear(albedo.rgb) * (albedo.a * GLOW);
	// The sky has its own haze painted in.
	radiance = mix(frame.fog.rgb, radiance, clarity(along < FAR / 2 ? range : 400));
	lit = vec4(radiance, 1);
	behind = vec4(radiance, kind == WEAPON ? along / 8 : along);
}
