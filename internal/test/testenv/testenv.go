// Package testenv finds the outside data that some tests need.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Variable names the environment variable that holds the data folder.
const Variable = "Q2VK_TESTDATA"

// Data returns the path of a file or folder in the data folder, such as
// Data(t, "demo") or Data(t, "demo/baseq2/maps/demo1.bsp"). It skips the test when no
// data folder is set, or when the folder lacks that part. A folder that is set but
// absent fails the test, so that a typo cannot pass for a clean run.
func Data(tb testing.TB, parts ...string) string {
	tb.Helper()
	root := os.Getenv(Variable)
	if root == "" {
		tb.Skipf("needs outside data: set %s to the data folder", Variable)
	}
	if _, err := os.Stat(root); err != nil {
		tb.Fatalf("%s must be the absolute path of the data folder: %v", Variable, err)
	}
	path := filepath.Join(root, filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs outside data: %v", err)
	}
	return path
}
