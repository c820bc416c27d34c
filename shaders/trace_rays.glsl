// The level and the things in it, as rays meet them. renderer/vk/trace_level.go fills the set.

layout(set = RAY_SET, binding = 0) uniform accelerationStructureEXT scene;

struct Triangle {
	uint luxels[3];
	uint pageAndPicture;
	uint reflectivity, styles, normal;
	uint light; // without a lightmap; then its flags
	vec2 uvs[3];
	float texelsPerUnit;
};
layout(set = RAY_SET, binding = 3) readonly buffer Triangles { Triangle triangles[]; };
layout(set = RAY_SET, binding = 4) readonly buffer Corners { uint corners[]; }; // the models' texture coordinates
layout(set = RAY_SET, binding = 5) uniform sampler2DArray levelLightmap;
layout(set = RAY_SET, binding = 6) uniform sampler2DArray pictures; // the sky's sides, then textures and skins

const uint IS_SKY = 1 << 24, IS_GLOWING = 2 << 24, IS_LIGHTMAPPED = 4 << 24;

// The masks of instances. Those of shadows and bodies are not opaque: a ray notes them and goes on.
const uint WORLD = 1, BRUSHES = 2, BRUSH_SHADOWS = 4, BODIES = 8, LIQUIDS = 16, GLOWING_BODIES = 32;
// An instance's number is its first triangle or, with this bit, its place among the frame's things.
const uint IS_MODEL = 1 << 23, THING_WORDS = 6;

// Rays start this far off a surface, since its place comes from a depth buffer.
vec3 liftedFrom(vec3 offset, vec3 normal, float kind) {
	// The weapon may reach into a wall, but its holder's eye does not.
	if (kind == WEAPON) return frame.eye.xyz + offset * min(0.5, 12 / length(offset));
	return frame.eye.xyz + offset * 0.9995 + normal * (kind == MODEL ? 1.2 : 0.15);
}

// Two unit vectors across a third.
mat2x3 tangentsOf(vec3 axis) {
	vec3 first = normalize(cross(axis, abs(axis.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
	return mat2x3(first, cross(axis, first));
}

vec2 inDisc(vec2 random) { return sqrt(random.x) * vec2(cos(2 * PI * random.y), sin(2 * PI * random.y)); }

struct Hit {
	float range;   // FAR for none
	float thing;   // the range of the nearest thing that the ray passed through, or FAR
	uint instance, triangle;
	vec2 place;    // within the triangle
	vec3 direction; // of the ray, in the instance's space
};

Hit castRay(vec3 origin, vec3 direction, float range, uint mask, uint flags) {
	rayQueryEXT query;
	rayQueryInitializeEXT(query, scene, flags, mask, origin, 0, direction, range);
	Hit hit = Hit(FAR, FAR, 0, 0, vec2(0), direction);
	while (rayQueryProceedEXT(query)) hit.thing = min(hit.thing, rayQueryGetIntersectionTEXT(query, false));
	if (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT) {
		hit.range = rayQueryGetIntersectionTEXT(query, true);
		hit.instance = rayQueryGetIntersectionInstanceCustomIndexEXT(query, true);
		hit.triangle = rayQueryGetIntersectionPrimitiveIndexEXT(query, true);
		hit.place = rayQueryGetIntersectionBarycentricsEXT(query, true);
		hit.direction = rayQueryGetIntersectionObjectRayDirectionEXT(query, true);
	}
	return hit;
}

vec2 between(vec2 a, vec2 b, vec2 c, vec2 place) { return a + (b - a) * place.x + (c - a) * place.y; }

// The baked light, with its current styles, where a ray has hit the level. The back of a face has none.
vec3 bakedAt(Hit hit) {
	uint i = hit.instance + hit.triangle, light = triangles[i].light;
	if (dot(unpackSnorm4x8(triangles[i].normal).xyz, hit.direction) > 0.02) return vec3(0);
	if ((light & IS_LIGHTMAPPED) == 0) return unpackUnorm4x8(light).rgb;
	vec2 luxel = between(unpackUnorm2x16(triangles[i].luxels[0]), unpackUnorm2x16(triangles[i].luxels[1]), unpackUnorm2x16(triangles[i].luxels[2]), hit.place);
	return textureLod(levelLightmap, vec3(luxel, triangles[i].pageAndPicture & 0xffff), 0).rgb;
}

vec3 skyRadiance(vec3 direction) {
	vec3 side = skySide(mat3(frame.skyRotation) * direction);
	return linear(textureLod(pictures, vec3(clamp(side.xy, 0.004, 0.996), side.z), 0).rgb) * 1.3;
}

// What a mirror shows along a ray that widens by some spread.
vec3 radianceAt(Hit hit, vec3 direction, float spread) {
	if (hit.range == FAR) return skyRadiance(direction);
	if ((hit.instance & IS_MODEL) != 0) {
		uint thing = frame.tracing + THINGS + (hit.instance - IS_MODEL) * THING_WORDS, at = stream[thing] + 3 * hit.triangle;
		vec2 uv = between(unpackHalf2x16(corners[at]), unpackHalf2x16(corners[at + 1]), unpackHalf2x16(corners[at + 2]), hit.place);
		vec3 skin = textureLod(pictures, vec3(uv, stream[thing + 1]), log2(1 + hit.range * spread)).rgb;
		return linear(skin) * (linear(exposed(streamVec3(thing + 2))) + uintBitsToFloat(stream[thing + 5]) * GLOW);
	}
	uint i = hit.instance + hit.triangle, flags = triangles[i].light;
	if ((flags & IS_SKY) != 0) return skyRadiance(direction);
	vec2 uv = between(triangles[i].uvs[0], triangles[i].uvs[1], triangles[i].uvs[2], hit.place);
	vec3 texel = textureLod(pictures, vec3(uv, triangles[i].pageAndPicture >> 16), log2(1 + hit.range * spread * triangles[i].texelsPerUnit)).rgb;
	float glow = (flags & IS_GLOWING) != 0 ? smoothstep(0.45, 0.9, brightest(texel)) : 0;
	return linear(texel) * (linear(exposed(bakedAt(hit))) + glow * GLOW);
}

Hit castSight(vec3 origin, vec3 direction) {
	return castRay(origin, direction, FAR - 1, WORLD | BRUSHES | BODIES | LIQUIDS | GLOWING_BODIES, gl_RayFlagsOpaqueEXT);
}
