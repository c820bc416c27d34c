// The G-buffer, as opaque surfaces write it.

layout(location = 0) out vec4 outAlbedo;  // as shown; glow
layout(location = 1) out vec4 outNormals; // packed: for shading, then the face's own
layout(location = 2) out vec4 outLight;   // baked light; its highlight, or when TRACED 1 more than the face's number
layout(location = 3) out vec4 outMotion;  // to where it was in the view; roughness; kind

void writeSurface(vec4 albedo, vec3 normal, vec3 flatNormal, vec4 light, float roughness, float kind, vec3 previous) {
	vec2 now = gl_FragCoord.xy / frame.viewSize - frame.jitter;
	outAlbedo = albedo;
	outNormals = vec4(packNormal(normal), packNormal(flatNormal));
	outLight = light;
	outMotion = vec4(previous.z > 0 ? clamp(previous.xy / previous.z * 0.5 + 0.5 - now, -2, 2) : vec2(2), roughness, kind);
}
