package ogg

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// The limits on a stream's codebooks, each many times what encoders use.
const (
	maxEntries    = 1 << 15 // in one
	maxDimensions = 1 << 8
	maxValues     = 1 << 22 // entries times dimensions, in all
)

// checkSetup walks the parts of a setup header from which the decoder takes sizes.
func checkSetup(setup []byte) error {
	r := bitReader{data: setup}
	if err := r.checkCodebooks(); err != nil {
		return err
	}
	transforms := r.read(6) + 1
	r.position += 16 * transforms
	for range r.read(6) + 1 {
		r.skipFloor()
	}
	return r.checkResidues()
}

// checkCodebooks is needed because the decoder allocates whatever a codebook claims, and
// never returns from one that has no codes or no dimensions.
func (r *bitReader) checkCodebooks() error {
	values := 0
	for book := range r.read(8) + 1 {
		r.read(24) // a signature, which the decoder checks
		dimensions, entries := r.read(16), r.read(24)
		values += dimensions * entries
		if entries > maxEntries || dimensions > maxDimensions || values > maxValues {
			return fmt.Errorf("its codebooks are over the limits of %d entries and %d dimensions each, and %d values in all", maxEntries, maxDimensions, maxValues)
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
	if r.position > 8*len(r.data) {
		return errors.New("its codebooks are cut short")
	}
	return nil
}

func (r *bitReader) skipFloor() {
	if kind := r.read(16); kind == 0 {
		r.position += 8 + 16 + 16 + 6 + 8 // its order, rate, map size and amplitude
		books := r.read(4) + 1
		r.position += 8 * books
		return
	}
	var partitions [16]int // of each class
	classes, points := 1, 0
	for range r.read(5) {
		class := r.read(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	for _, count := range partitions[:classes] {
		points += count * (r.read(3) + 1)
		subclassBits := r.read(2)
		r.position += 8 * (min(subclassBits, 1) + 1<<subclassBits) // a master book, and one for each subclass
	}
	r.read(2) // the multiplier
	pointBits := r.read(4)
	r.position += points * pointBits
}

// checkResidues is needed because the decoder takes a negative length for gigabytes.
func (r *bitReader) checkResidues() error {
	for residue := range r.read(6) + 1 {
		r.read(16) // its kind
		if begin, end := r.read(24), r.read(24); end < begin {
			return fmt.Errorf("residue %d ends before it begins", residue)
		}
		r.read(24) // the size of a partition
		classes, books := r.read(6)+1, 0
		r.read(8) // the book of classes
		for range classes {
			books += bits.OnesCount(uint(r.read(3)))
			if r.read(1) == 1 {
				books += bits.OnesCount(uint(r.read(5)))
			}
		}
		r.position += 8 * books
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
