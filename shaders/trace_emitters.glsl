// Picks one of the level's lights for a point, and finds whether it is seen. See emitters.Emitter for the formula.

struct Emitter {
	uvec4 place; // its position; the constant and linear falloff
	uvec4 beam;  // the quadratic falloff and the inverse of its reach; its direction, style, wrap and kind; its cone
	vec3 hue;
	float radius;
};

vec2 shortFloats(uint pair) { return uintBitsToFloat(uvec2(pair << 16, pair & 0xffff0000u)); }
vec3 directionOf(uvec4 beam) { return vec3(unpackSnorm2x16(beam.y), unpackSnorm2x16(beam.z).x); }
uint emitterKind(uvec4 beam) { return beam.z >> 30; }

layout(set = RAY_SET, binding = 1) readonly buffer Emitters { Emitter emitters[]; };

// Each face, and then each cell of a grid, has three words: where its list of emitters starts,
// and a byte for the end of each stratum. A strong emitter has a stratum to itself.
layout(set = RAY_SET, binding = 2) readonly buffer Lists { uint lists[]; };

const uint STRATA = 8, POINT = 0, AREA = 2, SUN = 3;

uint listNear(vec3 point) {
	vec4 grid = streamVec4(frame.tracing + GRID_ORIGIN);
	vec3 size = streamVec3(frame.tracing + GRID_SIZE), cell = floor(clamp((point - grid.xyz) / grid.w, vec3(0), size - 1));
	return stream[frame.tracing + FIRST_CELL] + uint(cell.x + size.x * (cell.y + size.y * cell.z));
}

struct Picked {
	vec3 light;   // an estimate of all the list's, if this emitter is seen
	uint emitter;
	float change; // of the list's light, through its styles
};

// Weighs one emitter of each stratum, and keeps one in proportion to its light. In the air the normal is zero.
// The gains scale point lights, which mostly stand for no lamp but fill a room, and suns.
Picked pickEmitter(uint list, vec3 point, vec3 normal, vec2 gains, float inStratum, float among) {
	uint first = lists[3 * list], start = 0;
	uvec2 ends = uvec2(lists[3 * list + 1], lists[3 * list + 2]);
	Picked picked = Picked(vec3(0), 0, 0);
	float total = 0;
	for (uint stratum = 0; stratum < STRATA; stratum++) {
		uint end = (stratum < 4 ? ends.x : ends.y) >> 8 * (stratum & 3) & 0xff;
		if (end == start) break;
		uint number = lists[first + min(start + uint(inStratum * (end - start)), end - 1)];
		uvec4 place = emitters[number].place, beam = emitters[number].beam;
		bool sun = emitterKind(beam) == SUN;
		vec3 direction = directionOf(beam), toward = uintBitsToFloat(place.xyz) - point;
		float range = sun ? 0 : length(toward);
		toward = sun ? -direction : toward / (range + 1e-6);
		float facing = dot(normal, toward);
		facing = normal == vec3(0) ? 1 : facing > 0 ? mix(facing, 1, (beam.z >> 24 & 63) / 63.0) : 0;
		vec4 fading = vec4(shortFloats(place.w), shortFloats(beam.x));
		float light = facing * max(1 - range * fading.w, 0) / dot(fading.xyz, vec3(1, range, range * range));
		light *= clamp((-dot(toward, direction) - 2 * unpackSnorm2x16(beam.w).x) * shortFloats(beam.w).y, 0, 1);
		vec2 weight = light * (end - start) * (sun ? gains.y : emitterKind(beam) == POINT ? gains.x : 1) * styleOf(beam.z >> 16 & 0xff);
		picked.change += weight.y, total += weight.x, start = end;
		// The one random number is stretched for each next choice, which keeps its even spread.
		float chance = weight.x / (total + 1e-12);
		if (among < chance) {
			picked.emitter = number, among /= chance;
		} else {
			among = (among - chance) / (1 - chance);
		}
		among = min(among, 0.999999);
	}
	picked.light = emitters[picked.emitter].hue * total;
	return picked;
}

struct Sight {
	vec3 toward;
	bool open, shaded; // by the world, and then by a thing in it
};

Sight lookAt(uint emitter, vec3 origin, vec2 random, uint mask) {
	Emitter e = emitters[emitter];
	uint kind = emitterKind(e.beam);
	vec3 direction = directionOf(e.beam), way = kind == SUN ? -direction : uintBitsToFloat(e.place.xyz) - origin;
	way += tangentsOf(kind == AREA ? direction : normalize(way + 1e-6)) * (inDisc(random) * e.radius);
	float range = kind == SUN ? FAR - 1 : max(length(way) - 0.25, 0);
	way = normalize(way + 1e-6);
	Hit hit = castRay(origin, way, range, mask, kind == SUN ? 0 : gl_RayFlagsTerminateOnFirstHitEXT);
	bool open = hit.range == FAR;
	if (kind == SUN) open = !open && (triangles[hit.instance + hit.triangle].light & IS_SKY) != 0;
	// What is right at a light is its fixture, which the map's compiler saw through.
	return Sight(way, open, hit.thing < min(range - 12, hit.range));
}
