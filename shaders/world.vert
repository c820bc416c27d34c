#version 450
#extension GL_GOOGLE_include_directive : require
// variants: few many culled deferred bindless culled+bindless deferred+bindless
#include "frame.glsl"
#include "variant.glsl"
#include "world_vertex.glsl"

void main() { gl_Position = passVertex(); }
