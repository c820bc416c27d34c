//go:build cgo && (linux || windows) && (amd64 || arm64)

package native

/*
#cgo linux LDFLAGS: -ldl
#cgo linux CFLAGS: -U_FORTIFY_SOURCE
#include <stdlib.h>
#include "bridge.h"
*/
import "C"

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/q2vk/q2vk/internal/app/gameapi"
)

const supported = true

// loaded is the one library of this process. The API has no context argument, so it cannot be more.
var loaded *library

type library struct {
	host        gameapi.Host
	interrupted atomic.Bool
}

func load(path string, host gameapi.Host) (gameapi.Code, error) {
	if loaded != nil {
		return nil, errors.New("a library is already loaded, or has failed, in this process")
	}
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	if problem := C.q2vk_load(name); problem != nil {
		return nil, errors.New(C.GoString(problem))
	}
	loaded = &library{host: host}
	return loaded, nil
}

//export q2vkServe
func q2vkServe(function C.int, args *C.uint64_t) C.uint64_t {
	const mostArguments = 7
	if loaded.interrupted.Load() {
		panic(gameapi.Interrupted)
	}
	return C.uint64_t(loaded.host(gameapi.Import(function), unsafe.Slice((*uint64)(unsafe.Pointer(args)), mostArguments)))
}

func (l *library) Call(function gameapi.Export, args ...uint64) uint64 {
	var a [6]C.uint64_t
	for i, arg := range args {
		a[i] = C.uint64_t(arg)
	}
	outcome := C.q2vk_call(C.int(function), a[0], a[1], a[2], a[3], a[4], a[5])
	if outcome.fault != nil {
		panic(gameapi.Fault(C.GoString(outcome.fault)))
	}
	return uint64(outcome.value)
}

// Bytes catches null, with any small offset. Any other bad address faults when it is used.
func (l *library) Bytes(at gameapi.Address, size int) []byte {
	const firstPage = 1 << 16
	if at < firstPage {
		gameapi.Faultf("passed the null pointer %#x", at)
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, at)), size)
}

func (l *library) Text(at gameapi.Address) []byte {
	start, length := unsafe.Pointer(&l.Bytes(at, 1)[0]), 0
	for *(*byte)(unsafe.Add(start, length)) != 0 {
		length++
	}
	return unsafe.Slice((*byte)(start), length)
}

func (l *library) Interrupt() { l.interrupted.Store(true) }

func (l *library) Close() {
	C.q2vk_unload()
	loaded = nil
}
