// A pass over every pixel, or over a rectangle of them.

#define INPUT(number, name) layout(set = INPUT_SET, binding = number) uniform sampler2DArray name

vec4 fetch(sampler2DArray picture, vec2 uv) { return textureLod(picture, vec3(uv, 0), 0); }
vec4 fetchHere(sampler2DArray picture) { return texelFetch(picture, ivec3(gl_FragCoord.xy, 0), 0); }
