package gpu

// #include "shim.h"
import "C"

import (
	"image"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Commands is a command buffer and the fence that says when it has run. Recording
// allocates nothing.
type Commands struct {
	device  *Device
	pool    vk.CommandPool
	handle  vk.CommandBuffer
	running bool
	inPass  bool

	// The binding hands these to C, so each is an allocation of its own without Go pointers.
	begin  *vk.CommandBufferBeginInfo
	fence  []vk.Fence
	pushed *uint32
}

// NewCommands makes a command buffer for the drawing queue.
func (s *Scope) NewCommands() *Commands {
	d := s.device
	c := &Commands{
		device: d,
		pool: create(s, "create a command pool", &vk.CommandPoolCreateInfo{
			SType: vk.StructureTypeCommandPoolCreateInfo, QueueFamilyIndex: d.drawFamily,
			Flags: vk.CommandPoolCreateFlags(vk.CommandPoolCreateTransientBit),
		}, vk.CreateCommandPool, vk.DestroyCommandPool),
		begin: &vk.CommandBufferBeginInfo{
			SType: vk.StructureTypeCommandBufferBeginInfo, Flags: vk.CommandBufferUsageFlags(vk.CommandBufferUsageOneTimeSubmitBit),
		},
		fence:  s.newFence(),
		pushed: new(uint32),
	}
	s.own(c.begin.Free)
	if d.err == nil {
		info := vk.CommandBufferAllocateInfo{SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: c.pool, CommandBufferCount: 1}
		defer info.Free()
		handles := make([]vk.CommandBuffer, 1)
		d.check("allocate a command buffer", vk.AllocateCommandBuffers(d.handle, &info, handles))
		c.handle = handles[0]
	}
	return c
}

// newFence returns a slice of one, as the binding takes fences.
func (s *Scope) newFence() []vk.Fence {
	return []vk.Fence{create(s, "create a fence", &vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}, vk.CreateFence, vk.DestroyFence)}
}

// Wait returns once the last submission has run.
func (c *Commands) Wait() {
	if d := c.device; c.running {
		d.check("wait for a frame", vk.WaitForFences(d.handle, 1, c.fence, vk.True, vk.MaxUint64))
		d.check("reset a fence", vk.ResetFences(d.handle, 1, c.fence))
		c.running = false
	}
}

// Begin starts recording afresh. If the device has failed after it, record nothing.
func (c *Commands) Begin() {
	c.Wait()
	if d := c.device; d.err == nil && d.check("reset commands", vk.ResetCommandPool(d.handle, c.pool, 0)) {
		d.check("begin commands", vk.BeginCommandBuffer(c.handle, c.begin))
	}
}

// Submit ends recording and runs the commands. If they draw to a swapchain's
// next image, name the swapchain.
func (c *Commands) Submit(swapchain *Swapchain) {
	d := c.device
	d.awaitPresent()
	var signal C.Handle
	if swapchain != nil {
		signal = raw(swapchain.drawn[swapchain.pacer.held[0]])
	}
	if d.check("record commands", vk.EndCommandBuffer(c.handle)) {
		c.running = d.check("submit commands", vk.Result(C.shimSubmit(d.shim, raw(d.drawQueue), raw(c.handle), signal, raw(c.fence[0]))))
	}
}

// BeginPass starts drawing to a framebuffer, whose first attachment is cleared to a colour and the others to zero, if its pass clears them.
func (c *Commands) BeginPass(f *Framebuffer, color [3]float32) {
	c.inPass = true
	C.shimBeginPass(c.device.shim, raw(c.handle), raw(f.pass), raw(f.handle), C.uint32_t(f.size.X), C.uint32_t(f.size.Y),
		C.float(color[0]), C.float(color[1]), C.float(color[2]))
}

// EndPass ends the pass.
func (c *Commands) EndPass() {
	c.inPass = false
	vk.CmdEndRenderPass(c.handle)
}

// BindPipeline selects the pipeline for later draws or dispatches.
func (c *Commands) BindPipeline(p *Pipeline) {
	vk.CmdBindPipeline(c.handle, p.layout.bindPoint, p.handle)
}

