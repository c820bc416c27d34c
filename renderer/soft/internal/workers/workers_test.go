package workers

import (
	"slices"
	"testing"
)

func TestEachIndexIsDoneOnceAndNoWorkerTwiceAtATime(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		pool := New(workers)
		for count := range 200 {
			done, busy := make([]int, count), make([]int, workers)
			pool.Run(count, func(worker, index int) {
				busy[worker]++
				done[index] += busy[worker]
				busy[worker]--
			})
			if !slices.Equal(done, slices.Repeat([]int{1}, count)) {
				t.Fatalf("%d workers did %v", workers, done)
			}
		}
		pool.Close()
	}
}
