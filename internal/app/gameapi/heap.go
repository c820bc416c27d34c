package gameapi

// maxHeap limits what a mod holds through TagMalloc, in bytes.
const maxHeap = 1 << 30

// blockOverhead is charged for each block, so that empty ones are not free.
const blockOverhead = 64

// A tag groups blocks that are freed together. A mod's are 32 bits.
type tag int64

// engineTag marks what the engine has put in a mod's memory.
const engineTag tag = 1 << 32

// heap keeps account of the blocks that the engine has allocated in a mod's memory.
type heap struct {
	code   Code
	blocks map[Address]block
	used   int
}

type block struct {
	size int
	tag  tag
}

func newHeap(code Code) heap { return heap{code: code, blocks: map[Address]block{}} }

// allocate returns zeroed memory.
func (h *heap) allocate(size int, group tag) Address {
	if size < 0 || size > maxHeap-h.used-blockOverhead {
		Faultf("asked for %d bytes, with %d of the limit of %d MiB in use", size, h.used, maxHeap>>20)
	}
	address := Address(h.code.Call(Allocate, uint64(max(size, 1))))
	if address == 0 {
		Faultf("asked for %d bytes, which is more than its memory has left", size)
	}
	h.blocks[address] = block{size, group}
	h.used += size + blockOverhead
	return address
}

// text copies a string into a block of the engine's.
func (h *heap) text(text string) Address {
	address := h.allocate(len(text)+1, engineTag)
	copy(h.code.Bytes(address, len(text)), text)
	return address
}

// free takes null too.
func (h *heap) free(address Address) {
	if address == 0 {
		return
	}
	h.used -= h.blocks[address].size + blockOverhead
	delete(h.blocks, address)
	h.code.Call(Free, uint64(address))
}

// freeForMod is free for an address that the mod has named.
func (h *heap) freeForMod(address Address) {
	if b, known := h.blocks[address]; address != 0 && (!known || b.tag == engineTag) {
		Faultf("freed %#x, which is not a block of its own", address)
	}
	h.free(address)
}

func (h *heap) freeTag(group tag) {
	for address, b := range h.blocks {
		if b.tag == group {
			h.free(address)
		}
	}
}

func (h *heap) freeAll() {
	for address := range h.blocks {
		h.free(address)
	}
}
