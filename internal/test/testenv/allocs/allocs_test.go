package allocs

import (
	"fmt"
	"io"
	"testing"
	"time"
)

var (
	kept    *byte
	matches int
)

func TestOneSmallAllocationInManyRunsCounts(t *testing.T) {
	run := 0
	count := Count(100, func() {
		run++
		if run == 50 {
			kept = new(byte)
		}
	})
	if count != 1 || kept == nil {
		t.Errorf("counted %d allocations, want 1", count)
	}
}

func TestAnotherGoroutinesAllocationsCount(t *testing.T) {
	ask, answer := make(chan int), make(chan []byte)
	defer close(ask)
	go func() {
		for size := range ask {
			answer <- make([]byte, size)
		}
	}()
	if count := Count(7, func() { ask <- 100; <-answer }); count != 7 {
		t.Errorf("counted %d allocations, want 7", count)
	}
}

func TestTypeCachesDoNotCount(t *testing.T) {
	values := []any{time.Second, time.March, time.Monday, io.EOF, 1, "text", 2.5, false}
	count := Count(100_000, func() {
		for _, value := range values {
			if _, ok := value.(fmt.Stringer); ok {
				matches++
			}
			switch value.(type) {
			case error, fmt.Stringer:
				matches++
			}
		}
	})
	if _, runtimes := profiled(); count != 0 || runtimes == 0 {
		t.Errorf("counted %d allocations, and %d of the runtime's", count, runtimes)
	}
}
