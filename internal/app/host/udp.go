package host

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/web"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
)

// socket is an open UDP port.
type socket interface {
	send(to netip.AddrPort, packet []byte)
	address() net.Addr
	close()
}

// poller is a socket that the main loop reads itself.
type poller interface {
	// read queues the packets that have come, and counts them.
	read(queue *event.Queue) int
	// pause returns after a short time, or early, whatever packets come.
	pause(length time.Duration)
	// await returns once there is a packet, or after a short timeout, or early.
	await(timeout time.Duration)
	// readable returns a channel that receives once there is a packet.
	readable() <-chan struct{}
}

func listenUDP(address string) (*net.UDPConn, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	conn, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	_ = conn.SetReadBuffer(1 << 20) // so that a burst costs no player a packet; the system's limit will do
	return conn, nil
}

// backgroundSocket has a goroutine that queues its packets.
type backgroundSocket struct {
	conn *net.UDPConn
	done chan struct{}
}

func (n *Network) readInBackground(conn *net.UDPConn, arrives event.Kind) socket {
	s := &backgroundSocket{conn: conn, done: make(chan struct{})}
	go s.receive(arrives, n)
	return s
}

func (s *backgroundSocket) receive(arrives event.Kind, n *Network) {
	defer close(s.done)
	buffer := make([]byte, protocol.MaxPacket+1)
	for count := 1; ; count++ {
		if count%256 == 0 {
			runtime.Gosched() // or in a flood, a server on one thread would only ever read
		}
		size, from, err := s.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Any other error is about one packet, as when Windows reports that a peer has gone.
		if err == nil && size <= protocol.MaxPacket {
			n.queue.Push(event.Event{Kind: arrives, Time: n.now(), Address: netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), Data: buffer[:size]})
		}
	}
}

func (s *backgroundSocket) send(to netip.AddrPort, packet []byte) {
	_, _ = s.conn.WriteToUDPAddrPort(packet, to) // a packet that cannot be sent is a lost one
}

func (s *backgroundSocket) address() net.Addr { return s.conn.LocalAddr() }

func (s *backgroundSocket) close() {
	_ = s.conn.Close() // nothing waits to be written
	<-s.done
}

// Network is an engine's ports. None is open until the client talks to another
// computer, or the server is asked to listen.
type Network struct {
	queue            *event.Queue
	warn             func(message string)
	listen, ip, port *console.Var

	server    socket            // nil while closed
	busyUntil time.Duration     // while another packet for the server is likely soon
	lastRead  int               // packets for the server in the latest step
	serving   string            // the address that was last asked for
	clients   map[string]socket // by local address; nil for one that could not be opened

	fetcher  *web.Fetcher
	filePort filePort
	epoch    atomic.Pointer[time.Time] // of the main loop's clock, once that runs
}

// now reads the main loop's clock from any goroutine, or is 0 while there is none.
func (n *Network) now() time.Duration {
	if epoch := n.epoch.Load(); epoch != nil {
		return clock.Since(*epoch)
	}
	return 0
}

// poller returns the server's port if the main loop has to read it, or nil.
func (n *Network) poller() poller {
	if n == nil {
		return nil
	}
	port, _ := n.server.(poller)
	return port
}

// poll queues the packets that no goroutine does.
func (n *Network) poll(now time.Duration) {
	port := n.poller()
	if port == nil {
		return
	}
	n.lastRead = port.read(n.queue)
	if n.lastRead > 0 {
		n.busyUntil = now + busySpan
	}
}

// NewNetwork fills in a config's senders, resolver and queue.
func NewNetwork(config *Config, warn func(message string)) *Network {
	if config.Queue == nil {
		config.Queue = new(event.Queue)
	}
	n := &Network{queue: config.Queue, warn: warn, clients: map[string]socket{}}
	n.listen, n.ip, n.port = declareNetwork(config.Console)
	n.fetcher = web.NewFetcher(n.queue, lookUp)
	n.filePort = filePort{enabled: declareFilePort(config.Console), rules: download.DeclareVariables(config.Console)}
	config.ClientSender, config.ServerSender, config.Resolve, config.network = clientPort{n}, serverPort{n}, resolve, n
	return n
}

// declareNetwork declares the variables that say where the server listens.
func declareNetwork(c *console.Console) (listen, ip, port *console.Var) {
	return c.Var(cvar.Listen, "0", 0, "1 lets other computers join your game."),
		c.Var(cvar.IP, "", 0, "The address that the server listens on; empty for all, IPv4 and IPv6."),
		c.Var(cvar.Port, fmt.Sprint(protocol.DefaultPort), 0, "The UDP port that the server listens on.")
}

// Follow opens, moves or closes the server's ports to match the variables. It returns
// the address of a UDP port that it has just opened.
func (n *Network) Follow() (opened net.Addr, err error) {
	opened, err = n.followGamePort()
	var game netip.AddrPort
	if n.server != nil {
		game = addressOf(n.server.address())
	}
	if err := n.filePort.follow(game); err != nil {
		n.warn(err.Error())
	}
	return opened, err
}

func (n *Network) followGamePort() (opened net.Addr, err error) {
	var wanted string
	if n.listen.Bool() {
		wanted = net.JoinHostPort(n.ip.String(), n.port.String())
	}
	if wanted == n.serving {
		return nil, nil
	}
	n.closeServer()
	n.serving = wanted
	if wanted == "" {
		return nil, nil
	}
	conn, err := listenUDP(wanted)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	n.server, err = n.serverSocket(conn)
	if err != nil {
		return nil, err
	}
	return n.server.address(), nil
}

func (n *Network) closeServer() {
	if n.server != nil {
		n.server.close()
		n.server = nil
	}
}

// Close closes every port.
func (n *Network) Close() error {
	n.fetcher.Close()
	n.filePort.close()
	n.closeServer()
	for _, s := range n.clients {
		if s != nil {
			s.close()
		}
	}
	return nil
}

type serverPort struct{ *Network }

func (p serverPort) Send(to netip.AddrPort, packet []byte) {
	if p.server != nil {
		p.server.send(to, packet)
	}
}

type clientPort struct{ *Network }

// Send opens a port that other computers can reach only if it is one of them that it talks to.
func (p clientPort) Send(to netip.AddrPort, packet []byte) {
	local := ":0"
	if address := to.Addr(); address.IsLoopback() && address.Is4() {
		local = "127.0.0.1:0"
	} else if address.IsLoopback() {
		local = "[::1]:0"
	}
	s, tried := p.clients[local]
	if !tried {
		if conn, err := listenUDP(local); err != nil {
			p.warn(err.Error())
		} else {
			s = p.readInBackground(conn, event.ClientPacket)
		}
		p.clients[local] = s
	}
	if s != nil {
		s.send(to, packet)
	}
}

func resolve(name string) (netip.Addr, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return lookUp(ctx, name)
}

// lookUp prefers IPv4, which is all that many Quake 2 servers listen on.
func lookUp(ctx context.Context, name string) (netip.Addr, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	if err != nil {
		return netip.Addr{}, err
	}
	for _, address := range addresses {
		if address.Unmap().Is4() {
			return address, nil
		}
	}
	return addresses[0], nil
}
