//go:build cgo

package vk

import (
	"errors"
	"image"
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// AwaitFrame returns when the device has finished the last frame and the display is ready
// for another. Input that is read after it is as fresh as it can be when that frame is
// shown. Without it, Draw waits only as much as it must, and two frames may be in flight.
func (r *Renderer) AwaitFrame() {
	if r.usable() != nil {
		return // as the next Draw will say
	}
	if r.screen.swapchain != nil {
		r.screen.swapchain.Next(r.screen.refresh())
	}
	r.slots[r.turn].commands.Wait()
}

// Draw submits a frame and may return before the device has finished it.
func (r *Renderer) Draw(scene *renderer.Scene) (renderer.Stats, error) {
	stats, err := r.draw(scene)
	if swapchain := r.screen.swapchain; stats.Skipped && err == nil && swapchain != nil && swapchain.Stale {
		return r.draw(scene) // to a new swapchain
	}
	return stats, err
}

func (r *Renderer) draw(scene *renderer.Scene) (renderer.Stats, error) {
	ready, err := r.begin(scene)
	if !ready {
		return renderer.Stats{Skipped: true}, err
	}
	start := clock.Now()
	slot := r.nextSlot()
	wait := clock.Since(start)

	r.list(scene)
	start = clock.Now()
	to, swapchain := r.screen.nextOutput()
	wait += clock.Since(start)
	if !r.record(slot, to, nil) {
		return renderer.Stats{Skipped: true}, r.device.Err()
	}
	wait += r.screen.submit(slot.commands, swapchain)
	stats := r.stats(wait)
	stats.Skipped = swapchain != r.screen.swapchain
	return stats, r.device.Err()
}

// Picture draws a frame, waits for it and reads it back. A window does not show it.
func (r *Renderer) Picture(scene *renderer.Scene) (*image.NRGBA, error) {
	if ready, err := r.begin(scene); err != nil {
		return nil, err
	} else if !ready {
		return nil, errors.New("there is no picture while the window is hidden")
	}
	slot, to, buffer := r.nextSlot(), r.screen.offscreenOutput(), r.screen.readBackBuffer()
	r.list(scene)
	var counter *gpu.Counter
	if r.settings.TimePasses {
		counter = slot.counter
		if r.level != nil && r.level.kind.meshShaders {
			counter = slot.meshCounter
		}
	}
	if r.record(slot, to, counter) {
		slot.commands.CopyFromImage(to.Image, buffer)
		slot.commands.Barrier(gpu.CopyTarget, gpu.HostRead)
		slot.commands.Submit(nil)
		slot.commands.Wait()
	}
	if err := r.device.Err(); err != nil {
		return nil, err
	}
	r.work = renderer.Work{}
	if counter != nil {
		r.work = renderer.Work(counter.Read())
	}
	return r.screen.picture(), nil
}

// begin readies the screen and uploads what the scene brings with it.
func (r *Renderer) begin(scene *renderer.Scene) (ready bool, err error) {
	if err := r.usable(); err != nil {
		return false, err
	}
	if ready, err := r.screen.ready(); !ready || err != nil {
		return false, err
	}
	if r.screen.resources == nil {
		r.plan()
	}
	err = r.load(scene.World, scene.Assets)
	return err == nil, err
}

// nextSlot waits for the oldest frame in flight and takes over its slot.
func (r *Renderer) nextSlot() *slot {
	r.turn = (r.turn + 1) % framesInFlight
	s := &r.slots[r.turn]
	s.commands.Wait()
	r.timed = renderer.Stats{}
	if s.timed != nil {
		for i, length := range s.timer.Read() {
			stage, name := renderer.PassPrepare, renderer.PassPrepare.String()
			if i > 0 {
				stage, name = s.timed.passes[i-1].stage, s.timed.passes[i-1].Name
			}
			r.timed.GPU += length
			r.timed.Passes[stage] += length
			r.timed.Timings.Add(name, length)
		}
		s.timed = nil
	}
	return s
}

func (r *Renderer) stats(wait time.Duration) renderer.Stats {
	stats := r.timed
	stats.Look = r.settings.Look
	stats.Path, stats.Draws, stats.Triangles, stats.Wait = r.settings.Path, len(r.frame.draws), r.frame.triangles, wait
	if r.level != nil {
		stats.Path = r.level.kind.name
	} else if stats.Path == renderer.AutoPath {
		stats.Path = autoPath(&r.settings, &r.device.Adapter, nil).name
	}
	return stats
}
