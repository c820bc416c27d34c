//go:build cgo

package gpu

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	vk "github.com/vulkan-go/vulkan"
	"pgregory.net/rapid"
)

const (
	gigabyte      = 1 << 30
	vendorMemory  = 0xc0 // VK_AMD_device_coherent_memory
	lazyMemory    = vk.MemoryPropertyLazilyAllocatedBit
	anyMemoryType = ^uint32(0)
)

// Devices in the shapes that real drivers report, which lavapipe's one queue and one
// memory type cannot show.
var (
	discrete = Adapter{
		Name: "Discrete 4090", Kind: vk.PhysicalDeviceTypeDiscreteGpu, DepthFormats: depthPreference,
		Queues: []QueueFamily{{Graphics: true, Compute: true, Present: true}, {}, {Compute: true, Present: true}},
		Memory: []MemoryType{
			{0, 32 * gigabyte}, {deviceLocal, 24 * gigabyte}, {mappable, 32 * gigabyte},
			{mappable | hostCached, 32 * gigabyte}, {deviceLocal | mappable, 246 << 20},
		},
		Limits: Limits{Samples: 1 | 2 | 4 | 8},
	}
	integrated = Adapter{
		Name: "Integrated Radeon", Kind: vk.PhysicalDeviceTypeIntegratedGpu, DepthFormats: []vk.Format{vk.FormatD32Sfloat},
		Queues: []QueueFamily{{Compute: true}, {Graphics: true, Compute: true}, {Present: true}},
		Memory: []MemoryType{
			{deviceLocal | vendorMemory, 2 * gigabyte}, {deviceLocal, 2 * gigabyte}, {mappable, 8 * gigabyte}, {mappable | hostCached, 8 * gigabyte},
		},
	}
	tiler = Adapter{
		Name: "Integrated tiler", Kind: vk.PhysicalDeviceTypeIntegratedGpu, DepthFormats: []vk.Format{vk.FormatD16Unorm},
		Queues: []QueueFamily{{Graphics: true, Compute: true}},
		Memory: []MemoryType{
			{deviceLocal | lazyMemory, 4 * gigabyte}, {deviceLocal | hostVisible | hostCached, 4 * gigabyte}, {deviceLocal | mappable, 4 * gigabyte},
		},
	}
	software = Adapter{
		Name: "llvmpipe", Kind: vk.PhysicalDeviceTypeCpu, DepthFormats: depthPreference,
		Queues: []QueueFamily{{Graphics: true, Compute: true, Present: true}},
		Memory: []MemoryType{{deviceLocal | mappable | hostCached, 64 * gigabyte}},
		Limits: Limits{Samples: 1 | 4},
	}
)

func machine(adapters ...Adapter) []Adapter {
	for i := range adapters {
		adapters[i].Index = i
	}
	return adapters
}

func TestChooseAdapter(t *testing.T) {
	for _, test := range []struct {
		name     string
		adapters []Adapter
		wanted   string
		present  bool
		outcome  string // the name, or part of the error
	}{
		{"discrete first", machine(software, integrated, discrete), "", true, discrete.Name},
		{"the integrated one with more memory", machine(software, integrated, tiler), "", false, tiler.Name},
		{"only one that can present", machine(software, tiler, integrated), "", true, integrated.Name},
		{"by index", machine(discrete, software), "1", true, software.Name},
		{"by name", machine(discrete, software), "LLVM", true, software.Name},
		{"a number in a name", machine(software, discrete), "4090", true, discrete.Name},
		{"an unknown name lists the others", machine(discrete, software), "voodoo", true, "0 (Discrete 4090), 1 (llvmpipe)"},
		{"a named one that cannot present", machine(tiler, software), "tiler", true, "cannot draw here"},
		{"none says what to install", nil, "", false, "mesa-vulkan-drivers"},
	} {
		chosen, err := ChooseAdapter(test.adapters, test.wanted, test.present)
		if chosen.Name != test.outcome && (err == nil || !strings.Contains(err.Error(), test.outcome)) {
			t.Errorf("%s: got %q, %v", test.name, chosen.Name, err)
		}
	}
}

func TestChooseQueues(t *testing.T) {
	if draw, show, ok := discrete.chooseQueues(true); !ok || draw != 0 || show != 0 {
		t.Errorf("one family does it all, but got %d and %d", draw, show)
	}
	if draw, show, ok := integrated.chooseQueues(true); !ok || draw != 1 || show != 2 {
		t.Errorf("drawing and presenting are apart, but got %d and %d", draw, show)
	}
}

func TestMemoryOrder(t *testing.T) {
	for _, test := range []struct {
		adapter   Adapter
		allowed   uint32
		residence Residence
		want      []int
	}{
		{discrete, anyMemoryType, OnDevice, []int{1, 4, 0, 2, 3}},
		{discrete, anyMemoryType, Streamed, []int{4, 2, 3}},
		{discrete, anyMemoryType, Staged, []int{2, 3, 4}},
		{discrete, anyMemoryType, ReadBack, []int{3, 2, 4}},
		{discrete, 0b00101, OnDevice, []int{0, 2}},
		{integrated, anyMemoryType, OnDevice, []int{1, 2, 3}},
		{tiler, anyMemoryType, OnDevice, []int{1, 2}},
		{tiler, anyMemoryType, ReadBack, []int{2}}, // the cached type is not coherent
	} {
		if got := test.adapter.memoryOrder(test.allowed, test.residence); !slices.Equal(got, test.want) {
			t.Errorf("%s, residence %d: got %v, want %v", test.adapter.Name, test.residence, got, test.want)
		}
	}
}

