// The words at the start of the buffer in which the device lists lights. Word 0 is the empty list.
const uint LISTS_USED = 1;      // how many words the lists take
const uint TRIANGLES_DRAWN = 2; // for the frame's statistics
const uint FACE_LISTS = 3;      // where each face's list starts; then come the lists
