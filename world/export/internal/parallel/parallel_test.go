package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachJobRunsOnceUnlessCancelled(t *testing.T) {
	runs := make([]int, 100)
	count := func() func(int) { return func(i int) { runs[i]++ } }
	ctx, cancel := context.WithCancel(t.Context())
	if err := Each(ctx, len(runs), count); err != nil {
		t.Error(err)
	}
	cancel()
	if err := Each(ctx, len(runs), count); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled, the error is %v", err)
	}
	if slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("the jobs ran %v times", runs)
	}
}