func TestAFullMemoryTypeIsPassedOver(t *testing.T) {
	full := []int{4}
	allocate := func(kind int, _ uint64) (vk.DeviceMemory, vk.Result) {
		if slices.Contains(full, kind) {
			return vk.NullDeviceMemory, vk.ErrorOutOfDeviceMemory
		}
		return vk.NullDeviceMemory, vk.Success
	}
	streamed := need{size: 1 << 20, alignment: 256, kinds: anyMemoryType, use: blockUse{residence: Streamed}}
	if b, err := newBlock(&discrete, streamed, allocate); err != nil || b.kind != 2 {
		t.Errorf("got %+v, %v", b, err)
	}
	full = []int{2, 3, 4}
	if _, err := newBlock(&discrete, streamed, allocate); err == nil || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("with every type full: %v", err)
	}
}

func TestBlocksAlignAndNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, end := block{size: 1 << 20, kind: 1}, uint64(0)
		for range 40 {
			n := need{
				size: rapid.Uint64Range(1, 1<<17).Draw(t, "size"), alignment: 1 << rapid.IntRange(0, 16).Draw(t, "alignment"),
				kinds: rapid.Uint32Range(1, 3).Draw(t, "kinds"), use: blockUse{images: rapid.Bool().Draw(t, "image")},
			}
			offset, ok := b.take(n)
			if !ok {
				continue
			}
			if offset%n.alignment != 0 || offset < end || offset+n.size > b.size || n.use.images || n.kinds == 1 {
				t.Fatalf("%+v went to %d after %d", n, offset, end)
			}
			end = offset + n.size
		}
	})
}

func TestWindowChoices(t *testing.T) {
	const hdr = vk.ColorSpace(1000104008)
	offered := []surfaceFormat{{vk.FormatB8g8r8a8Srgb, 0}, {vk.FormatB8g8r8a8Unorm, hdr}, {vk.FormatR8g8b8a8Unorm, 0}}
	if got, _ := chooseSurfaceFormat(offered); got != offered[2] {
		t.Errorf("format %v", got)
	}
	if got, ok := chooseSurfaceFormat(offered[:2]); !ok || got != offered[0] {
		t.Errorf("with only sRGB: %v", got)
	}
	if _, ok := chooseSurfaceFormat([]surfaceFormat{{vk.FormatR5g6b5UnormPack16, 0}}); ok {
		t.Error("a 16-bit window was accepted")
	}
	wayland := []vk.PresentMode{vk.PresentModeMailbox, vk.PresentModeFifo}
	if choosePresentMode(wayland, vk.PresentModeImmediate) != vk.PresentModeMailbox ||
		choosePresentMode(wayland, vk.PresentModeFifoRelaxed) != vk.PresentModeFifo {
		t.Error("a missing present mode fell back to the wrong one")
	}
	if x11 := []vk.PresentMode{vk.PresentModeImmediate, vk.PresentModeFifo}; choosePresentMode(x11, vk.PresentModeMailbox) != vk.PresentModeFifo {
		t.Error("the mode that never tears fell back to one that does")
	}
	counts := []uint32{
		chooseImageCount(vk.PresentModeFifo, 2, 8), chooseImageCount(vk.PresentModeFifoRelaxed, 1, 0), chooseImageCount(vk.PresentModeFifo, 4, 0),
		chooseImageCount(vk.PresentModeMailbox, 2, 0), chooseImageCount(vk.PresentModeImmediate, 2, 2),
	}
	if !slices.Equal(counts, []uint32{2, 2, 4, 3, 2}) {
		t.Errorf("images %v", counts)
	}
	if got := []int{discrete.ChooseSamples(16), discrete.ChooseSamples(3), software.ChooseSamples(2)}; !slices.Equal(got, []int{8, 2, 1}) {
		t.Errorf("samples %v", got)
	}
}

func TestTimestampsWrap(t *testing.T) {
	lengths := make([]time.Duration, 3)
	intervalLengths(lengths, []uint64{1<<36 - 10, 10, 8, 30}, 36, 50)
	if !slices.Equal(lengths, []time.Duration{1000, 0, 1000}) {
		t.Errorf("got %v", lengths)
	}
}

func TestADamagedPipelineCacheIsIgnored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "cache")
	if err := writeChecksummed(path, []byte("pipelines")); err != nil || string(readChecksummed(path)) != "pipelines" {
		t.Fatalf("read %q, %v", readChecksummed(path), err)
	}
	if err := os.Truncate(path, 36); err != nil || readChecksummed(path) != nil {
		t.Errorf("read %q, %v", readChecksummed(path), err)
	}
}

func TestIntervalsThatRanTogetherShareTheirTotal(t *testing.T) {
	s, apart, together := make(shares, 3), []time.Duration{100, 300, 0}, []time.Duration{790, 5, 5}
	s.apply(apart, true)
	s.apply(together, false)
	if !slices.Equal(apart, []time.Duration{100, 300, 0}) || !slices.Equal(together, []time.Duration{200, 600, 0}) {
		t.Errorf("apart %v, together %v", apart, together)
	}
}
