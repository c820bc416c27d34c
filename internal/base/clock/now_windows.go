package clock

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Go's own clock moves in steps of 0.5 to 15.6 ms here, which is longer than a GPU's frame.
var (
	kernel     = windows.NewLazySystemDLL("kernel32.dll")
	counter    = kernel.NewProc("QueryPerformanceCounter").Addr()
	hertz      = query(kernel.NewProc("QueryPerformanceFrequency").Addr())
	start      = time.Now()
	startTicks = query(counter)
)

// Now reads the performance counter.
func Now() time.Time { return start.Add(counted(query(counter)-startTicks, hertz)) }

// query calls a function that cannot fail. Proc.Call would allocate.
func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}
