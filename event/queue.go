package event

import "sync"

// queueLimit is how many events may wait in a [Queue] before it drops packets.
// Other events are never dropped.
const queueLimit = 4096

// Queue holds events in order of arrival. Any goroutine may push; one drains. The
// zero value is empty, and a queue in steady use allocates nothing.
type Queue struct {
	mutex             sync.Mutex
	waiting, draining batch
	ready             chan struct{}
}

// batch owns the packets of its events, so that their memory is used again.
type batch struct {
	events  []Event
	packets []byte
}

// Push adds an event, with a copy of its Data.
func (q *Queue) Push(e Event) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if e.Data != nil {
		if len(q.waiting.events) >= queueLimit {
			return
		}
		start := len(q.waiting.packets)
		q.waiting.packets = append(q.waiting.packets, e.Data...)
		e.Data = q.waiting.packets[start:len(q.waiting.packets):len(q.waiting.packets)]
	}
	q.waiting.events = append(q.waiting.events, e)
	select {
	case q.ready <- struct{}{}:
	default:
	}
}

// Drain removes and returns the waiting events. They are valid until the next Drain.
func (q *Queue) Drain() []Event {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting, q.draining = batch{q.draining.events[:0], q.draining.packets[:0]}, q.waiting
	select {
	case <-q.ready:
	default:
	}
	return q.draining.events
}

// Ready returns a channel that receives once events are waiting.
func (q *Queue) Ready() <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.ready == nil {
		q.ready = make(chan struct{}, 1)
		if len(q.waiting.events) > 0 {
			q.ready <- struct{}{}
		}
	}
	return q.ready
}
