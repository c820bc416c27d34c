package web

import (
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// connectionLimit closes the connections that are too many, in all or from one host:
// an IPv4 address, or an IPv6 /64, all of which one user holds.
type connectionLimit struct {
	mutex  sync.Mutex
	total  int
	byHost map[netip.Prefix]int
}

func newConnectionLimit() *connectionLimit { return &connectionLimit{byHost: map[netip.Prefix]int{}} }

func (l *connectionLimit) track(conn net.Conn, state http.ConnState) {
	address := peerAt(conn.RemoteAddr().String()).Addr()
	host := netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch state {
	case http.StateNew:
		l.total++
		l.byHost[host]++
		if l.total > maxConnections || l.byHost[host] > maxConnectionsPerHost {
			_ = conn.Close() // the server notices, and reports it as closed
		}
	case http.StateClosed:
		l.total--
		l.byHost[host]--
		if l.byHost[host] == 0 {
			delete(l.byHost, host)
		}
	}
}

// peerAt reads the remote address of a TCP connection.
func peerAt(remote string) netip.AddrPort {
	peer, _ := netip.ParseAddrPort(remote) // the net package has written it
	return peer
}
