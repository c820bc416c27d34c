package protocol_test

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/protocol"
)

var peer = netip.MustParseAddrPort("127.0.0.1:27910")

type senderFunc func(packet []byte)

func (f senderFunc) Send(_ netip.AddrPort, packet []byte) { f(packet) }

// channelEnd is one end of a channel, which sends a stream of reliable bytes.
type channelEnd struct {
	*protocol.Channel
	out            netsim.Line
	sent, received []byte
}

func TestReliableMessagesArriveOnceAndInOrder(t *testing.T) {
	awful := netsim.Conditions{Lag: 75 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1, Duplicates: 0.1}
	for seed := range uint64(12) {
		var now time.Duration
		var ends [2]channelEnd
		for i := range ends {
			end := &ends[i]
			end.out.Seed(2*seed + uint64(i))
			end.Channel = protocol.NewChannel(senderFunc(func(packet []byte) {
				if len(packet) > 1400 {
					t.Fatalf("a packet has %d bytes", len(packet))
				}
				end.out.Put(event.Event{Time: now, Data: packet}, awful)
			}), peer, [...]protocol.Version{protocol.Classic, protocol.Wide, r1q2, q2pro}[seed%4], protocol.End(i), 7)
		}
		random := rand.NewChaCha8([32]byte{byte(seed)})
		for ; now < time.Minute; now += 25 * time.Millisecond {
			for i := range ends {
				from, to := &ends[i], &ends[1-i]
				if now < 10*time.Second && random.Uint64()%10 == 0 {
					message := make([]byte, random.Uint64()%uint64(from.ReliableLimit()/2))
					_, _ = random.Read(message)
					must(t, from.Queue(message))
					from.sent = append(from.sent, message...)
				}
				from.Transmit(nil)
				for packet, ok := from.out.Take(now); ok; packet, ok = from.out.Take(now) {
					arrival, _ := to.Receive(packet.Data)
					to.received = append(to.received, arrival.Payload...)
				}
			}
		}
		for i := range ends {
			if from, to := &ends[i], &ends[1-i]; !bytes.Equal(from.sent, to.received) || len(from.sent) == 0 || from.Backlog() > 0 {
				t.Errorf("seed %d: end %d sent %d bytes, and %d arrived", seed, i, len(from.sent), len(to.received))
			}
		}
	}
}

func TestTheChannelsHeaderIsProtocol34s(t *testing.T) {
	var packet []byte
	client := protocol.NewChannel(senderFunc(func(p []byte) { packet = p }), peer, protocol.Classic, protocol.ClientEnd, 0x0102)
	if arrival, ok := client.Receive([]byte("\x05\x00\x00\x80\x00\x00\x00\x00hi")); !ok || string(arrival.Payload) != "hi" || arrival.Lost != 4 {
		t.Fatalf("got %+v, %v", arrival, ok)
	}
	must(t, client.Queue([]byte("sure")))
	client.Transmit([]byte("maybe"))
	if want := "\x01\x00\x00\x80\x05\x00\x00\x80\x02\x01suremaybe"; string(packet) != want {
		t.Errorf("sent %q, want %q", packet, want)
	}
}

func TestTheChannelIgnoresImplausiblePackets(t *testing.T) {
	server := protocol.NewChannel(senderFunc(func([]byte) {}), peer, protocol.Classic, protocol.ServerEnd, 7)
	for why, packet := range map[string]string{
		"short":                   "\x01\x00\x00\x00\x00\x00\x00\x00\x07",
		"another qport":           "\x01\x00\x00\x00\x00\x00\x00\x00\x08\x00",
		"far ahead":               "\xff\xff\xff\x7f\x00\x00\x00\x00\x07\x00",
		"acknowledges the future": "\x01\x00\x00\x00\x09\x00\x00\x00\x07\x00",
	} {
		if _, ok := server.Receive([]byte(packet)); ok {
			t.Errorf("%s: accepted", why)
		}
	}
	if _, ok := server.Receive([]byte("\x01\x00\x00\x00\x00\x00\x00\x00\x07\x00")); !ok {
		t.Error("the true first packet is refused after them")
	}
}

func TestTheBacklogIsLimited(t *testing.T) {
	channel := protocol.NewChannel(senderFunc(func([]byte) {}), peer, protocol.Classic, protocol.ServerEnd, 7)
	for channel.Queue(make([]byte, 1000)) == nil {
		if channel.Backlog() > protocol.MaxBacklog {
			t.Fatal("the backlog passed its limit")
		}
	}
}
