//go:build cgo

package vk

import (
	"unsafe"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

const framesInFlight = 2

// slot is what one frame in flight needs to itself.
type slot struct {
	number               int
	scope                *gpu.Scope
	commands             *gpu.Commands
	timer                *gpu.Timer   // nil on a queue without a clock
	timed                *frameGraph  // that the timer measured, or nil
	counter, meshCounter *gpu.Counter // nil on a device without pipeline statistics

	streamScope *gpu.Scope
	stream      *gpu.Buffer
	set         *gpu.Set
	// Where the frame's lists lie in the stream.
	instances, vertices, indices int
}

func newSlot(device *gpu.Device, number int) slot {
	scope := device.NewScope()
	return slot{
		number: number, scope: scope, commands: scope.NewCommands(), timer: scope.NewTimer(),
		counter: scope.NewCounter(false), meshCounter: scope.NewCounter(true), streamScope: device.NewScope(),
	}
}

func (s *slot) free() {
	s.streamScope.Free()
	s.scope.Free()
}

// fill copies a frame's lists to the device, in one sequential write.
func (s *slot) fill(f *frame, layouts *layouts) {
	copy(gpu.Bytes(f.words), gpu.Bytes(unsafe.Slice(&f.uniforms, 1)))
	lists := [...][]byte{gpu.Bytes(f.words), gpu.Bytes(f.instances), gpu.Bytes(f.vertices), gpu.Bytes(f.indices)}
	s.instances = len(lists[0])
	s.vertices = s.instances + len(lists[1])
	s.indices = s.vertices + len(lists[2])
	s.reserve(s.indices+len(lists[3]), layouts)
	room := s.stream.Mapped
	for _, list := range lists {
		room = room[copy(room, list):]
	}
}

// reserve makes the stream hold some bytes. The device must have finished with it.
func (s *slot) reserve(size int, layouts *layouts) {
	if s.stream == nil || s.stream.Size <= size {
		const usage = vulkan.BufferUsageUniformBufferBit | vulkan.BufferUsageStorageBufferBit | vulkan.BufferUsageVertexBufferBit |
			vulkan.BufferUsageIndexBufferBit | vulkan.BufferUsageTransferSrcBit
		s.streamScope.Free()
		s.stream = s.streamScope.NewBuffer(max(2*size, 2<<20), usage, gpu.Streamed)
		s.set = s.streamScope.NewSet(layouts.frame, gpu.Resource{Buffer: s.stream, Size: 4 * uniformWords}, gpu.Resource{Buffer: s.stream})
	}
}

// record turns the listed frame into commands that draw it to an output. It makes every
// object first, so that a failure leaves nothing half recorded. The counter may be nil.
func (r *Renderer) record(s *slot, to graph.Output, counter *gpu.Counter) bool {
	f, c := &r.frame, s.commands
	s.fill(f, r.layouts)
	to.Odd = f.history.number%2 == 1
	for i, step := range f.graph.steps {
		r.screen.resources.Bind(step, to)
		r.pipelines.find(f.drawsOf(i), step)
	}
	r.device.FlushUploads()
	c.Begin()
	if r.device.Err() != nil {
		return false
	}
	if r.settings.TimePasses && s.timer != nil {
		s.timed = f.graph
		s.timer.Start(c, 1+len(f.graph.steps))
	}
	if counter != nil {
		counter.Start(c)
		defer counter.Stop(c)
	}
	r.recordPreparation(s)
	s.endInterval(0)
	bound := bindings{slot: s, layout: r.layouts.graphics, withWorld: r.layouts.withWorld}
	c.BindSet(bound.layout, frameSlot, s.set)
	for i, step := range f.graph.steps {
		objects := r.screen.resources.Bind(step, to)
		if step.Begins {
			// If lavapipe learns the sample count only within the pass, it clears the whole picture
			// apart from drawing it, and each tile has left the cache when its turn comes.
			if i == 0 && len(f.draws) > 0 && !f.look.Deferred {
				bound.bindPipeline(f.draws[0].pipeline)
			}
			c.BeginPass(objects.Framebuffer, f.uniforms.background())
		}
		if compute := f.graph.passes[i].compute; compute != nil {
			compute(f, s, objects.Inputs)
		} else if objects.Inputs != nil {
			bound.bindInputs(f, objects.Inputs)
		}
		draws := f.drawsOf(i)
		for j := range draws {
			bound.draw(&draws[j])
		}
		if step.Ends {
			c.EndPass()
		}
		s.endInterval(1 + i)
	}
	f.scene = nil
	return true
}

func (s *slot) endInterval(interval int) {
	if s.timed != nil {
		s.timer.End(s.commands, interval)
	}
}

func (r *Renderer) recordPreparation(s *slot) {
	f, c := &r.frame, s.commands
	for _, pending := range f.copies {
		c.Transition(pending.image, gpu.CopyTarget)
		c.CopyToImage(s.stream, pending.image, f.regions[pending.first:][:pending.count])
		c.Transition(pending.image, gpu.Sampled)
	}
	if f.level != nil {
		f.level.path.compute(c, s)
		if f.level.rays != nil {
			f.level.rays.record(c)
		}
	}
}

// bindings remembers what is bound, so that a draw only binds what differs.
type bindings struct {
	slot              *slot
	layout, withWorld *gpu.Layout
	pipeline          *gpu.Pipeline
	sets              [inputSlot]*gpu.Set

	vertices, indices *gpu.Buffer
	instances         bool // the stream's
}

// bindInputs binds the rays' set anew, since the world's set unbinds all that follow it.
func (b *bindings) bindInputs(f *frame, inputs *gpu.Set) {
	b.slot.commands.BindSet(b.layout, inputSlot, inputs)
	if f.level != nil && f.level.rays != nil {
		b.slot.commands.BindSet(b.layout, raySlot, f.level.rays.set)
	}
}

func (b *bindings) draw(d *draw) {
	c := b.slot.commands
	b.bindPipeline(d.pipeline)
	for i, set := range d.sets {
		if set != nil && set != b.sets[i] {
			b.sets[i] = set
			c.BindSet(b.layout, i, set)
		}
	}
	if d.worldSet != nil {
		c.BindSet(b.withWorld, worldSlot, d.worldSet)
	}
	if d.pushed != 0 {
		c.Push(b.layout, d.pushed)
	}
	if !d.viewport.Empty() {
		c.SetViewport(d.viewport)
	}
	if d.source == fromMeshlets {
		c.DrawMeshTasks(d.count)
		return
	}
	b.bindVertices(d)
	if d.source == fromVertices {
		c.Draw(d.first, d.count, d.firstInstance, d.instances)
		return
	}
	if buffer, offset := b.orStream(d.indices, b.slot.indices); buffer != b.indices {
		b.indices = buffer
		c.BindIndices(buffer, offset)
	}
	switch d.source {
	case fromIndirect:
		c.DrawIndirect(d.indirect, int(d.first))
	case fromCounted:
		c.DrawCounted(d.indirect, 4*int(d.output), int(d.first)*gpu.IndirectDrawSize, d.count)
	default:
		c.DrawIndexed(d.first, d.count, d.firstInstance, d.instances)
	}
}

func (b *bindings) bindPipeline(pipeline *gpu.Pipeline) {
	if pipeline != b.pipeline {
		b.pipeline = pipeline
		b.slot.commands.BindPipeline(pipeline)
	}
}

func (b *bindings) bindVertices(d *draw) {
	c, inputs := b.slot.commands, len(d.variant.program.inputs)
	if buffer, offset := b.orStream(d.vertices, b.slot.vertices); inputs > 0 && buffer != b.vertices {
		b.vertices = buffer
		c.BindVertices(0, buffer, offset)
	}
	if inputs > 1 && d.source == fromIndirect {
		b.instances = false
		c.BindVertices(1, d.indirect, 4*int(d.output))
	} else if inputs > 1 && !b.instances {
		b.instances = true
		c.BindVertices(1, b.slot.stream, b.slot.instances)
	}
}

func (b *bindings) orStream(own *gpu.Buffer, streamOffset int) (*gpu.Buffer, int) {
	if own != nil {
		return own, 0
	}
	return b.slot.stream, streamOffset
}
