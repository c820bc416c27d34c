package cin

import (
	"errors"
	"slices"
)

// leaves is how many nodes stand for pixels. Branches are numbered from there up.
const leaves = 256

type tree struct {
	root     uint16
	branches [leaves][2]uint16
}

// build joins the two rarest nodes until one is left. Of equals the lower number goes
// first. Branches are made in order of weight, so two queues stand in for a search.
func (t *tree) build(counts []byte) {
	var weights [2 * leaves]int
	waiting := make([]uint16, 0, leaves)
	for pixel, count := range counts {
		weights[pixel] = int(count)
		if count > 0 {
			waiting = append(waiting, uint16(pixel))
		}
	}
	slices.SortStableFunc(waiting, func(a, b uint16) int { return weights[a] - weights[b] })

	oldest, next := uint16(leaves), uint16(leaves) // the branches that have no parent yet
	for range len(waiting) - 1 {
		for side := range 2 {
			node := oldest
			if len(waiting) > 0 && (oldest == next || weights[waiting[0]] <= weights[oldest]) {
				node, waiting = waiting[0], waiting[1:]
			} else {
				oldest++
			}
			t.branches[next-leaves][side] = node
			weights[next] += weights[node]
		}
		next++
	}
	t.root = next - 1
}

// unpack reads code from its lowest bit, each pixel by the tree of the one before.
func unpack(pixels, code []byte, trees *[256]tree) error {
	t, bit := &trees[0], 0
	for i := range pixels {
		node := t.root
		for ; node >= leaves; bit++ {
			if bit>>3 >= len(code) {
				return errors.New("its picture ends early")
			}
			node = t.branches[byte(node)][code[bit>>3]>>(bit&7)&1]
		}
		pixels[i], t = byte(node), &trees[node]
	}
	return nil
}
