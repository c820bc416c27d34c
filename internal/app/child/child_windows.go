package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

func executable() (string, error) { return os.Executable() }

// handDown has a command inherit some files, and returns the numbers by which it will know them.
func handDown(command *exec.Cmd, files []*os.File) (numbers []string) {
	command.SysProcAttr = new(syscall.SysProcAttr)
	if command.Stdin == nil { // it has no use for a console
		command.SysProcAttr.CreationFlags = windows.CREATE_NO_WINDOW
	}
	for _, file := range files {
		handle := syscall.Handle(file.Fd())
		_ = syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT) // or starting fails
		command.SysProcAttr.AdditionalInheritedHandles = append(command.SysProcAttr.AdditionalInheritedHandles, handle)
		numbers = append(numbers, strconv.FormatUint(uint64(handle), 10))
	}
	return numbers
}

// inherit takes up a pipe, which a program that the mod runs will not hold open.
func inherit(number uintptr) *os.File {
	syscall.CloseOnExec(syscall.Handle(number))
	return os.NewFile(number, "pipe")
}

// exitNow skips the DLLs' own code, which ExitProcess would run, and which may have crashed or hung.
func exitNow(status int) {
	_ = windows.TerminateProcess(windows.CurrentProcess(), uint32(status)) // if it fails, the next line will do
	os.Exit(status)
}
