// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// maxWorkers bounds memory, since each job may hold an atlas page.
const maxWorkers = 8

// Each calls job for every number below count, unless ctx ends first. newJob is
// called once for each worker, so that a job can reuse memory.
func Each(ctx context.Context, count int, newJob func() func(i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0), maxWorkers) {
		workers.Go(func() {
			job := newJob()
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				job(i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}
