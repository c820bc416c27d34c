package nav

import "sync/atomic"

// Pending is a survey that runs in the background.
type Pending struct {
	graph     *Graph
	done      chan struct{}
	abandoned atomic.Bool
}

// StartSurvey begins a [Survey]. Nothing may change the terrain until it is done.
func StartSurvey(terrain *Terrain) *Pending {
	p := &Pending{done: make(chan struct{})}
	go func() {
		defer close(p.done)
		p.graph = survey(terrain, p.abandoned.Load)
	}()
	return p
}

// Wait returns the graph once it is done. There is no way to ask whether it is, since play
// must not depend on the computer's speed.
func (p *Pending) Wait() *Graph {
	<-p.done
	return p.graph
}

// Abandon ends a survey that is no longer wanted.
func (p *Pending) Abandon() { p.abandoned.Store(true) }
