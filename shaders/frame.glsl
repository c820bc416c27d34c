// What every shader knows about the frame. renderer/vk/uniforms.go has the same layout.

layout(set = 0, binding = 0) uniform Frame {
	mat4 viewProjection;
	mat4 weaponProjection;
	mat4 skyRotation;
	vec4 frustum[4], cullEye; // these stay behind when the PVS is locked
	vec4 eye, right, up;
	vec4 tint; // premultiplied, with what is left of the picture in alpha
	vec2 pixelSize;
	float waveTime, gamma;
	float flow, liquidFlow;
	uint textureFrame;
	uint lightCount, particleCount;
	// Where each table starts in the stream.
	uint placements, lights, lightLists, faceLights, particles;
	uint clusters, areas, styles;

	// Only for the deferred looks.
	uint previousPlacements, lightClusters, frameNumber;
	mat4 previousViewProjection, previousWeaponProjection; // without jitter
	vec4 forward; // W is 1 under water
	vec4 tangents; // of half the field of view: across and up, then the weapon's
	vec4 finalTint;
	vec4 fog; // radiance; halvings in a unit
	vec2 viewSize, jitter;
	vec2 noiseShift, atlasTexel;
	float historyFrames; // how many frames the history holds
	float stillFrames;   // how many of them in a row were of a still scene
	uint tracing;        // where the table of traced.glsl starts, or 0
} frame;

layout(set = 0, binding = 1) readonly buffer Stream { uint stream[]; };

vec3 streamVec3(uint at) { return uintBitsToFloat(uvec3(stream[at], stream[at + 1], stream[at + 2])); }
vec4 streamVec4(uint at) { return vec4(streamVec3(at), uintBitsToFloat(stream[at + 3])); }
mat3x4 streamTransform(uint at) { return mat3x4(streamVec4(at), streamVec4(at + 4), streamVec4(at + 8)); }

// A light is its place and reach, then its colour for each unit of reach that is left.
vec4 lightSphere(uint table, uint light) { return streamVec4(table + light * 7); }
vec3 lightColor(uint table, uint light) { return streamVec3(table + light * 7 + 4); }

// A material is the first of its entries in the level's table, how many it cycles
// through, and how it scrolls.
const uint FLOWS = 1u << 30, LIQUID_FLOWS = 1u << 31;
uint materialEntry(uint material, uint step) { return (material & 0x3fffff) + step % (material >> 22 & 0xff); }
