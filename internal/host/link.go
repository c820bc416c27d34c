package host

import (
	"net/netip"

	"github.com/q2vk/q2vk/event"
)

// maxExchanges limits how often client and server answer each other in one go.
const maxExchanges = 64

// outlet is where one end sends its packets. Those for the zero address cross the
// in-memory link.
type outlet struct {
	link    *event.Queue
	arrives event.Kind
	network event.Sender
}

func (o outlet) Send(to netip.AddrPort, packet []byte) {
	if !to.IsValid() {
		o.link.Push(event.Event{Kind: o.arrives, Data: packet})
	} else if o.network != nil {
		o.network.Send(to, packet)
	}
}

// deliver empties the in-memory link. Its packets follow from other events, so they
// are not recorded.
func (h *Host) deliver() {
	for range maxExchanges {
		packets := h.link.Drain()
		if len(packets) == 0 {
			return
		}
		for _, e := range packets {
			if e.Time = h.now; e.Kind == event.ServerPacket {
				h.toServer(e)
			} else {
				h.toClient(e)
			}
		}
	}
}
