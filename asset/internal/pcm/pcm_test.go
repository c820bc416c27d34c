package pcm

import (
	"math"
	"testing"
)

func TestFromFloatClips(t *testing.T) {
	for sample, want := range map[float64]int16{0.5: 16383, -0.5: -16383, 7: 32767, math.Inf(-1): -32767, math.NaN(): 0} {
		if got := FromFloat(float32(sample)); got != want {
			t.Errorf("%v became %d, want %d", sample, got, want)
		}
	}
}
