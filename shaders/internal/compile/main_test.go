package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCommittedSPIRVMatchesItsGLSL(t *testing.T) {
	if _, err := verifyChecksums("../.."); err != nil {
		t.Fatal(err)
	}
}

func TestAnEditedIncludeIsNoticed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../..")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "frame.glsl"), []byte("// edited\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := verifyChecksums(dir); err == nil {
		t.Fatal("the edit went unnoticed")
	}
}
