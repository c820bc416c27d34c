// The end of a lighting pass.

layout(location = 0) out vec4 lit;
layout(location = 1) out vec4 behind; // the same with its distance, for what is drawn over it

const float THIN_FOG = 1.0 / 8000; // see hazeOf in renderer/vk/level_lighting.go

void writeLit(vec4 albedo, vec3 radiance, vec3 offset, float kind) {
	float range = length(offset), along = dot(offset, frame.forward.xyz);
	if (kind == UNLIT) radiance = linear(albedo.rgb);
	radiance += linear(albedo.rgb) * (albedo.a * GLOW);
	// The sky has its own haze painted in.
	float clear = clarity(along < FAR / 2 ? range : 400);
	vec3 haze = frame.fog.rgb * (1 - clear);
	// The thin haze that a map did not ask for must not light up its dark rooms.
	if (frame.fog.a < THIN_FOG) haze *= min(0.25 * luminance(radiance) / (luminance(haze) + 1e-6), 1);
	radiance = bounded(radiance * clear + haze);
	lit = vec4(radiance, 1);
	behind = vec4(radiance, kind == WEAPON ? along / 8 : along);
}
