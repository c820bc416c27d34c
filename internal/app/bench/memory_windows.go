package bench

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// peakMemory is the most bytes that the process has had resident, or zero if unknown.
func peakMemory() uint64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, pageFaults uint32
		peakWorkingSet   uintptr
		_                [7]uintptr
	}
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
	_, _, _ = query.Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return uint64(counters.peakWorkingSet)
}
