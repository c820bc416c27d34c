package main

import (
	"bytes"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

const (
	spoolLines = 4096
	// spoolPatience is how long a program that is ending waits for its reader.
	spoolPatience = time.Second
)

// A spool writes in the background, so that a reader that stalls or exits never stops play.
type spool struct {
	queue   chan []byte
	waiting atomic.Int64 // lines
	lost    atomic.Int64 // lines, since the last report
	ending  atomic.Bool  // each write is waited for
}

func lineCount(text []byte) int64 { return int64(max(1, bytes.Count(text, []byte("\n")))) }

// newSpool calls report when w has caught up after a loss.
func newSpool(w io.Writer, report func(lost int64)) *spool {
	s := &spool{queue: make(chan []byte, spoolLines)}
	go func() {
		for text := range s.queue {
			if _, err := w.Write(text); err != nil {
				s.lost.Add(lineCount(text))
			} else if len(s.queue) == 0 && s.lost.Load() > 0 && !s.ending.Load() {
				report(s.lost.Swap(0))
			}
			s.waiting.Add(-lineCount(text))
		}
	}()
	return s
}

func (s *spool) Write(text []byte) (int, error) {
	if len(s.queue) > spoolLines/2 {
		runtime.Gosched() // a server has one thread, which the writer may only be waiting for
	}
	s.waiting.Add(lineCount(text))
	select {
	case s.queue <- bytes.Clone(text):
	default:
		s.waiting.Add(-lineCount(text))
		s.lost.Add(lineCount(text))
	}
	if s.ending.Load() {
		s.flush()
	}
	return len(text), nil
}

// flush waits for what is queued. Later writes are waited for too, unless the reader has stalled.
func (s *spool) flush() {
	for deadline := time.Now().Add(spoolPatience); s.waiting.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	s.ending.Store(s.waiting.Load() == 0)
}

// finish flushes, and reports all that has not been written.
func (s *spool) finish(report func(lost int64)) {
	s.flush()
	if lost := s.lost.Swap(0) + s.waiting.Load(); lost > 0 {
		report(lost)
	}
}

// detach makes a game independent of its terminal or log reader: output is spooled, and a
// hangup is a clean stop. Call what it returns when play is over.
func (a *app) detach(report func(to io.Writer, lost int64)) (finish func()) {
	signal.Ignore(syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		// This is never undone, since a terminal that closes may send two.
		a.ctx, _ = signal.NotifyContext(a.ctx, syscall.SIGHUP)
	}
	caughtUp := func(lost int64) { report(a.stderr, lost) }
	stderr := newSpool(a.stderr, caughtUp)
	stdout := stderr // which keeps their lines in order
	if !sameDestination(a.stdout, a.stderr) {
		stdout = newSpool(a.stdout, caughtUp)
	}
	a.stdout, a.stderr = stdout, stderr
	return func() {
		stdout.finish(func(lost int64) { report(stderr, lost) })
		stderr.finish(func(lost int64) { report(stdout, lost) })
	}
}

func sameDestination(a, b io.Writer) bool {
	first, _ := a.(*os.File)
	second, _ := b.(*os.File)
	firstInfo, _ := first.Stat() // nil for what is no file
	secondInfo, _ := second.Stat()
	// On Windows, SameFile takes all pipes and devices for one.
	same := os.SameFile(firstInfo, secondInfo) && (runtime.GOOS != "windows" || firstInfo.Mode().IsRegular())
	return same || term.IsTerminal(int(first.Fd())) && term.IsTerminal(int(second.Fd()))
}
