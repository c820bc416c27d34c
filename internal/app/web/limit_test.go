package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"testing"
)

// fakeConn has an address, and no socket.
type fakeConn struct {
	net.Conn
	from   netip.Addr
	closed bool
}

func (c *fakeConn) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(c.from, 1))
}

func (c *fakeConn) Close() error {
	c.closed = true
	return nil
}

func TestConnectionsAreCountedByIPv4AddressAndIPv6Network(t *testing.T) {
	const tries = maxConnectionsPerHost + 8
	for pattern, want := range map[string]int{
		"2001:db8::%d": maxConnectionsPerHost, "2001:db8:0:%d::1": tries, "192.0.2.%d": tries, "::ffff:192.0.2.%d": tries,
	} {
		limit, open := newConnectionLimit(), 0
		for i := range tries {
			conn := &fakeConn{from: netip.MustParseAddr(fmt.Sprintf(pattern, i))}
			limit.track(conn, http.StateNew)
			if !conn.closed {
				open++
			}
		}
		if open != want {
			t.Errorf("%s has %d connections, want %d", pattern, open, want)
		}
	}
}
