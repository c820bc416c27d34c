//go:build cgo

package gpu

// #include "shim.h"
import "C"

import vk "github.com/vulkan-go/vulkan"

// presenter presents on another goroutine. A software driver draws the whole frame
// before its present call returns, and meanwhile the next frame can be listed.
// The call holds the queue, so whatever else uses the queue must await it first.
type presenter struct {
	requests chan *Swapchain
	results  chan vk.Result
	pending  *Swapchain
}

func (d *Device) startPresenter() {
	requests, results := make(chan *Swapchain, 1), make(chan vk.Result, 1)
	d.presenter = presenter{requests: requests, results: results}
	go func() {
		for chain := range requests {
			results <- chain.presentNow()
		}
	}()
}

// Present shows the image from [Swapchain.Next] once it has been drawn.
func (c *Swapchain) Present() {
	c.presenting = c.pacer.take()
	c.presents++
	if p := &c.device.presenter; p.requests != nil {
		p.pending = c
		p.requests <- c
		return
	}
	c.note("show a frame", c.presentNow())
}

func (c *Swapchain) presentNow() vk.Result {
	d := c.device
	var id C.uint64_t
	if d.presentWait {
		id = C.uint64_t(c.presents)
	}
	return vk.Result(C.shimPresent(d.shim, raw(d.showQueue), raw(c.drawn[c.presenting]), raw(c.handle), C.uint32_t(c.presenting), id))
}

func (d *Device) awaitPresent() {
	if p := &d.presenter; p.pending != nil {
		p.pending.note("show a frame", <-p.results)
		p.pending = nil
	}
}

func (d *Device) stopPresenter() {
	d.awaitPresent()
	if d.presenter.requests != nil {
		close(d.presenter.requests)
	}
}
