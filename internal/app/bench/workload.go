package bench

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/protocol"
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

// visit goes through the workload as far as the last of some frames, and calls see for each of those.
func (w *Workload) visit(ctx context.Context, frames []int, see func(number int, scene *renderer.Scene) error) error {
	for number := range slices.Max(frames) + 1 {
		if ctx.Err() != nil {
			return ErrStopped
		}
		scene, err := w.Frame(number)
		if err == nil && slices.Contains(frames, number) {
			err = see(number, scene)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The lengths of the workloads that have none of their own.
const (
	flightFrames = 120
	stressFrames = 30
)

// StressWorkload generates a scene and divides its cycle into frames. Zero frames
// is the default.
func StressWorkload(spec stress.Spec, frames int) Workload {
	frames = cmp.Or(frames, stressFrames)
	scene := spec.Build()
	return Workload{"scene", spec.String(), frames, func(number int) (*renderer.Scene, error) {
		return scene.At(float32(number) / float32(frames)), nil
	}}
}

// MapWorkload flies through the level that a client is exploring. Zero frames is the default.
func MapWorkload(viewer *client.Client, name string, frames int) Workload {
	const flightTime = 12 * time.Second
	frames = cmp.Or(frames, flightFrames)
	tour := planFlight(viewer.Scene().World.Level)
	return Workload{"map", name, frames, func(number int) (*renderer.Scene, error) {
		camera := client.Camera{FOV: 90}
		camera.Origin, camera.Angles = tour.at(float32(number) / float32(frames))
		viewer.SetCamera(&camera)
		scene := viewer.Scene()
		scene.Time = flightTime / time.Duration(frames) * time.Duration(number)
		return scene, nil
	}}
}

// DemoWorkload has a client show a frame for each snapshot of a demo. Zero frames is
// the whole demo, and more than it has start it again.
func DemoWorkload(viewer *client.Client, files fs.FS, path string, frames int) (Workload, error) {
	content, err := fs.ReadFile(files, path)
	if err != nil {
		return Workload{}, err
	}
	if err := viewer.PlayDemo(path, content); err != nil {
		return Workload{}, err
	}
	snapshots := countSnapshots(content)
	if snapshots == 0 {
		return Workload{}, fmt.Errorf("%s: the demo has no frames", path)
	}
	return Workload{"demo", strings.TrimPrefix(path, "demos/"), cmp.Or(frames, snapshots), func(number int) (*renderer.Scene, error) {
		var err error
		if number%snapshots == 0 {
			err = viewer.SeekDemo(0)
		} else if !viewer.StepDemo() {
			err = viewer.Status().Err
		}
		return viewer.Scene(), err
	}}, nil
}

// countSnapshots stops at a fault, as playing does.
func countSnapshots(demo []byte) (count int) {
	reader := protocol.NewDemoReader(demo)
	for message, err := reader.Next(); err == nil; message, err = reader.Next() {
		if _, ok := message.(*protocol.Snapshot); ok {
			count++
		}
	}
	return count
}
