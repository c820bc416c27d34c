package netsim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
)

// carry sends 250 numbered packets a millisecond apart, and returns those that arrive.
func carry(seed uint64, conditions netsim.Conditions) (arrived []byte) {
	var line netsim.Line
	line.Seed(seed)
	packet := event.Event{Data: []byte{0}}
	for range 250 {
		line.Put(packet, conditions)
		packet.Data[0]++
		packet.Time += time.Millisecond
	}
	for packet, ok := line.Take(time.Hour); ok; packet, ok = line.Take(time.Hour) {
		arrived = append(arrived, packet.Data...)
	}
	return arrived
}

func TestLagHoldsAPacketUntilItIsDue(t *testing.T) {
	var line netsim.Line
	line.Put(event.Event{Time: time.Second, Data: []byte("hello")}, netsim.Conditions{Lag: time.Second})
	if _, ok := line.Take(2*time.Second - 1); ok {
		t.Fatal("it arrived early")
	}
	if packet, ok := line.Take(2 * time.Second); !ok || string(packet.Data) != "hello" {
		t.Fatalf("got %q, %v", packet.Data, ok)
	}
}

func TestConditions(t *testing.T) {
	if got := carry(1, netsim.Conditions{}); len(got) != 250 || !slices.IsSorted(got) || got[249] != 249 {
		t.Errorf("a perfect line delivered %v", got)
	}
	if got := len(carry(1, netsim.Conditions{Loss: 0.2})); got < 175 || got > 225 {
		t.Errorf("%d of 250 survived a loss of 20%%", got)
	}
	if got := len(carry(1, netsim.Conditions{Duplicates: 1})); got != 500 {
		t.Errorf("%d arrived, with each of 250 sent twice", got)
	}
	jittery := netsim.Conditions{Jitter: 10 * time.Millisecond}
	got := carry(1, jittery)
	if len(got) != 250 || slices.IsSorted(got) {
		t.Errorf("jitter should reorder and lose nothing: %v", got)
	}
	if !slices.Equal(got, carry(1, jittery)) || slices.Equal(got, carry(2, jittery)) {
		t.Error("the seed does not decide the order")
	}
}
