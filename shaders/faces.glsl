// The world's opaque faces, which begin the tables. renderer/vk/path_gpu_tables.go makes them.

struct Face {
	vec4 plane;
	vec3 center; uint firstIndex; // in the tables if the indices are copied, or else in the level's
	vec3 extent; uint indexCount;
	uint draws;                   // in the tables: how many it cycles through, then their numbers
	uint firstPlace, placeCount;  // in the tables: the cluster and area of each leaf that names it
	uint number;                  // in the level
};
layout(set = CULL_SET, binding = CULL_BINDING) readonly buffer Faces { Face faces[]; };

const float BACK_SLACK = 0.01;
const uint EVERYTHING = ~0u;

// A set is its size, then its bits.
bool inSet(uint set, uint member) {
	if (stream[set] == EVERYTHING || member == EVERYTHING) return true;
	return member < stream[set] && (stream[set + 1 + member / 32] >> member % 32 & 1) != 0;
}

// Whether a face is turned to the eye, in the frustum, and in a leaf that may be seen.
bool shows(Face face) {
	if (dot(face.plane.xyz, frame.cullEye.xyz) - face.plane.w < -BACK_SLACK || !inFrustum(Box(face.center, face.extent))) return false;
	for (uint at = face.firstPlace; at < face.firstPlace + 2 * face.placeCount; at += 2) {
		if (inSet(frame.clusters, tables[at]) && inSet(frame.areas, tables[at + 1])) return true;
	}
	return face.placeCount == 0;
}
