//go:build !windows

package child

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
)

// executable is this very program on Linux, even if an upgrade has replaced its file.
func executable() (string, error) {
	const self = "/proc/self/exe"
	if _, err := os.Stat(self); err == nil && runtime.GOOS == "linux" {
		return self, nil
	}
	return os.Executable()
}

// handDown has a command inherit some files, and returns the numbers by which it will know them.
func handDown(command *exec.Cmd, files []*os.File) (numbers []string) {
	const first = 3
	command.ExtraFiles = files
	for i := range files {
		numbers = append(numbers, strconv.Itoa(first+i))
	}
	return numbers
}

// inherit takes up a pipe, which a program that the mod runs will not hold open. Waiting on
// it takes no thread.
func inherit(number uintptr) *os.File {
	syscall.CloseOnExec(int(number))
	_ = syscall.SetNonblock(int(number), true) // it works either way
	return os.NewFile(number, "pipe")
}

func exitNow(status int) { os.Exit(status) }
