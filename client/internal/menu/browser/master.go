package browser

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

const (
	masterPort = 27900
	recordSize = 6 // an IPv4 address and a port, both big-endian
)

// A udpMaster is being asked for its list. It marks no packet as the last.
type udpMaster struct {
	question
	name     string
	address  netip.AddrPort
	answered bool
}

// webMaster matches a list as Q2PRO names one: text, or after + or +N binary records of 6 or N bytes.
var webMaster = regexp.MustCompile(`^(\+\d{0,3})?(https?://.+)$`)

func (b *Browser) askMaster(name string) {
	match := webMaster.FindStringSubmatch(name)
	if match == nil {
		b.resolve(name, masterPort, func(address netip.AddrPort, err error) {
			if err != nil {
				b.report(name, err)
				return
			}
			b.masters = append(b.masters, &udpMaster{name: name, address: address})
		})
		return
	}
	location, err := url.Parse(match[2])
	if err != nil {
		b.report(name, errors.New("it is not a web address"))
		return
	}
	b.request(fetch.Request{URL: match[2]}, func(reply fetch.Reply) {
		if err := b.takeList(match[1], reply); err != nil {
			b.report(location.Host, err)
		}
	})
}

func (b *Browser) takeList(format string, reply fetch.Reply) error {
	if reply.Outcome != fetch.Done {
		return errors.New(reply.Problem)
	}
	var usable int
	if format == "" {
		usable = b.addLines(string(reply.Body))
	} else {
		size, _ := strconv.Atoi(format)
		usable = b.addRecords(reply.Body, max(size, recordSize))
	}
	if usable == 0 {
		return errors.New("it lists no servers")
	}
	return nil
}

var hostAndPort = regexp.MustCompile(`^[\w\[][\w:\[\]%-]*[.:][\w.:\[\]%-]+$`)

// addLines reads a HOST[:PORT] from each line, and returns how many it found.
func (b *Browser) addLines(list string) (usable int) {
	for line := range strings.Lines(strings.TrimPrefix(list, "\uFEFF")) {
		name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "quake2://"), "/")
		if usable < MaxServers && len(name) <= 255 && hostAndPort.MatchString(name) {
			usable++
			b.resolve(name, protocol.DefaultPort, func(address netip.AddrPort, err error) {
				if err == nil {
					b.addListed(address)
				}
			})
		}
	}
	return usable
}

func (b *Browser) addRecords(list []byte, size int) (usable int) {
	for ; len(list) >= size && usable < MaxServers; list = list[size:] {
		usable++
		b.addListed(netip.AddrPortFrom(netip.AddrFrom4([4]byte(list)), binary.BigEndian.Uint16(list[4:])))
	}
	return usable
}

// addListed leaves out the addresses at which a question would reach no game, or a crowd.
func (b *Browser) addListed(address netip.AddrPort) {
	const firstOpenPort = 1024
	if ip := address.Addr(); (ip.IsGlobalUnicast() || ip.IsLoopback()) && address.Port() >= firstOpenPort {
		b.ask(b.add(address, Internet))
	}
}

// receiveList reports whether a packet was part of a master's list.
func (b *Browser) receiveList(from netip.AddrPort, text []byte) bool {
	records, isList := bytes.CutPrefix(text, []byte("servers"))
	for _, m := range b.masters {
		if isList && m.address == from {
			m.answered = true
			b.addRecords(records[min(len(records), 1):], recordSize) // after a space or a line break
			return true
		}
	}
	return false
}

// advance reports whether the master may still send something.
func (m *udpMaster) advance(b *Browser, now time.Duration) (waiting bool) {
	switch {
	case !m.due(now):
	case m.answered:
		return false
	case m.tries == maxTries:
		b.report(m.name, errors.New("it does not answer"))
		return false
	default:
		m.send(b.sender, m.address, []byte("query\n\x00"), now)
	}
	return true
}

func (b *Browser) report(source string, err error) {
	b.Problems = append(b.Problems, fmt.Sprintf("%s: %s.", plain(source), protocol.PlainText(err.Error())))
}
