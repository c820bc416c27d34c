package texel

import "image"

// sharedSide is the layer size that most of Quake's textures divide.
const sharedSide = 128

// Array is a texture array: its layers' size, and the picture in each.
type Array struct {
	Size     image.Point
	Pictures []int // indices of the sizes given to PlanArrays
}

// PlanArrays puts pictures into few arrays. A small picture repeats to fill its layer,
// which looks exactly as it would alone if its sides are powers of two; any other
// shares an array only with pictures of its own size. An array of several pictures keeps,
// with its mipmaps, within maxBytes.
func PlanArrays(sizes []image.Point, maxLayers, maxBytes int) []Array {
	var arrays []Array
	filling := map[image.Point]int{}
	for picture, size := range sizes {
		if isPowerOfTwo(size.X) && isPowerOfTwo(size.Y) {
			side := max(size.X, size.Y, sharedSide)
			if side <= 2*sharedSide || size.X == size.Y {
				size = image.Pt(side, side)
			} else {
				size = image.Pt(max(size.X, sharedSide), max(size.Y, sharedSide))
			}
		}
		at, ok := filling[size]
		if !ok || len(arrays[at].Pictures) >= min(maxLayers, maxBytes/layerBytes(size)) {
			at, arrays = len(arrays), append(arrays, Array{Size: size})
			filling[size] = at
		}
		arrays[at].Pictures = append(arrays[at].Pictures, picture)
	}
	for i, array := range arrays {
		if len(array.Pictures) == 1 {
			arrays[i].Size = sizes[array.Pictures[0]]
		}
	}
	return arrays
}

func layerBytes(size image.Point) (bytes int) {
	for level := range Levels(size) {
		side := LevelSize(size, level)
		bytes += 4 * side.X * side.Y
	}
	return bytes
}

func isPowerOfTwo(n int) bool { return n&(n-1) == 0 }
