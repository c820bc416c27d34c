package soft

import (
	"math/rand/v2"
	"testing"
)

func TestARowAgreesWithADepthBuffer(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		width := 1 + random.Int32N(60)
		var row nearest
		row.reset(int(width))
		depths, owners := make([]float64, width), make([]int32, width)
		for polygon := range random.Int32N(30) {
			from := random.Int32N(width)
			s := segment{end: from + 1 + random.Int32N(width-from), polygon: polygon, depth: 1 + random.Float64(), slope: (random.Float64() - 0.5) / 30}
			row.insert(s, from, random.IntN(40))
			for x := from; x < s.end; x++ {
				if depth := s.depth + s.slope*float64(x); depth*(1-depthMargin) > depths[x] {
					depths[x], owners[x] = depth, polygon+1
				}
			}
		}
		x := int32(0)
		for _, s := range row {
			if s.end <= x {
				t.Fatalf("seed %d: a segment is empty: %v", seed, row)
			}
			for ; x < s.end; x++ {
				if s.polygon != owners[x]-1 {
					t.Fatalf("seed %d: column %d shows polygon %d, want %d", seed, x, s.polygon, owners[x]-1)
				}
			}
		}
		if x != width {
			t.Fatalf("seed %d: the row ends at %d of %d", seed, x, width)
		}
	}
}
