package server

import (
	"fmt"
	"log/slog"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// browser describes the server to server browsers and master servers.
type browser struct {
	console *console.Console
	sender  event.Sender
	log     *slog.Logger
	resolve func(host string) (netip.Addr, error)
	roster  *roster

	mapName, password, hostname, public, masters, statusShow, hideStatus, hidePlayers *console.Var

	resolvedNames string // the value of sv_masters that gave resolved
	resolved      []netip.AddrPort
	due           time.Duration // of the next heartbeat; 0 while the server is not listed
}

func (b *browser) declare(c *console.Console) {
	b.hostname = c.Var(cvar.Hostname, "q2vk", console.Serverinfo|console.Archive, "The server's name in server browsers.")
	b.public = c.Var("public", "0", 0, "1 announces the server to the master servers in sv_masters.")
	b.masters = c.Var("sv_masters", "", 0, "Master servers, as HOST[:PORT] with spaces between.")
	b.statusShow = c.Var("sv_status_show", "2", 0, "What a status request is told: 0 nothing, 1 the settings, 2 the players too.").Within(0, 2)
	b.hideStatus = c.Var("sv_hidestatus", "0", 0, "1 is the same as sv_status_show 0.")
	b.hidePlayers = c.Var("sv_hideplayers", "0", 0, "1 is the same as sv_status_show 1.")
}

func (b *browser) answer(from netip.AddrPort, verb string) {
	switch verb {
	case "ping":
		b.sender.Send(from, protocol.OutOfBand("ack"))
	case "status":
		if b.statusShow.Int() > 0 && !b.hideStatus.Bool() {
			b.sender.Send(from, protocol.OutOfBand("print\n%s", b.statusText()))
		}
	case "info":
		name := protocol.Userinfo("").With("n", b.hostname.String()).Get("n")
		b.sender.Send(from, protocol.OutOfBand("info\n%16s %8s %2d/%2d\n", name, b.mapName.String(), len(b.roster.standings()), len(b.roster.clients)))
	}
}

// statusText is the server's settings and as many of its players as fit in a packet.
func (b *browser) statusText() string {
	const room = 1380
	text := string(b.serverinfo())
	text = text[:min(len(text), room/2)] + "\n"
	if b.statusShow.Int() < 2 || b.hidePlayers.Bool() || b.hideStatus.Bool() {
		return text
	}
	for _, p := range b.roster.standings() {
		line := fmt.Sprintf("%d %d \"%s\"\n", p.Frags, p.Ping.Milliseconds(), p.Name)
		if len(text)+len(line) <= room {
			text += line
		}
	}
	return text
}

// heartbeat keeps a public multiplayer game on the master servers' lists.
func (b *browser) heartbeat(now time.Duration, multiplayer bool) {
	const interval, masterPort = 5 * time.Minute, 27900
	if !multiplayer || !b.public.Bool() {
		b.due = 0
		return
	}
	if names := b.masters.String(); names != b.resolvedNames {
		b.resolvedNames, b.resolved, b.due = names, nil, 0
		for _, name := range strings.Fields(names) {
			if master, err := protocol.ParseAddress(name, masterPort, b.resolve); err != nil {
				b.log.Warn("master server skipped", "error", err)
			} else {
				b.resolved = append(b.resolved, master)
			}
		}
	}
	if now >= b.due {
		b.due = now + interval
		b.tellMasters("heartbeat\n" + b.statusText())
	}
}

func (b *browser) tellMasters(text string) {
	if b.due == 0 {
		return
	}
	for _, master := range b.resolved {
		b.sender.Send(master, protocol.OutOfBand("%s", text))
	}
}

// serverinfo describes the server to browsers.
func (b *browser) serverinfo() (info protocol.Userinfo) {
	for _, v := range b.console.Vars() {
		if v.Flags()&console.Serverinfo != 0 && v.Flags()&console.Secret == 0 {
			info = info.With(v.Name(), v.String())
		}
	}
	if password := cvar.String(b.console, cvar.Password); password != "" && password != "none" || b.password.String() != "" {
		info = info.With("needpass", "1")
	}
	return info.With("maxclients", strconv.Itoa(len(b.roster.clients)))
}
