//go:build linux && cgo

package mutation

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/testenv"
)

// The caps on one mutant. Time is the processor's, so that a busy machine fails nothing.
const (
	memoryCap = 2_000_000_000
	timeCap   = 10 * time.Second
	// deadlock is the wall time after which a worker that uses no processor is stuck.
	deadlock = 10 * time.Minute
)

// asWorker makes the test binary a worker. Its value is a folder for scratch files.
const asWorker = "Q2VK_MUTATION_WORKER"

func TestMain(m *testing.M) {
	if scratch := os.Getenv(asWorker); scratch != "" {
		work(&rig{root: os.Getenv(testenv.Variable), scratch: scratch, games: map[string]fs.FS{}})
		return
	}
	m.Run()
}

// A job is a mutant's number or, to prove that the caps hold, a misdeed.
type job struct {
	Number  int
	Misdeed string
}

type outcome struct {
	Name    string // as the engine knew the file
	Refusal string
	Reached []string
	Time    time.Duration
}

var misdeeds = map[string]func(){
	"panic": func() { must(io.ErrNoProgress) },
	"hoard": func() { _, _ = io.Discard.Write(make([]byte, memoryCap)) },
}

// underRaceDetector reports a build that is many times as large and as slow.
func underRaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// work does the jobs that come on standard input.
func work(r *rig) {
	allowed := timeCap
	if underRaceDetector() {
		allowed *= 20
	} else {
		must(syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}))
	}
	debug.SetTraceback("all")
	var files *corpus
	for jobs, outcomes := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); ; {
		var next job
		if jobs.Decode(&next) != nil {
			return
		}
		var result outcome
		var err error
		if misdeed := misdeeds[next.Misdeed]; misdeed != nil {
			misdeed()
		} else if files == nil {
			files, err = openCorpus(r.root)
			must(err)
		}
		if files != nil {
			result = r.try(files, next.Number, allowed)
		}
		if !underRaceDetector() {
			checkMemory()
		}
		must(outcomes.Encode(result))
	}
}

// checkMemory catches the allocation that passes the cap. Linux refuses only the next, since Go has reserved the addresses.
func checkMemory() {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if memory.Sys > memoryCap {
		panic(fmt.Sprintf("%d bytes of memory are in use", memory.Sys))
	}
}

func (r *rig) try(files *corpus, number int, allowed time.Duration) (result outcome) {
	m, err := files.mutant(number)
	must(err)
	r.reached = nil
	result.Time = within(allowed, func() { err = m.kind.use(r, m) }, func(why string) { panic(why) })
	result.Name, result.Reached = m.name, r.reached
	if err != nil {
		result.Refusal = err.Error()
	}
	return result
}

// within runs a task and returns its processor time. It calls overdue, from another
// goroutine, if the task takes more than is allowed.
func within(allowed time.Duration, task func(), overdue func(why string)) time.Duration {
	began, stuck, done := processorTime(), time.After(deadlock), make(chan struct{})
	defer close(done)
	go func() {
		for check := time.Tick(50 * time.Millisecond); processorTime()-began <= allowed; {
			select {
			case <-done:
				return
			case <-stuck:
				overdue("deadlocked")
				return
			case <-check:
			}
		}
		overdue(fmt.Sprint("still running after ", allowed))
	}()
	task()
	return processorTime() - began
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// worker is the test's end of a worker process, which it starts again after a death.
type worker struct {
	t         *testing.T
	process   *exec.Cmd
	jobs      io.WriteCloser
	outcomes  *json.Decoder
	lastWords strings.Builder
}

func newWorker(t *testing.T) *worker {
	w := &worker{t: t}
	t.Cleanup(func() { _ = w.stop() })
	return w
}

func (w *worker) start() {
	program, err := os.Executable()
	w.lastWords.Reset()
	w.process = exec.CommandContext(w.t.Context(), program)
	// A software driver's threads each take a stack from the cap, and there is one a core.
	w.process.Env = append(os.Environ(), asWorker+"="+w.t.TempDir(), "LP_NUM_THREADS=1")
	w.process.Stderr = &w.lastWords
	jobs, inErr := w.process.StdinPipe()
	outcomes, outErr := w.process.StdoutPipe()
	if err := errors.Join(err, inErr, outErr, w.process.Start()); err != nil {
		w.t.Fatal(err)
	}
	w.jobs, w.outcomes = jobs, json.NewDecoder(outcomes)
}

func (w *worker) stop() error {
	process := w.process
	w.process = nil
	if process == nil {
		return nil
	}
	return errors.Join(w.jobs.Close(), process.Wait())
}

// do returns an error if the job killed the worker.
func (w *worker) do(next job) (result outcome, err error) {
	if w.process == nil {
		w.start()
	}
	if json.NewEncoder(w.jobs).Encode(next) != nil || w.outcomes.Decode(&result) != nil {
		err = w.stop()
		return result, fmt.Errorf("the worker died (%w):\n%.5000s", err, &w.lastWords)
	}
	return result, nil
}
