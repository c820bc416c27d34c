// With BINDLESS, a face finds its images in one array of all the level's, so faces need not be drawn by texture.

#ifdef BINDLESS
#extension GL_EXT_nonuniform_qualifier : require

layout(set = WORLD_SET, binding = 0) uniform sampler2DArray images[];
layout(location = IMAGES_LOCATION) flat in uint firstImage;

#define first images[nonuniformEXT(firstImage)]
#define second images[nonuniformEXT(firstImage + 1)]
#define materialMap images[nonuniformEXT(firstImage + 2)]
#endif
