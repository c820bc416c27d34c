// Package soak tells whether a long test leaks. The test notes what the process holds
// each time that it is back in the same state, and none of it may have grown by the end.
//
// The package's own test is a day on a busy server. Its partner, which loads and draws
// levels, is in renderer/vk, where Vulkan's objects are counted. "just soak" runs both.
package soak

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// How much each may grow without being taken for a leak: buffers reach their largest
// size late, and allocators keep some of what is freed.
const (
	heapSlack     = 512 << 10
	residentSlack = 16 << 20
)

const (
	// quarters is how a run is divided, and so the fewest notes that it needs.
	quarters = 4
	// longRun is the fewest notes from which resident memory can be judged. With a
	// software driver, one note differs from the next by tens of megabytes.
	longRun  = 32
	resident = "resident bytes"
)

// A Ledger is the notes of one run.
type Ledger struct{ accounts []*account }

type account struct {
	name   string
	slack  int
	values []int
}

// NoteProcess notes the heap, the goroutines and, on Linux, the resident memory.
func (l *Ledger) NoteProcess() {
	runtime.GC() // pools are emptied by the second collection
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	l.note("heap bytes", heapSlack, int(memory.HeapAlloc))
	l.Note("goroutines", runtime.NumGoroutine())
	if status, err := os.ReadFile("/proc/self/statm"); err == nil {
		var size, pages int
		if _, err := fmt.Sscan(string(status), &size, &pages); err == nil {
			l.note(resident, residentSlack, pages*os.Getpagesize())
		}
	}
}

// Note notes a count that may not grow at all.
func (l *Ledger) Note(name string, count int) { l.note(name, 0, count) }

func (l *Ledger) note(name string, slack, value int) {
	at := slices.IndexFunc(l.accounts, func(a *account) bool { return a.name == name })
	if at < 0 {
		at, l.accounts = len(l.accounts), append(l.accounts, &account{name: name, slack: slack})
	}
	l.accounts[at].values = append(l.accounts[at].values, value)
}

// floor is the least value of a quarter of the run. A leak raises it, and noise does not.
func (a *account) floor(quarter int) int {
	return slices.Min(a.values[quarter*len(a.values)/quarters : (quarter+1)*len(a.values)/quarters])
}

// Check compares the last quarter of the run with the second; the first is for warming up.
func (l *Ledger) Check() error {
	if len(l.accounts) == 0 {
		return errors.New("nothing was noted")
	}
	var err error
	for _, a := range l.accounts {
		if len(a.values) < quarters {
			return fmt.Errorf("%d notes are too few to tell", len(a.values))
		}
		if a.name == resident && len(a.values) < longRun {
			continue
		}
		if early, late := a.floor(1), a.floor(quarters-1); late > early+a.slack {
			err = errors.Join(err, fmt.Errorf("%s grew from %d to %d", a.name, early, late))
		}
	}
	return err
}

// Latest describes the latest notes.
func (l *Ledger) Latest() string {
	var parts []string
	for _, a := range l.accounts {
		parts = append(parts, fmt.Sprint(a.values[len(a.values)-1], " ", a.name))
	}
	return strings.Join(parts, ", ")
}
