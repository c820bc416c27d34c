package main

import (
	"context"
	"os"
	"time"
	"unsafe"

	"github.com/alecthomas/kong"
	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// q2vk.exe is a console program, so that shells wait for it and get its status. Its manifest
// asks Windows to open no console for it; versions before Windows 11 24H2 open one anyway.

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	allocConsole          = kernel32.NewProc("AllocConsole")
	freeConsole           = kernel32.NewProc("FreeConsole")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
	getConsoleWindow      = kernel32.NewProc("GetConsoleWindow")
	setConsoleCtrlHandler = kernel32.NewProc("SetConsoleCtrlHandler")
)

// arrangeConsole leaves a game that was started from the desktop with no console, and any
// other command with one. A shell's console, and streams to files and pipes, stay as they are.
func arrangeConsole(ctx context.Context, args []string) context.Context {
	switch {
	case ownsConsoleWindow() && isGame(args):
		closeConsole()
	case !isOpen(os.Stderr) && !isGame(args):
		return openConsole(ctx)
	}
	return ctx
}

// alert shows a fatal error in a message box if there is no console, or only one that is
// about to close. A server that fails long after its start just ends, so that it can be restarted.
func alert(message string, ran time.Duration) {
	const startTime, servicesSession = time.Minute, 0
	var session uint32
	if windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &session) != nil || session == servicesSession {
		return // nobody could close the box
	}
	if !isOpen(os.Stderr) || isConsole(os.Stderr) && ownsConsoleWindow() && ran < startTime {
		_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(message), windows.StringToUTF16Ptr("q2vk"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}

// isGame reports whether a command line, right or wrong, names no command other than play.
func isGame(args []string) bool {
	args, _ = splitConsoleCommands(args)
	traced, err := kong.Trace(newParser(new(commandLine)), args)
	return err != nil || traced.Selected() == nil || traced.Selected().Name == "play"
}

func isOpen(stream *os.File) bool {
	_, err := stream.Stat()
	return err == nil
}

func isConsole(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

// ownsConsoleWindow reports whether there is a console on the screen that no shell shares.
func ownsConsoleWindow() bool {
	var process uint32
	sharers, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&process)), 1)
	window, _, _ := getConsoleWindow.Call()
	return sharers == 1 && windows.IsWindowVisible(windows.HWND(window))
}

func standardStreams() map[uint32]**os.File {
	return map[uint32]**os.File{windows.STD_INPUT_HANDLE: &os.Stdin, windows.STD_OUTPUT_HANDLE: &os.Stdout, windows.STD_ERROR_HANDLE: &os.Stderr}
}

// closeConsole leaves open the streams that go to files and pipes.
func closeConsole() {
	for id, stream := range standardStreams() {
		if isConsole(*stream) {
			// Windows may give the handle's number to the next file that is opened.
			_ = (*stream).Close()
			_ = windows.SetStdHandle(id, 0)
		}
	}
	_, _, _ = freeConsole.Call()
}

// openConsole returns a context that also ends on Ctrl+C in the new console, or when that is
// closed. Opening one removes the handler through which os/signal hears of those.
func openConsole(ctx context.Context) context.Context {
	if opened, _, _ := allocConsole.Call(); opened == 0 {
		return ctx
	}
	for id, stream := range standardStreams() {
		if handle, err := windows.GetStdHandle(id); err == nil && !isOpen(*stream) {
			*stream = os.NewFile(uintptr(handle), "console")
		}
	}
	ctx, stop := context.WithCancel(ctx)
	_, _, _ = setConsoleCtrlHandler.Call(windows.NewCallback(func(uintptr) uintptr {
		if ctx.Err() != nil {
			return 0 // a second signal ends a program that is slow to stop
		}
		stop()
		select {} // Windows ends the process as soon as the handler of a closed console returns
	}), 1)
	return ctx
}
