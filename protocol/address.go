package protocol

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// ParseAddress reads HOST, HOST:PORT or [HOST]:PORT. A host that is not a number is
// given to resolve, which may be nil.
func ParseAddress(text string, defaultPort uint16, resolve func(host string) (netip.Addr, error)) (netip.AddrPort, error) {
	host, port := strings.Trim(text, "[]"), defaultPort
	if name, portText, err := net.SplitHostPort(text); err == nil {
		number, err := strconv.ParseUint(portText, 10, 16)
		if err != nil {
			return netip.AddrPort{}, fmt.Errorf("%s: the port is not a number up to 65535", text)
		}
		host, port = name, uint16(number)
	}
	address, err := netip.ParseAddr(host)
	switch {
	case strings.ContainsAny(host, "[]"): // netip would take them as part of a zone
		return netip.AddrPort{}, fmt.Errorf("%s has a bracket out of place", text)
	case err == nil:
	case host == "localhost":
		address = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	case resolve == nil || host == "":
		return netip.AddrPort{}, fmt.Errorf("%s is not an IP address", text)
	default:
		address, err = resolve(host)
		if err != nil {
			return netip.AddrPort{}, fmt.Errorf("%s: %w", text, err)
		}
	}
	return netip.AddrPortFrom(address.Unmap(), port), nil
}
