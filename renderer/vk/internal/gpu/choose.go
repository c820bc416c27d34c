//go:build cgo

package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	vk "github.com/vulkan-go/vulkan"
)

// Depth runs from 1 at the eye to 0 at infinity, which suits floating point best.
var depthPreference = []vk.Format{vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32, vk.FormatD16Unorm}

// ChooseAdapter picks the device with the given index or part of a name, or with
// neither, the most capable one.
func ChooseAdapter(adapters []Adapter, wanted string, present bool) (Adapter, error) {
	if len(adapters) == 0 {
		return Adapter{}, errors.New("no Vulkan device was found: " + installAdvice)
	}
	named := slices.DeleteFunc(slices.Clone(adapters), func(a Adapter) bool { return !a.answersTo(wanted, len(adapters)) })
	if len(named) == 0 {
		return Adapter{}, fmt.Errorf("no Vulkan device matches %q: choose from %s", wanted, listAdapters(adapters))
	}
	usable := slices.DeleteFunc(slices.Clone(named), func(a Adapter) bool {
		_, _, ok := a.chooseQueues(present)
		return !ok || len(a.DepthFormats) == 0
	})
	if len(usable) == 0 {
		return Adapter{}, fmt.Errorf("%s cannot draw here: choose another with --device, or %s", listAdapters(named), installAdvice)
	}
	return slices.MaxFunc(usable, func(a, b Adapter) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.localMemory(), b.localMemory()))
	}), nil
}

// A number past the last index is part of a name, as in "4090".
func (a *Adapter) answersTo(wanted string, count int) bool {
	if index, err := strconv.Atoi(wanted); err == nil && index < max(count, 10) {
		return index == a.Index
	}
	return strings.Contains(strings.ToLower(a.Name), strings.ToLower(wanted))
}

func listAdapters(adapters []Adapter) string {
	names := make([]string, len(adapters))
	for i, a := range adapters {
		names[i] = fmt.Sprintf("%d (%s)", a.Index, a.Name)
	}
	return strings.Join(names, ", ")
}

func (a *Adapter) rank() int {
	return slices.Index([]string{"software", "other", "virtual", "integrated", "discrete"}, a.KindName())
}

func (a *Adapter) localMemory() (size uint64) {
	for _, kind := range a.Memory {
		if kind.Flags&vk.MemoryPropertyDeviceLocalBit != 0 {
			size = max(size, kind.HeapSize)
		}
	}
	return size
}

// chooseQueues prefers one family that does everything.
func (a *Adapter) chooseQueues(present bool) (draw, show int, ok bool) {
	draw, best := -1, -1
	for index, family := range a.Queues {
		score := 0
		if family.Compute {
			score += 2
		}
		if family.Present {
			score++
		}
		if family.Graphics && score > best {
			draw, best = index, score
		}
	}
	if draw < 0 || !present || a.Queues[draw].Present {
		return draw, draw, draw >= 0
	}
	show = slices.IndexFunc(a.Queues, func(family QueueFamily) bool { return family.Present })
	return draw, show, show >= 0
}

// Computes reports whether the queue that draws can also compute.
func (a *Adapter) Computes() bool {
	draw, _, ok := a.chooseQueues(false)
	return ok && a.Queues[draw].Compute
}

// ChooseSamples is the largest sample count that the device has, up to the wanted one.
func (a *Adapter) ChooseSamples(wanted int) int {
	for count := 64; count > 1; count /= 2 {
		if count <= wanted && a.Limits.Samples&vk.SampleCountFlags(count) != 0 {
			return count
		}
	}
	return 1
}

// Residence says who reads and writes a resource.
type Residence uint8

// The residences. All but OnDevice are mapped and coherent.
const (
	OnDevice Residence = iota
	Streamed           // written by the CPU for each frame and read by shaders
	Staged             // written by the CPU and copied once
	ReadBack           // written by the device and read by the CPU
)

const (
	deviceLocal = vk.MemoryPropertyDeviceLocalBit
	hostVisible = vk.MemoryPropertyHostVisibleBit
	hostCached  = vk.MemoryPropertyHostCachedBit
	mappable    = hostVisible | vk.MemoryPropertyHostCoherentBit
)

// memoryOrder lists the allowed memory types that suit a residence, best first.
func (a *Adapter) memoryOrder(allowed uint32, residence Residence) []int {
	wish := [...]struct{ needed, liked, disliked vk.MemoryPropertyFlagBits }{
		OnDevice: {0, deviceLocal, hostVisible},
		Streamed: {mappable, deviceLocal, hostCached},
		Staged:   {mappable, 0, deviceLocal | hostCached},
		ReadBack: {mappable, hostCached, deviceLocal},
	}[residence]
	var order []int
	for index, kind := range a.Memory {
		// Lazy, protected and vendors' own kinds need features that are not enabled.
		ordinary := kind.Flags&^(deviceLocal|mappable|hostCached) == 0
		if allowed&(1<<index) != 0 && ordinary && kind.Flags&wish.needed == wish.needed {
			order = append(order, index)
		}
	}
	score := func(index int) int {
		flags := a.Memory[index].Flags
		return 4*bits.OnesCount32(uint32(flags&wish.liked)) - bits.OnesCount32(uint32(flags&wish.disliked))
	}
	slices.SortStableFunc(order, func(x, y int) int { return score(y) - score(x) })
	return order
}

type surfaceFormat struct {
	format vk.Format
	space  vk.ColorSpace
}

// chooseSurfaceFormat prefers formats that store what shaders write: Quake's art is
// lit and blended without conversion.
func chooseSurfaceFormat(offered []surfaceFormat) (surfaceFormat, bool) {
	for _, format := range []vk.Format{
		vk.FormatB8g8r8a8Unorm, vk.FormatR8g8b8a8Unorm, vk.FormatA2r10g10b10UnormPack32, vk.FormatA2b10g10r10UnormPack32,
		vk.FormatB8g8r8a8Srgb, vk.FormatR8g8b8a8Srgb,
	} {
		if wanted := (surfaceFormat{format, vk.ColorSpaceSrgbNonlinear}); slices.Contains(offered, wanted) {
			return wanted, true
		}
	}
	return surfaceFormat{}, false
}

// choosePresentMode falls back to FIFO, which every window has, and never to a mode that tears.
func choosePresentMode(offered []vk.PresentMode, wanted vk.PresentMode) vk.PresentMode {
	switch {
	case slices.Contains(offered, wanted):
		return wanted
	case wanted == vk.PresentModeImmediate && slices.Contains(offered, vk.PresentModeMailbox):
		return vk.PresentModeMailbox
	default:
		return vk.PresentModeFifo
	}
}

func isFIFO(mode vk.PresentMode) bool {
	return mode == vk.PresentModeFifo || mode == vk.PresentModeFifoRelaxed
}

// chooseImageCount gives FIFO two images, so that no frame can queue, and the uncapped modes
// a third, so that drawing need not wait. A window with no limit has a most of 0.
func chooseImageCount(mode vk.PresentMode, least, most uint32) uint32 {
	count := uint32(3)
	if isFIFO(mode) {
		count = 2
	}
	return min(max(count, least), cmp.Or(most, math.MaxUint32))
}
