package web

import (
	"errors"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"syscall"
)

const maxRedirects = 5

// A scope is how private an address is.
type scope uint8

const (
	internet scope = iota
	localNetwork
	thisComputer
)

var carrierNAT = netip.MustParsePrefix("100.64.0.0/10")

func scopeOf(address netip.Addr) scope {
	address = address.Unmap()
	switch {
	case address.IsLoopback() || address.IsUnspecified():
		return thisComputer
	case address.IsPrivate() || !address.IsGlobalUnicast() || carrierNAT.Contains(address):
		return localNetwork
	}
	return internet
}

// reachOf is the most private scope that a game server may send a client to. The user, who
// has no address, may go anywhere.
func reachOf(server netip.AddrPort) scope {
	if !server.IsValid() {
		return thisComputer
	}
	return scopeOf(server.Addr())
}

// checkDial sees the address that a name has led to, after any redirect.
func (reach scope) checkDial(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err == nil && scopeOf(target.Addr()) > reach {
		err = errors.New("it is in a private network, and the game server is not")
	}
	return err
}

// checkRedirect lets a file move, but not turn into another type. Whatever a redirect
// says, the file is stored under the name that was asked for.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	wanted, offered := path.Ext(first.URL.Path), path.Ext(next.URL.Path)
	switch {
	case len(earlier) > maxRedirects:
		return errors.New("it redirects too often")
	case earlier[len(earlier)-1].URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("it redirects from https to an address that is not")
	case first.Referer() != "" && offered != "" && !strings.EqualFold(offered, wanted):
		return refusef("it is redirected to a %.16q file", offered)
	}
	return nil
}
