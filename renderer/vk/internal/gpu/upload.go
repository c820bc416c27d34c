//go:build cgo

package gpu

import "image"

const (
	stagingSize   = 2 << 20
	bytesPerTexel = 4
)

// uploader gathers copies to the device in one staging buffer, and runs them when
// the buffer is full or a frame is about to need them.
type uploader struct {
	commands    *Commands
	staging     *Buffer
	used, total int
	open        bool
	region      []Region
	images      []*Image // written since the last flush
}

// stage copies at least one unit of data, and at most what fits, to the staging buffer.
func (d *Device) stage(data []byte, unit int) (offset, size int) {
	u := &d.uploads
	if stagingSize-u.used < unit {
		d.FlushUploads()
	}
	if !u.open {
		u.commands.Begin()
		u.open = true
	}
	offset, size = u.used, min(len(data), (stagingSize-u.used)/unit*unit)
	copy(u.staging.Mapped[offset:], data[:size])
	u.used = (offset + size + 15) &^ 15
	u.total += size
	return offset, size
}

// WriteBuffer fills part of a buffer that no frame has used yet.
func (d *Device) WriteBuffer(to *Buffer, at int, data []byte) {
	for len(data) > 0 && d.err == nil {
		offset, size := d.stage(data, 1)
		if d.err == nil {
			d.uploads.commands.CopyBuffer(d.uploads.staging, offset, to, at, size)
		}
		at, data = at+size, data[size:]
	}
}

// WriteImage fills a rectangle of an image with 4-byte texels, and leaves the image
// ready to be sampled.
func (d *Device) WriteImage(to *Image, level, layer int, area image.Rectangle, texels []byte) {
	u, row := &d.uploads, area.Dx()*bytesPerTexel
	for texels = texels[:row*area.Dy()]; len(texels) > 0 && d.err == nil; {
		offset, size := d.stage(texels, row)
		if d.err != nil {
			return
		}
		if to.use != CopyTarget {
			u.commands.Transition(to, CopyTarget)
			u.images = append(u.images, to)
		}
		area.Max.Y = area.Min.Y + size/row
		u.region = append(u.region[:0], NewRegion(offset, level, layer, area))
		u.commands.CopyToImage(u.staging, to, u.region)
		area.Min.Y, texels = area.Max.Y, texels[size:]
	}
}

// MakeSampled lets shaders sample an image that nothing has written. What they get is undefined.
func (d *Device) MakeSampled(m *Image) {
	d.stage(nil, 1)
	if d.err == nil {
		d.uploads.commands.Transition(m, Sampled)
	}
}

// FlushUploads runs the pending copies and waits for them.
func (d *Device) FlushUploads() {
	u := &d.uploads
	if u.open && d.err == nil {
		for _, written := range u.images {
			u.commands.Transition(written, Sampled)
		}
		u.commands.Barrier(CopyTarget, Drawn)
		u.commands.Submit(nil)
		u.commands.Wait()
	}
	clear(u.images)
	u.open, u.used, u.images = false, 0, u.images[:0]
}
