package link

import (
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// A server may have the client connect again maxReconnects times in a reconnectPeriod.
const (
	maxReconnects   = 8
	reconnectPeriod = time.Minute
)

var plainAddress = regexp.MustCompile(`^[\w\[][\w.:\[\]-]{0,254}$`)

// A redirect is a server's "connect", while its name is looked up.
type redirect struct {
	id              fetch.ID
	address, notice string
}

// reconnect starts the handshake again at the server's wish. The sandbox is kept, since
// that is how a server knows the client that it sent away.
func (l *Link) reconnect() {
	if l.now-l.reconnectsSince > reconnectPeriod {
		l.reconnects, l.reconnectsSince = 0, l.now
	}
	l.reconnects++
	if l.reconnects > maxReconnects {
		l.drop("The server keeps telling the client to connect again.")
		return
	}
	l.dial()
}

// redirect follows a server's "connect" if it leads back to that server. Any other is
// for the player to decide on.
func (l *Link) redirect(address string) {
	r := redirect{address: withoutScheme(address), notice: l.notice}
	if !plainAddress.MatchString(r.address) {
		l.refuse("connect " + address)
		return
	}
	var name string
	target, err := protocol.ParseAddress(r.address, protocol.DefaultPort, func(host string) (netip.Addr, error) {
		name = host
		return l.server.Addr(), nil
	})
	switch {
	case err != nil:
		l.refuse("connect " + address)
	case name == "" || target != l.server || l.fetcher == nil:
		l.settle(r, name == "" && target == l.server)
	default:
		l.Disconnect()
		r.id = l.nextID(fetch.Redirect)
		l.state, l.heardAt, l.resolving = Connecting, l.now, &r
		l.fetcher.Fetch(fetch.Request{ID: r.id, Host: name})
	}
}

func (l *Link) receiveAddress(reply fetch.Reply) {
	if r := l.resolving; r != nil && r.id == reply.ID {
		l.settle(*r, reply.Outcome == fetch.Done && reply.Address == l.server.Addr())
	}
}

func (l *Link) settle(r redirect, sameServer bool) {
	if sameServer {
		l.reconnect()
		return
	}
	l.Disconnect()
	l.config.Listener.Redirected(r.address, strings.TrimSpace(protocol.PlainText(r.notice)))
}
