package clock

import (
	"math/big"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestCountersDoNotOverflowInYears(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hertz := rapid.Int64Range(1_000_000, 5_000_000_000).Draw(t, "hertz")
		ticks := rapid.Int64Range(0, hertz*10*365*24*3600).Draw(t, "ticks")
		want := new(big.Int).Mul(big.NewInt(ticks), big.NewInt(int64(time.Second)))
		want.Quo(want, big.NewInt(hertz))
		if got := counted(ticks, hertz); int64(got) != want.Int64() {
			t.Fatalf("%d ns, want %v", got, want)
		}
	})
}

// A busy machine lengthens some steps, but not the shortest of a thousand.
func TestStepsAreFarShorterThanAFrame(t *testing.T) {
	shortest := time.Hour
	for range 1000 {
		start, step := Now(), time.Duration(0)
		for step == 0 {
			step = Since(start)
		}
		shortest = min(shortest, step)
	}
	if shortest < 0 || shortest >= 100*time.Microsecond {
		t.Errorf("the clock moves in steps of %v", shortest)
	}
}
