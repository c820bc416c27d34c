package web

import (
	"net"
	"net/http"
	"sync"
)

// connectionLimit closes the connections that are too many, in all or from one address.
type connectionLimit struct {
	mutex  sync.Mutex
	total  int
	byHost map[string]int
}

func newConnectionLimit() *connectionLimit { return &connectionLimit{byHost: map[string]int{}} }

func (l *connectionLimit) track(conn net.Conn, state http.ConnState) {
	host, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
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
