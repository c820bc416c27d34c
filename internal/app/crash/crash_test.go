package crash

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/console"
)

func startTalking(dir string) *Reporter {
	r, c := Start(dir), console.New(nil)
	r.SetDevice("Test GPU")
	r.Follow(c)
	for i := range 2 * consoleLines {
		c.Printf("line %d\n", i)
		r.Refresh()
	}
	return r
}

func checkReport(t *testing.T, path, cause string) {
	t.Helper()
	content, err := os.ReadFile(path)
	for _, want := range []string{"q2vk ", "Device: Test GPU", "lines:\n  line 50\n", "line 99\n", "panic: " + cause, "crash_test.go"} {
		if !strings.Contains(string(content), want) {
			t.Fatalf("no %q in the report (%v):\n%s", want, err, content)
		}
	}
}

func TestRecoveredPanic(t *testing.T) {
	r := startTalking(t.TempDir())
	defer func() {
		_, path, _ := strings.Cut(r.Panicked(recover()).Error(), "the report is in ")
		_ = r.Close()
		checkReport(t, path, "on the main goroutine")
	}()
	panic("on the main goroutine")
}

func TestFatalCrashIsCollectedByTheNextRun(t *testing.T) {
	const dirVariable = "Q2VK_TEST_CRASH_DIR"
	if dir := os.Getenv(dirVariable); dir != "" {
		startTalking(dir)
		go panic("on another goroutine")
		select {}
	}
	dir := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), dirVariable+"="+dir)
	if child.Run() == nil {
		t.Fatal("the child did not crash")
	}
	running := Start(dir)
	reports := Collect(dir)
	if len(reports) != 1 || len(Collect(dir)) != 0 {
		t.Fatalf("collected %q", reports)
	}
	checkReport(t, reports[0], "on another goroutine")
	_ = running.Close()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("a run that ended well left %v", entries)
	}
}
