package bench

import (
	"github.com/q2vk/q2vk/internal/bench/stress"
	"github.com/q2vk/q2vk/renderer"
)

// workloadVersion grows whenever a flight or a stress scene changes, so that results
// from before and after are not taken for the same work.
const workloadVersion = 1

// Workload is a run of frames that is the same every time.
type Workload struct {
	Kind   string // "map", "demo" or "scene"
	Name   string
	Frames int
	// Frame prepares a frame, valid until the next call. It is called with 0, and then
	// with each number in turn. Starting again at 0 may be slow, and is not timed.
	Frame func(number int) (*renderer.Scene, error)
}

// The lengths of the workloads that have none of their own.
const (
	flightFrames = 120
	stressFrames = 30
)

// StressWorkload generates a scene and divides its cycle into frames. Zero frames
// is the default.
func StressWorkload(spec stress.Spec, frames int) Workload {
	if frames == 0 {
		frames = stressFrames
	}
	scene := spec.Build()
	return Workload{"scene", spec.String(), frames, func(number int) (*renderer.Scene, error) {
		return scene.At(float32(number) / float32(frames)), nil
	}}
}
