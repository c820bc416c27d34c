// Package allocs counts allocations for the tests that allow none.
//
// [testing.AllocsPerRun] does not serve them. It counts what the runtime allocates at
// random: for its own goroutines, and for the cache of a type assertion or switch, which
// grows on one miss in a thousand. And it rounds down, which hides a rare allocation.
package allocs

import (
	"runtime"
	"slices"
	"strings"
)

// excused are the functions whose allocations are not the work of the code under test.
var excused = []string{
	"runtime.buildTypeAssertCache",
	"runtime.buildInterfaceSwitchCache",
	"runtime.acquireSudog",                                       // refills a cache that a collection has emptied
	"runtime.runFinalizers",                                      // for older garbage
	"github.com/q2vk/q2vk/internal/test/testenv/allocs.profiled", // a change of rate samples the next allocation
}

// Count calls f once to warm up and then runs times, and returns how many allocations
// those runs made in all, on any goroutine. The runtime's own do not count, and tiny
// objects that share a block of 16 bytes count as one.
func Count(runs int, f func()) int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	f()
	before, _ := profiled()
	runtime.MemProfileRate = 1
	for range runs {
		f()
	}
	runtime.MemProfileRate = 0
	after, _ := profiled()
	return after - before
}

// profiled counts the allocations in the memory profile.
func profiled() (ours, runtimes int) {
	runtime.GC() // which updates the profile, and drops the open block of tiny objects
	var records []runtime.MemProfileRecord
	n, complete := runtime.MemProfile(nil, true)
	for !complete {
		records = make([]runtime.MemProfileRecord, n)
		n, complete = runtime.MemProfile(records, true)
	}
	for _, record := range records[:n] {
		if isRuntimesOwn(record.Stack()) {
			runtimes += int(record.AllocObjects)
		} else {
			ours += int(record.AllocObjects)
		}
	}
	return ours, runtimes
}

func isRuntimesOwn(stack []uintptr) bool {
	allRuntime := true
	for frames, more := runtime.CallersFrames(stack), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.Contains(excused, frame.Function) {
			return true
		}
		allRuntime = allRuntime && strings.HasPrefix(frame.Function, "runtime.")
	}
	return allRuntime
}
