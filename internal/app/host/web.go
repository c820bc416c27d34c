package host

import (
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"strconv"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/web"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/server"
)

// clientSender is the client's way out, for packets and as a [fetch.Fetcher]. A replay has
// no network: its requests go nowhere, and the journal has their replies.
type clientSender struct{ packetSender }

func (s clientSender) Fetch(request fetch.Request) {
	if n := s.host.config.network; n != nil {
		n.fetcher.Fetch(request)
	} else {
		s.host.Queue().Push(fetch.Reply{ID: request.ID, Outcome: fetch.Failed, Problem: "there is no network"}.Event())
	}
}

func (s clientSender) Cancel(owner fetch.Owner) {
	if n := s.host.config.network; n != nil {
		n.fetcher.Cancel(owner)
	}
}

// filePort serves the server's files by HTTP, on the TCP port with the number of the game's.
type filePort struct {
	enabled *console.Var
	rules   download.Variables
	files   fs.FS
	game    *server.Server // whose bans apply

	server  *web.FileServer
	address netip.AddrPort // that was last asked for
}

func declareFilePort(c *console.Console) *console.Var {
	return c.Var("sv_http", "0", 0, "1 serves the files that clients may download by HTTP too, on the TCP port with the game's number.")
}

// follow opens, moves or closes the port to match the game's, which is zero while closed.
func (p *filePort) follow(game netip.AddrPort) error {
	if !p.enabled.Bool() || p.files == nil || p.game == nil {
		game = netip.AddrPort{}
	}
	if game == p.address {
		if p.server != nil {
			p.server.SetAccess(p.access())
		}
		return nil
	}
	p.close()
	p.address = game
	if !game.IsValid() {
		return nil
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(game))
	if err != nil {
		return fmt.Errorf("sv_http: %w; files are sent by UDP alone", err)
	}
	p.server = web.ServeFiles(listener, p.files, p.access())
	return nil
}

func (p *filePort) access() web.Access {
	return web.Access{Rules: p.rules.Rules(), Refuses: p.game.Refusals()}
}

func (p *filePort) close() {
	if p.server != nil {
		p.server.Close()
		p.server = nil
	}
}

// url is where a client finds the port, or empty. Behind a router the server cannot know
// its public address, and leaves the host out: to q2vk that means the game server's.
func (p *filePort) url(client netip.AddrPort) string {
	if p.server == nil {
		return ""
	}
	own, host := p.address.Addr(), ""
	if own.IsUnspecified() {
		own = addressToward(client)
	}
	if own.IsValid() && own.IsPrivate() == client.Addr().IsPrivate() {
		host = own.WithZone("").String()
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(int(p.address.Port()))) + "/"
}

// addressToward asks the routing table which of this computer's addresses a peer sees. It
// sends nothing.
func addressToward(peer netip.AddrPort) netip.Addr {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(peer))
	if err != nil {
		return netip.Addr{}
	}
	defer func() { _ = conn.Close() }() // nothing was written
	return addressOf(conn.LocalAddr()).Addr()
}

func addressOf(local net.Addr) netip.AddrPort {
	address := local.(*net.UDPAddr).AddrPort()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

func (h *Host) downloadURL(client netip.AddrPort) string {
	if n := h.config.network; n != nil && client.IsValid() {
		return n.filePort.url(client)
	}
	return ""
}
