// Package crash leaves a report in the user's folder when the program dies.
//
// A fault in a driver or in another goroutine cannot be recovered from, so the report
// is kept ready in a file, to which the runtime appends its traceback. A program that
// ends well removes the file.
package crash

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/base/version"
)

const (
	consoleLines = 50
	// A file that is kept ready has this prefix, and ends with the heading.
	readyPrefix  = "running-"
	traceHeading = "\nWhat went wrong:\n"
	// abandonedAfter is when such a file is taken to belong to a program that was killed.
	abandonedAfter = 30 * 24 * time.Hour
)

// Reporter keeps the report of this process.
type Reporter struct {
	file    *os.File // nil if it could not be made
	device  string
	console *console.Console
	shown   int // the end of the scrollback when the file was written
}

// Start keeps a report ready in a folder. If that cannot be written to, the
// traceback on standard error is all there will be.
func Start(dir string) *Reporter {
	r := &Reporter{device: "none"}
	if os.MkdirAll(dir, 0o777) != nil {
		return r
	}
	if file, err := os.CreateTemp(dir, readyPrefix+"*.txt"); err == nil {
		r.file = file
		r.write()
		_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // panics that can be recovered are still reported
	}
	return r
}

// SetDevice names the graphics device in the report.
func (r *Reporter) SetDevice(description string) {
	r.device = description
	r.write()
}

// Follow has the report show the last lines of a console.
func (r *Reporter) Follow(c *console.Console) {
	r.console = c
	r.write()
}

// Refresh brings the report up to date with the console.
func (r *Reporter) Refresh() {
	if _, end := r.console.Scrollback(); end != r.shown {
		r.write()
	}
}

// write leaves the file's offset at its end, where the runtime will go on.
func (r *Reporter) write() {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\nDevice: %s\n\nThe last console lines:\n", version.String(), r.device)
	if r.console != nil {
		first, end := r.console.Scrollback()
		for line := max(first, end-consoleLines); line < end; line++ {
			fmt.Fprintf(&text, "  %s\n", r.console.Line(line))
		}
		r.shown = end
	}
	if r.file != nil { // a report that fails must not stop the game
		_ = r.file.Truncate(0)
		_, _ = r.file.Seek(0, 0)
		_, _ = r.file.WriteString(text.String() + traceHeading)
	}
}

// Panicked completes the report of a recovered panic, and returns the error to show.
// Call it from the deferred function, where the stack is still that of the panic.
func (r *Reporter) Panicked(cause any) error {
	trace := fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
	if r == nil || r.file == nil {
		return errors.New(trace)
	}
	r.write()
	_, err := r.file.WriteString(trace)
	path, renameErr := publish(r.release(), time.Now())
	if err != nil || renameErr != nil {
		return errors.New(trace)
	}
	return fmt.Errorf("crashed: %v; the report is in %s", cause, path)
}

// Close removes the report, if there has been no crash.
func (r *Reporter) Close() error {
	if r.file != nil {
		_ = os.Remove(r.release()) // Collect removes it in the end
	}
	return nil
}

// release closes the file, and returns its path.
func (r *Reporter) release() string {
	path := r.file.Name()
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	_ = r.file.Close()
	r.file = nil
	return path
}

// Collect gives their proper names to the reports of crashes since the last call, and
// returns their paths.
func Collect(dir string) []string {
	var reports []string
	entries, _ := os.ReadDir(dir) // there may be no such folder yet
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !strings.HasPrefix(entry.Name(), readyPrefix) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		content, _ := os.ReadFile(path)
		if _, trace, _ := bytes.Cut(content, []byte(traceHeading)); len(trace) > 0 {
			if report, err := publish(path, info.ModTime()); err == nil {
				reports = append(reports, report)
			}
		} else if time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(path)
		}
	}
	return reports
}

func publish(path string, crashed time.Time) (string, error) {
	// The rest of the old name tells apart two programs that one fault has ended.
	name := "crash-" + crashed.Format("2006-01-02-150405-") + strings.TrimPrefix(filepath.Base(path), readyPrefix)
	report := filepath.Join(filepath.Dir(path), name)
	return report, os.Rename(path, report)
}
