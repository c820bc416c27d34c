// Package workers shares short jobs among goroutines, without allocating.
package workers

import "sync/atomic"

// A frame's stages follow each other sooner than a sleeping thread wakes, so a goroutine that
// runs out of jobs looks for more this many times before it sleeps: about a tenth of a millisecond.
const spins = 100_000

// Job does one numbered part of some work. No two with the same worker's number run at once.
type Job func(worker, index int)

// Pool is a set of goroutines. The one that calls [Pool.Run] is worker 0.
type Pool struct {
	job                 Job
	count               int
	untaken, unfinished atomic.Int64
	wake, done          chan struct{}
}

// New starts a pool of at least one worker.
func New(workers int) *Pool {
	p := &Pool{wake: make(chan struct{}, workers-1), done: make(chan struct{}, 1)}
	for worker := 1; worker < workers; worker++ {
		go p.serve(worker)
	}
	return p
}

// Close ends the goroutines.
func (p *Pool) Close() { close(p.wake) }

// Run does a job for each index up to count, and returns when all are done.
func (p *Pool) Run(count int, job Job) {
	if count <= 0 {
		return
	}
	p.job, p.count = job, count
	p.unfinished.Store(int64(count))
	p.untaken.Store(int64(count))
	for range min(count-1, cap(p.wake)-len(p.wake)) {
		p.wake <- struct{}{}
	}
	p.work(0)
	for range spins {
		if len(p.done) > 0 {
			break
		}
	}
	<-p.done
}

func (p *Pool) serve(worker int) {
	for range p.wake {
		for idle := 0; idle < spins; idle++ {
			if p.untaken.Load() > 0 {
				p.work(worker)
				idle = 0
			}
		}
	}
}

func (p *Pool) work(worker int) {
	for left := p.untaken.Add(-1); left >= 0; left = p.untaken.Add(-1) {
		p.job(worker, p.count-1-int(left))
		if p.unfinished.Add(-1) == 0 {
			p.done <- struct{}{}
		}
	}
}
