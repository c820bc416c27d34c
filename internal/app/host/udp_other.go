//go:build !linux || !(amd64 || arm64)

package host

import "net"

func forServer(conn *net.UDPConn) packetConn { return conn }
