// What the deferred looks pass to fragment shaders besides a surface's own values.

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
#endif

layout(location = 4) PASSED vec3 offset EACH;   // from the eye
layout(location = 5) PASSED vec3 previous EACH; // X, Y and W in the last frame's clip space
#ifdef MODEL_VALUES
const int KEY_LIGHTS = 3;
layout(location = 6) PASSED vec3 smoothNormal; // zero for a model that is not shaded
layout(location = 7) flat PASSED vec3 keyLights[KEY_LIGHTS]; // toward each, as long as its share
#else
layout(location = 6) flat PASSED uint face EACH;
#endif
