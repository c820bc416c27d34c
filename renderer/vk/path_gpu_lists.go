//go:build cgo

package vk

import (
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// The sizes of shaders/sorted_list.glsl, in words.
const (
	commandWords = gpu.IndirectDrawSize / 4
	bands        = 24
	wordsPerDraw = commandWords + bands
	ticketWords  = 2
)

// sortedList is faces or instances that the device culls, and puts in indirect draws from front to back.
// Both phases use the same commands and output, one after the other.
type sortedList struct {
	path        *drivenPath
	cull, place *gpu.Pipeline
	set         *gpu.Set
	work        *gpu.Buffer

	items        int
	descriptions []drawDescription
	jobs         [phaseCount]uint32
}

// drawDescription is what a list's shaders know of a draw.
type drawDescription struct {
	output uint32    // where it starts in the work buffer, in words
	own    [4]uint32 // for the shader that includes sorted_list.glsl
}

// headWords is how much of a list's work buffer comes before its draws' output.
func headWords(items, draws int) int { return draws*wordsPerDraw + items*ticketWords }

func (p *drivenPath) newSortedList(file, variant string, tables *gpu.Buffer, workWords int) *sortedList {
	const usage = storageUsage | vulkan.BufferUsageIndirectBufferBit | vulkan.BufferUsageIndexBufferBit | vulkan.BufferUsageVertexBufferBit
	l := p.level
	work := l.scope.NewBuffer(4*workWords, usage, gpu.OnDevice)
	return &sortedList{
		path: p, cull: l.layouts.kernels.get(file, variant), place: l.layouts.kernels.get(file, withDefined(variant, "place")),
		set: l.kernelSet(tables, work, p.lists, p.pyramid.image), work: work,
	}
}

// submit has the list sorted in both phases of a frame. Its shader may have an input in the stream.
func (s *sortedList) submit(f *frame, input uint32) {
	if s.items == 0 {
		return
	}
	descriptions := writeRecords(&f.stream, s.descriptions...)
	for phase := range phaseCount {
		s.jobs[phase] = writeRecords(&f.stream, uint32(s.items), uint32(len(s.descriptions)), descriptions, input, uint32(phase), s.path.projections[phase])
	}
	s.path.sorted = append(s.path.sorted, s)
}

// indirect makes a draw take its size, and its instances or commands if it has any, from one of the list's.
func (s *sortedList) indirect(d *draw, number int) {
	d.source, d.indirect, d.first, d.output = fromIndirect, s.work, uint32(number), s.descriptions[number].output
}

// emptyLists clears the commands and bins, for compute shaders to fill.
func (p *drivenPath) emptyLists(c *gpu.Commands) {
	for _, s := range p.sorted {
		c.ZeroBuffer(s.work, 4*wordsPerDraw*len(s.descriptions))
	}
	c.Barrier(gpu.Anything, gpu.Computed)
}

func (p *drivenPath) sortLists(c *gpu.Commands, in phase) {
	k := p.level.layouts.kernels
	for _, s := range p.sorted {
		k.run(c, s.cull, s.set, s.jobs[in], groupsFor(s.items, itemsPerGroup))
	}
	c.Barrier(gpu.Computed, gpu.Computed)
	for _, s := range p.sorted {
		k.run(c, s.place, s.set, s.jobs[in], groupsFor(max(s.items, len(s.descriptions)), itemsPerGroup))
	}
	c.Barrier(gpu.Anything, gpu.Anything) // task shaders write too
}

// writeRecords writes values that hold whole words and no pointers, and returns where they start.
func writeRecords[T any](s *stream, records ...T) uint32 {
	data := gpu.Bytes(records)
	room, at := s.reserveBytes(len(data))
	copy(room, data)
	return at
}
