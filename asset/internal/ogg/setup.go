package ogg

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// The limits on a stream's codebooks, each many times what encoders use.
const (
	maxEntries = 1 << 15 // in one
	maxValues  = 1 << 22 // entries times dimensions, in all
)

// checkCodebooks walks the start of a setup header. The decoder allocates whatever a
// codebook claims, and never returns from one that has no codes or no dimensions.
func checkCodebooks(setup []byte) error {
	r := bitReader{data: setup}
	values := 0
	for book := range r.read(8) + 1 {
		r.read(24) // a signature, which the decoder checks
		dimensions, entries := r.read(16), r.read(24)
		if values += dimensions * entries; entries > maxEntries || values > maxValues {
			return fmt.Errorf("its codebooks are over the limits of %d entries each and %d values in all", maxEntries, maxValues)
		}
		if codes := r.skipLengths(entries); codes == 0 || dimensions == 0 {
			return fmt.Errorf("codebook %d is empty", book)
		}
		if lookup := r.read(4); lookup != 0 {
			r.position += 64 // the least value and the step
			size, count := r.read(4)+1, entries*dimensions
			if lookup == 1 {
				count = int(math.Pow(float64(entries), 1/float64(dimensions))) // as the decoder counts them
			}
			r.position += 1 + size*count
		}
	}
	if r.position > 8*len(setup) {
		return errors.New("its codebooks are cut short")
	}
	return nil
}

// skipLengths returns how many entries have a code, or 0 if their lengths make no sense.
func (r *bitReader) skipLengths(entries int) (codes int) {
	const longest = 32
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; codes < entries && length <= longest; length++ {
			codes += r.read(bits.Len(uint(entries - codes)))
		}
		if codes != entries {
			return 0
		}
		return codes
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.position += 5
			codes++
		}
	}
	return codes
}

// bitReader takes the lowest bit first, and reads zeros past the end.
type bitReader struct {
	data     []byte
	position int
}

func (r *bitReader) read(count int) (value int) {
	for i := range count {
		if at := r.position + i; at>>3 < len(r.data) {
			value |= int(r.data[at>>3]>>(at&7)&1) << i
		}
	}
	r.position += count
	return value
}
