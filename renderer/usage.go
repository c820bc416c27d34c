package renderer

// Usage is what a renderer asks of its device. One that measures it has a method Usage() Usage.
type Usage struct {
	MemoryUsed uint64 // the bytes that it has allocated
	// Work is that of the latest Picture, if Settings.TimePasses is on and the device can count it.
	Work Work
}

// Work is the pipeline statistics of one frame.
type Work struct {
	Primitives uint64 // assembled from vertices
	Vertices   uint64 // runs of vertex shaders
	Clipped    uint64 // primitives that clipping gave out
	Fragments  uint64 // runs of fragment shaders
	Compute    uint64 // runs of compute shaders
}
