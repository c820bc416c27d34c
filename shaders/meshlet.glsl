// Meshlets, as renderer/internal/meshlet makes them, and what the task shader tells the mesh shader.

#define CULL_SET WORLD_SET
#define CULL_BINDING 1

// The words of a meshlet in the tables. Its data is its vertices' numbers, then a word for each
// triangle: three corners and which of its faces it belongs to, a byte each.
const uint BOUNDS = 0, FIRST_FACE = 6, FACE_COUNT = 7, DATA = 8, VERTEX_COUNT = 9, TRIANGLE_COUNT = 10, MESHLET_WORDS = 11;

const uint MESHLETS_PER_TASK = 32, MESHLET_SIZE = 64;

struct Payload {
	uint meshlets[MESHLETS_PER_TASK]; // in the tables
	uint shown[MESHLETS_PER_TASK];    // a bit for each face
};
taskPayloadSharedEXT Payload payload;
