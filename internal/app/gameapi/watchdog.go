package gameapi

import (
	"sync/atomic"
	"time"
)

const (
	looksPerSecond = 4
	// graceLooks is how long an interrupted call has to give up.
	graceLooks = 4
)

// watchdog interrupts a call into a mod that takes too long. It counts its own looks rather
// than the time, so a process that was suspended, or held in a debugger, is not taken for hung.
type watchdog struct {
	calls uint64
	// call holds the number of the running call, its limit in seconds and its export. It is 0 between calls.
	call atomic.Uint64
	done chan struct{}
}

const (
	exportBits = 8
	limitBits  = 16
)

func startWatchdog(code Code, stuck func(during Export, seconds int)) *watchdog {
	w := &watchdog{done: make(chan struct{})}
	go w.watch(code, stuck)
	return w
}

func (w *watchdog) enter(function Export, seconds int) {
	w.calls++
	w.call.Store((w.calls<<limitBits|uint64(seconds))<<exportBits | uint64(function))
}

func (w *watchdog) leave() { w.call.Store(0) }

func (w *watchdog) stop() { close(w.done) }

func (w *watchdog) watch(code Code, stuck func(during Export, seconds int)) {
	ticker := time.NewTicker(time.Second / looksPerSecond)
	defer ticker.Stop()
	var last uint64
	for looks := 0; ; looks++ {
		select {
		case <-w.done:
			return
		case <-ticker.C:
		}
		call := w.call.Load()
		seconds := int(uint16(call >> exportBits))
		switch {
		case call != last || seconds == 0:
			last, looks = call, 0
		case looks == seconds*looksPerSecond:
			code.Interrupt()
		case looks == seconds*looksPerSecond+graceLooks:
			stuck(Export(call), seconds)
		}
	}
}
