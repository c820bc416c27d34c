package event_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

func Example() {
	var queue event.Queue
	key, _ := event.ParseKey("mouse1")
	queue.Push(event.Event{Kind: event.Button, Key: key, Down: true})
	for _, e := range queue.Drain() {
		fmt.Println(e.Key, e.Down)
	}
	// Output: MOUSE1 true
}

func TestEveryKeyIsFoundByItsName(t *testing.T) {
	for key := range event.Key(event.KeyCount) {
		if parsed, ok := event.ParseKey(key.String()); !ok || parsed != key {
			t.Errorf("key %d is named %q, which parses as %d, %v", key, key.String(), parsed, ok)
		}
	}
}

func TestParseKey(t *testing.T) {
	for name, want := range map[string]event.Key{
		"W": 'w', "~": '~', "semicolon": ';', "KP_End": event.Keypad1, "SC_A": 'a', "SC_GRAVE": '`', "BTN_A": event.PadSouth, "LSHIFT": event.KeyShift,
	} {
		if got, ok := event.ParseKey(name); !ok || got != want {
			t.Errorf("%q parses as %v, %v; want %v", name, got, ok, want)
		}
	}
	for _, name := range []string{"", "MOUSE9", "ww", "0x100", "SC_"} {
		if key, ok := event.ParseKey(name); ok {
			t.Errorf("%q parses as %v", name, key)
		}
	}
}

func TestQueueCopiesPackets(t *testing.T) {
	var queue event.Queue
	buffer := []byte("first")
	queue.Push(event.Event{Kind: event.ServerPacket, Data: buffer})
	copy(buffer, "later")
	queue.Push(event.Event{Kind: event.ServerPacket, Data: buffer})
	events := queue.Drain()
	queue.Push(event.Event{Kind: event.ServerPacket, Data: []byte("while the others are handled")})
	if len(events) != 2 || string(events[0].Data) != "first" || string(events[1].Data) != "later" {
		t.Errorf("drained %v", events)
	}
}

func TestFloodOfPacketsCannotCrowdOutKeys(t *testing.T) {
	var queue event.Queue
	for range 2 * event.QueueLimit {
		queue.Push(event.Event{Kind: event.ServerPacket, Data: []byte{1}})
	}
	queue.Push(event.Event{Kind: event.Button})
	if events := queue.Drain(); len(events) != event.QueueLimit+1 || events[event.QueueLimit].Kind != event.Button {
		t.Errorf("drained %d events", len(events))
	}
}

func TestQueueKeepsEachPushersOrder(t *testing.T) {
	const pushers, each = 4, 500
	var queue event.Queue
	var group sync.WaitGroup
	for pusher := range event.Key(pushers) {
		group.Go(func() {
			for i := range uint64(each) {
				queue.Push(event.Event{Key: pusher, Seed: i})
			}
		})
	}
	var next [pushers]uint64
	for received := 0; received < pushers*each; {
		<-queue.Ready()
		for _, e := range queue.Drain() {
			if e.Seed != next[e.Key] {
				t.Fatalf("pusher %d: got event %d, want %d", e.Key, e.Seed, next[e.Key])
			}
			next[e.Key]++
			received++
		}
	}
	group.Wait()
}

func TestSteadyQueueAllocatesNothing(t *testing.T) {
	var queue event.Queue
	packet := make([]byte, 1400)
	frame := func() {
		queue.Push(event.Event{Kind: event.ClientPacket, Data: packet})
		queue.Drain()
	}
	frame()
	if allocations := allocs.Count(100, frame); allocations != 0 {
		t.Errorf("%v allocations in 100 frames", allocations)
	}
}
