// Package suite is the fixed workloads of bench --suite, and the pictures that they must draw.
// It uses only the built-in data.
package suite

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/renderer"
)

// version grows whenever a release changes a workload or a reference, so that scores
// from before and after are not compared.
const version = 1

// Suite is a set of workloads, and how they are run.
type Suite struct {
	Name string
	Size image.Point

	pace    bench.Pace
	quality renderer.Quality
	// arenaScale supersamples the arena in the classic and modern looks, where a pixel is cheap.
	arenaScale float32
	// frames is the length of a workload in a look. It divides fightFrames.
	frames func(renderer.Look) int
	// autoIfDeferred leaves out the other paths in looks where the path is little of the cost.
	autoIfDeferred bool
	sceneSizes     map[string]int
}

// Named returns the quick suite or the full one, at its own size unless another is given.
func Named(name string, size image.Point) (*Suite, error) {
	if size != (image.Point{}) && (size.X*rows != size.Y*columns || size.X < checkSize.X/2) {
		return nil, fmt.Errorf("a suite's pictures are 16:9 and at least %s, and %s is not", bench.SizeName(checkSize.Div(2)), bench.SizeName(size))
	}
	switch name {
	case "quick":
		return &Suite{
			Name: name, Size: cmp.Or(size, checkSize), autoIfDeferred: true,
			pace: bench.Pace{Runs: 3, Budget: 3 * time.Second, ShortestRun: 100 * time.Millisecond},
			frames: func(look renderer.Look) int {
				return cmp.Or(map[renderer.Look]int{renderer.Enhanced: 6, renderer.Traced: 3}[look], 12)
			},
			sceneSizes: map[string]int{
				"geometry": 100_000, "models": 200, "lights": 64, "shadows": 30_000, "particles": 50_000, "overdraw": 8, "rays": 10_000,
			},
		}, nil
	case "full":
		return &Suite{
			Name: name, Size: cmp.Or(size, image.Pt(3840, 2160)), quality: renderer.HighQuality, arenaScale: 2,
			pace:   bench.Pace{Runs: 5, Budget: 20 * time.Second, ShortestRun: 500 * time.Millisecond},
			frames: func(renderer.Look) int { return fightFrames },
			sceneSizes: map[string]int{
				"geometry": 20_000_000, "models": 50_000, "lights": 4_000, "shadows": 2_000_000, "particles": 4_000_000, "overdraw": 128, "rays": 250_000,
			},
		}, nil
	}
	return nil, fmt.Errorf("no suite is named %q: choose quick or full", name)
}

// workload is one part of a suite.
type workload struct {
	name     string
	group    bench.Group
	settings renderer.Settings
	load     func() (content, error)
}

// content is a workload's frames, and the engine that makes them, if one does.
type content struct {
	bench.Workload
	viewer *host.Host
}

// resize has a device draw the content at a size.
func (c *content) resize(device Device, size image.Point) error {
	if c.viewer != nil {
		c.viewer.Resize(size)
	}
	return device.Resize(size)
}

// workloads are the arena in every look, and then every stress scene.
func (s *Suite) workloads() (all []workload) {
	for look := range renderer.Traced + 1 {
		settings, group := renderer.Settings{Look: look, Quality: s.quality}, bench.Group("arena")
		if !bench.IsDeferred(look) {
			settings.Scale = s.arenaScale
		}
		if look == renderer.Traced {
			group = bench.RayGroup
		}
		all = append(all,
			workload{"flight-" + look.String(), group, settings, func() (content, error) { return flight(look, s.frames(look)) }},
			workload{"fight-" + look.String(), group, settings, func() (content, error) { return fight(look, s.frames(look)) }},
		)
	}
	for _, kind := range stress.Kinds() {
		name, spec := kind.Name, stress.Spec{Kind: kind, Size: s.sceneSizes[kind.Name]}
		if name == "overdraw" {
			name = "fill"
		}
		all = append(all, workload{name, bench.Group(name), renderer.Settings{Look: kind.Look, Quality: s.quality},
			func() (content, error) {
				return content{Workload: bench.StressWorkload(spec, s.frames(kind.Look))}, nil
			}})
	}
	return all
}
