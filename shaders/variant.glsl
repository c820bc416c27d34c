// The switches of a pipeline: what is off is compiled away. renderer/vk/pipelines.go sets them.

layout(constant_id = 0) const float GAIN = 1;
layout(constant_id = 1) const bool CLAMP_LIGHT = true;
layout(constant_id = 2) const bool GAMMA = false;
layout(constant_id = 3) const bool TEXTURED = true;
layout(constant_id = 4) const bool MULTISAMPLED = false;
layout(constant_id = 5) const bool LIGHTMAPPED = false;
layout(constant_id = 6) const bool MASKED = false;
layout(constant_id = 7) const bool WARPED = false;
layout(constant_id = 8) const bool LAYERED = false;
layout(constant_id = 9) const bool ADDITIVE = false;
layout(constant_id = 10) const bool ON_SCREEN = false;
layout(constant_id = 11) const bool AT_INFINITY = false;
layout(constant_id = 12) const bool VIEW_WEAPON = false;
layout(constant_id = 13) const bool TRANSLUCENT = false;

// The sets, and the locations that shaders share.
#define OBJECT_SET 1
#define TEXTURE_SET 2
#define INPUT_SET 3
#define WORLD_SET 3 // in its place, for bindless and mesh shaders
#define RAY_SET 4
#define TINT_LOCATION 0
#define LIGHTS_LOCATION 4
#define IMAGES_LOCATION 7

// A mesh shader fetches its own attributes, and has an output for each vertex.
#ifdef MESH
#define ATTRIBUTE(number)
#define EACH []
#define OWN [gl_LocalInvocationIndex]
#define INSTANCE 0
#else
#define ATTRIBUTE(number) layout(location = number) in
#define EACH
#define OWN
#define INSTANCE gl_InstanceIndex
#endif
