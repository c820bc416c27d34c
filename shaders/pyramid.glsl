// The depth pyramid. A texel of level 0 holds the farthest depth in a square cell of the view,
// and one of each further level that of four texels. All levels lie in one image.
// renderer/vk/pass_culling.go has the same sizes.

const int PYRAMID_SIDE = 512;

// The binary logarithm of a cell's side in pixels.
int cellShift() { return max(findMSB(int(max(frame.viewSize.x, frame.viewSize.y)) - 1) + 1 - findMSB(PYRAMID_SIDE), 2); }

ivec2 levelSize(int level) { return (ivec2(frame.viewSize) - 1 >> cellShift() + level) + 1; }

ivec3 pyramidTexel(int level, ivec2 at) { return ivec3(level == 0 ? at : at + ivec2(PYRAMID_SIDE, PYRAMID_SIDE - (2 * PYRAMID_SIDE >> level)), 0); }
