//go:build linux && cgo

package mutation

import (
	"flag"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/testenv"
)

var (
	count = flag.Int("mutations", 100, "how many damaged files to try")
	first = flag.Int("first", 0, "the number of the first")
)

func TestDamagedFilesWorkOrAreRefusedByName(t *testing.T) {
	files, err := openCorpus(testenv.Data(t))
	if err != nil {
		t.Fatal(err)
	}
	w, tallies := newWorker(t), map[string]*tally{}
	for _, k := range kinds {
		tallies[k.name] = &tally{stages: map[string]int{}}
	}
	for number := *first; number < *first+*count; number++ {
		m, err := files.mutant(number)
		if err != nil {
			t.Fatal(err)
		}
		result, err := w.do(job{Number: number})
		if err == nil {
			err = checkRefusal(result.Refusal, result.Name)
		}
		if err != nil {
			t.Errorf("mutation %d, of %v: %v", number, m, err)
		} else if *count == 1 {
			t.Logf("%v: %+v", m, result)
		}
		tallies[m.kind.name].add(number, result)
		if done := number + 1 - *first; done%500 == 0 {
			t.Logf("%d done", done)
		}
	}
	for _, k := range kinds {
		t.Logf("%-13s %v", k.name, tallies[k.name])
	}
}

var (
	// noCause is what a reader says when it has been given no context.
	noCause = regexp.MustCompile(`^[\s:\d]*((unexpected )?eof)?\s*$`)
	// accident shows a recovered panic, or a message that was badly made.
	accident = regexp.MustCompile(`runtime error|%!\w\(|[\x00-\x09\x0b-\x1f]`)
)

// checkRefusal wants each line of a refusal to name the file, and then a cause.
func checkRefusal(refusal, name string) error {
	for line := range strings.Lines(refusal) {
		_, cause, named := strings.Cut(strings.ToLower(line), strings.ToLower(path.Base(name)))
		if !named || noCause.MatchString(cause) || accident.MatchString(line) {
			return fmt.Errorf("the refusal does not plainly name the file and a cause: %.300q", refusal)
		}
	}
	return nil
}

// tally is what became of the mutants of a kind.
type tally struct {
	tried, refused int
	stages         map[string]int
	total, longest time.Duration
	slowest        int
}

func (t *tally) add(number int, result outcome) {
	t.tried++
	if result.Refusal != "" {
		t.refused++
	}
	for _, stage := range slices.Compact(result.Reached) {
		t.stages[stage]++
	}
	t.total += result.Time
	if result.Time > t.longest {
		t.longest, t.slowest = result.Time, number
	}
}

func (t *tally) String() string {
	return fmt.Sprintf("%4d tried, %4d refused, %4d exported, %4d played, %3d drawn; %5.1f s, at most %.2f s (mutation %d)",
		t.tried, t.refused, t.stages["exported"], t.stages["played"], t.stages["drawn"], t.total.Seconds(), t.longest.Seconds(), t.slowest)
}

func TestTheRunNoticesEachFault(t *testing.T) {
	w := newWorker(t)
	for misdeed, want := range map[string]string{"panic": "panic: ", "hoard": "memory"} {
		if misdeed == "hoard" && underRaceDetector() {
			continue
		}
		if _, err := w.do(job{Misdeed: misdeed}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", misdeed, err)
		}
	}
	late := make(chan string, 1)
	within(time.Millisecond, func() {
		for len(late) == 0 {
			processorTime()
		}
	}, func(why string) { late <- why })
	if why := <-late; why != "still running after 1ms" {
		t.Errorf("a task without end is %s", why)
	}
	for refusal, plain := range map[string]bool{
		"": true, "maps/A.bsp: lump 3 runs past the end": true,
		"lump 3 runs past the end": false, "a.bsp: unexpected EOF": false, "a.bsp: runtime error: index out of range": false,
	} {
		if err := checkRefusal(refusal, "maps/a.bsp"); (err == nil) != plain {
			t.Errorf("%q: %v", refusal, err)
		}
	}
}