// BindSet puts a descriptor set in one of a layout's slots.
func (c *Commands) BindSet(layout *Layout, slot int, set *Set) {
	C.shimBindSet(c.device.shim, raw(c.handle), C.uint32_t(layout.bindPoint), raw(layout.handle), C.uint32_t(slot), raw(set.handle))
}

// Push gives a word to the first shader of later draws or dispatches.
func (c *Commands) Push(layout *Layout, word uint32) {
	*c.pushed = word
	vk.CmdPushConstants(c.handle, layout.handle, layout.pushStages, 0, 4, unsafe.Pointer(c.pushed))
}

// SetViewport fits later draws to a part of the framebuffer, until the pass ends.
func (c *Commands) SetViewport(area image.Rectangle) {
	C.shimSetViewport(c.device.shim, raw(c.handle), C.uint32_t(area.Min.X), C.uint32_t(area.Min.Y), C.uint32_t(area.Dx()), C.uint32_t(area.Dy()))
}

// BindVertices selects the buffer of one vertex input.
func (c *Commands) BindVertices(input int, b *Buffer, offset int) {
	C.shimBindVertices(c.device.shim, raw(c.handle), C.uint32_t(input), raw(b.handle), C.uint64_t(offset))
}

// BindIndices selects a buffer of 32-bit indices.
func (c *Commands) BindIndices(b *Buffer, offset int) {
	vk.CmdBindIndexBuffer(c.handle, b.handle, vk.DeviceSize(offset), vk.IndexTypeUint32)
}

// Draw draws vertices in order.
func (c *Commands) Draw(first, count, firstInstance, instances uint32) {
	vk.CmdDraw(c.handle, count, instances, first, firstInstance)
}

// DrawIndexed draws a run of indices.
func (c *Commands) DrawIndexed(first, count, firstInstance, instances uint32) {
	vk.CmdDrawIndexed(c.handle, count, instances, first, 0, firstInstance)
}

// IndirectDrawSize is the size of a VkDrawIndexedIndirectCommand in bytes.
const IndirectDrawSize = 20

// DrawIndirect makes the draw at an index of a buffer of commands.
func (c *Commands) DrawIndirect(draws *Buffer, index int) {
	vk.CmdDrawIndexedIndirect(c.handle, draws.handle, vk.DeviceSize(index*IndirectDrawSize), 1, IndirectDrawSize)
}

// DispatchRow is the width of the grid that [Commands.Dispatch] lays groups out in.
const DispatchRow = 4096

// Dispatch runs at least the given number of compute groups. They form rows, as a
// device need not allow over 65,535 in a line.
func (c *Commands) Dispatch(groups int) {
	vk.CmdDispatch(c.handle, uint32(min(groups, DispatchRow)), uint32((groups+DispatchRow-1)/DispatchRow), 1)
}

// CopyBuffer copies bytes between buffers.
func (c *Commands) CopyBuffer(from *Buffer, fromOffset int, to *Buffer, toOffset, size int) {
	C.shimCopyBuffer(c.device.shim, raw(c.handle), raw(from.handle), raw(to.handle), C.uint64_t(fromOffset), C.uint64_t(toOffset), C.uint64_t(size))
}

// CopyToImage fills regions of an image that is in use as a [CopyTarget].
func (c *Commands) CopyToImage(from *Buffer, to *Image, regions []Region) {
	first := unsafe.Pointer(unsafe.SliceData(regions))
	C.shimCopyToImage(c.device.shim, raw(c.handle), raw(from.handle), raw(to.handle), C.uint32_t(len(regions)), first)
}

// CopyFromImage reads an image that a pass left as a [CopySource].
func (c *Commands) CopyFromImage(from *Image, to *Buffer) {
	C.shimCopyFromImage(c.device.shim, raw(c.handle), raw(from.handle), raw(to.handle), C.uint32_t(from.Size.X), C.uint32_t(from.Size.Y))
}
