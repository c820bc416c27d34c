//go:build !linux || !(amd64 || arm64)

package host

import (
	"net"

	"github.com/q2vk/q2vk/event"
)

// ServerThreads is the best GOMAXPROCS for a dedicated server. Handing packets between
// threads would cost it more than a quarter of its time.
const ServerThreads = 1

func (n *Network) serverSocket(conn *net.UDPConn) (socket, error) {
	return n.readInBackground(conn, event.ServerPacket), nil
}
