// Package allocs counts allocations for the tests that allow none.
//
// [testing.AllocsPerRun] does not serve them. It counts what the runtime allocates at
// random: for its own goroutines, and for the cache of a type assertion or switch, which
// grows on one miss in a thousand. And it rounds down, which hides a rare allocation.
package allocs

import (
	"runtime"
	"strings"
)

// Count calls f once to warm up and then runs times, and returns how many allocations
// those runs made in all, on any goroutine. The runtime's own do not count.
func Count(runs int, f func()) int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	ownBefore := runtimesOwn()
	f()

	// The total comes from the statistics, since the profile misses some tiny objects.
	var before, after runtime.MemStats
	runtime.MemProfileRate = 1
	runtime.ReadMemStats(&before)
	for range runs {
		f()
	}
	runtime.ReadMemStats(&after)
	runtime.MemProfileRate = 0
	return max(int(after.Mallocs-before.Mallocs)-(runtimesOwn()-ownBefore), 0)
}

// runtimesOwn counts the runtime's own allocations in the memory profile.
func runtimesOwn() (count int) {
	runtime.GC() // which brings the profile up to date
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, n)
		n, complete = runtime.MemProfile(records, true)
	}
	for _, record := range records[:n] {
		if isRuntimesOwn(record.Stack()) {
			count += int(record.AllocObjects)
		}
	}
	return count
}

func isRuntimesOwn(stack []uintptr) bool {
	for frames, more := runtime.CallersFrames(stack), true; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		case frame.Function == "runtime.buildTypeAssertCache", frame.Function == "runtime.buildInterfaceSwitchCache":
			return true
		case !strings.HasPrefix(frame.Function, "runtime."):
			return false
		}
	}
	return true
}
