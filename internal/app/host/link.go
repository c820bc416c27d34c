package host

import (
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
)

// maxExchanges limits how often client and server answer each other in one go.
const maxExchanges = 64

// packetSender is where one end sends its packets, which arrive as events of a kind.
type packetSender struct {
	host    *Host
	arrives event.Kind
}

func (o packetSender) Send(to netip.AddrPort, data []byte) {
	h := o.host
	packet := event.Event{Kind: o.arrives, Time: h.now, Address: to, Data: data}
	h.journalHook.sent(packet)
	if conditions := h.lagSimulator.conditions(); conditions != (netsim.Conditions{}) {
		h.lagSimulator.leaving.Put(packet, conditions)
	} else {
		h.dispatch(packet)
	}
}

// dispatch sends a packet on. One for the zero address crosses the in-memory link.
func (h *Host) dispatch(packet event.Event) {
	network := h.config.ClientSender
	if packet.Kind == event.ClientPacket {
		network = h.config.ServerSender
	}
	if !packet.Address.IsValid() {
		h.link.Push(packet)
	} else if network != nil {
		network.Send(packet.Address, packet.Data)
	}
}

// receive takes a packet from another computer.
func (h *Host) receive(packet event.Event) {
	if conditions := h.lagSimulator.conditions(); conditions != (netsim.Conditions{}) {
		h.lagSimulator.arriving.Put(packet, conditions)
	} else {
		h.handOver(packet)
	}
}

func (h *Host) handOver(packet event.Event) {
	packet.Time = h.now
	if packet.Kind == event.ServerPacket {
		h.toServer(packet)
	} else {
		h.toClient(packet)
	}
}

// deliver passes on the delayed packets that are due, and empties the in-memory link.
// These packets follow from other events, so they are not recorded.
func (h *Host) deliver() {
	for packet, ok := h.lagSimulator.arriving.Take(h.now); ok; packet, ok = h.lagSimulator.arriving.Take(h.now) {
		h.handOver(packet)
	}
	for packet, ok := h.lagSimulator.leaving.Take(h.now); ok; packet, ok = h.lagSimulator.leaving.Take(h.now) {
		h.dispatch(packet)
	}
	for range maxExchanges {
		packets := h.link.Drain()
		if len(packets) == 0 {
			return
		}
		for _, packet := range packets {
			h.handOver(packet)
		}
	}
}

// lagSimulator makes the network worse, for testing. A packet meets it once in each engine.
type lagSimulator struct {
	lag, jitter, loss, duplicates *console.Var
	leaving, arriving             netsim.Line
}

func newLagSimulator(c *console.Console) lagSimulator {
	return lagSimulator{
		lag:        c.Var("net_lag", "0", 0, "Milliseconds to add to every round trip, for testing."),
		jitter:     c.Var("net_jitter", "0", 0, "Up to this many more milliseconds for each packet, which reorders some."),
		loss:       c.Var("net_loss", "0", 0, "The percentage of packets to lose each way, for testing."),
		duplicates: c.Var("net_duplicates", "0", 0, "The percentage of packets that arrive twice, for testing."),
	}
}

func (w *lagSimulator) conditions() netsim.Conditions {
	milliseconds := func(v *console.Var) time.Duration {
		return time.Duration(min(max(v.Int(), 0), 10000)) * time.Millisecond
	}
	return netsim.Conditions{
		Lag: milliseconds(w.lag) / 2, Jitter: milliseconds(w.jitter),
		Loss: w.loss.Float() / 100, Duplicates: w.duplicates.Float() / 100,
	}
}

// nextDue is when the next delayed packet is due, or a time if that is sooner.
func (w *lagSimulator) nextDue(latest time.Duration) time.Duration {
	for _, line := range [...]*netsim.Line{&w.leaving, &w.arriving} {
		if due, ok := line.Due(); ok {
			latest = min(latest, due)
		}
	}
	return latest
}

func (w *lagSimulator) disable() {
	for _, v := range []*console.Var{w.lag, w.jitter, w.loss, w.duplicates} {
		v.Set("0")
	}
}
