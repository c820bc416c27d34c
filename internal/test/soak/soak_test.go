package soak_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/test/soak"
)

func TestALedgerFindsEachLeak(t *testing.T) {
	var ledger soak.Ledger
	var hoard [][]byte
	for round := range 4 {
		if ledger.Check() == nil {
			t.Errorf("%d notes pass for a flat run", round)
		}
		hoard = append(hoard, make([]byte, 1<<20))
		go func() { <-t.Context().Done() }()
		ledger.NoteProcess()
		ledger.Note("leaked handles", round)
		ledger.Note("warmed caches", min(round, 1))
	}
	runtime.KeepAlive(hoard)
	err := ledger.Check()
	for name, grew := range map[string]bool{"heap": true, "goroutines": true, "leaked handles": true, "warmed caches": false} {
		if err == nil || strings.Contains(err.Error(), name) != grew {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
