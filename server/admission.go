package server

import (
	"crypto/subtle"
	"encoding/binary"
	"log/slog"
	"math"
	"net/netip"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/internal/engine/zpacket"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// admission decides who may connect, and gives them slots.
type admission struct {
	sender event.Sender
	log    *slog.Logger
	roster *roster
	filter *addressFilter
	seed   *seed
	packer zpacket.Packer
	admit  func(*client) error                // asks the game
	ownURL func(client netip.AddrPort) string // may be nil

	hostLimit, password, locked, reservedSlots, reservedPassword, downloadServer *console.Var
}

func (a *admission) declare(c *console.Console) {
	a.hostLimit = c.Var("sv_iplimit", "8", 0, "The most clients from one address; 0 for no limit. The default spares loopback.").Within(0, math.MaxInt32)
	a.password = c.Var("sv_password", "", console.Secret, "What everyone, spectators too, must set password to.")
	a.locked = c.Var("sv_locked", "0", 0, "1 lets nobody else join.")
	a.reservedSlots = c.Var("sv_reserved_slots", "0", 0, "Slots kept for those who give sv_reserved_password or sv_password.").Within(0, protocol.MaxPlayers)
	a.reservedPassword = c.Var("sv_reserved_password", "", console.Secret, "The password for a reserved slot.")
	a.downloadServer = c.Var("sv_downloadserver", "", 0, "The address of a web server that has the game folders, for clients to download from.")
}

// offer answers "getchallenge" with a challenge and the dialects to choose from.
func (a *admission) offer(now time.Duration, to netip.AddrPort) {
	a.sender.Send(to, protocol.OutOfBand("challenge %d %s", a.challenge(to, now.Truncate(time.Second)), dialect.Offer))
}

// challenge is a number that only the true owner of an address can learn. Its low bits
// are the second in which it was made, so the server need not remember it.
func (a *admission) challenge(to netip.AddrPort, second time.Duration) int {
	address := to.Addr().As16()
	purpose := binary.LittleEndian.AppendUint16(address[:], to.Port())
	purpose = binary.LittleEndian.AppendUint64(purpose, uint64(second))
	return int(a.seed.derive(purpose)&0x7fffffff)&^challengeSeconds | int(second/time.Second)&challengeSeconds
}

// challengeSeconds is how long a challenge is good for, and the mask of its time.
const challengeSeconds = 31

func (a *admission) checkChallenge(now time.Duration, from netip.AddrPort, challenge int) (made time.Duration, ok bool) {
	second := now / time.Second
	made = (second - (second-time.Duration(challenge))&challengeSeconds) * time.Second
	return made, challenge == a.challenge(from, made)
}

// connect answers "connect VERSION QPORT CHALLENGE USERINFO TERMS".
func (a *admission) connect(now time.Duration, from netip.AddrPort, words arguments, challenged time.Duration) {
	qport, info := uint16(words.number(1)), protocol.Userinfo(words.word(3))
	spoken, framing, ok := dialect.Accept(words.number(0), words[min(4, len(words)):])
	if !ok {
		a.refuse(from, "This server speaks protocols 34, 35 and 36.")
		return
	}
	version, confirmation := protocol.Version(spoken.ID), spoken.Confirmation(framing)
	for c := range a.roster.connected() {
		if c.channel.Address != from && (c.qport != qport || !c.mayHaveMovedTo(from, now)) {
			continue
		}
		switch {
		case c.channel.Received() == 0 && c.qport == qport && c.version == version: // the answer was lost
			a.welcome(from, confirmation)
			return
		case challenged <= c.challenged && !c.local(): // a replay
			return
		}
		a.roster.dropQuietly(c, "Reconnected.")
	}

	refusal := a.refusal(from, info)
	if refusal == "" {
		refusal = a.assignSlot(info, connection{
			channel: netchan.New(a.sender, from, framing, netchan.ServerEnd, qport), packer: &a.packer,
			version: version, dialect: spoken, qport: qport, challenged: challenged, heardAt: now,
		})
	}
	if refusal != "" {
		a.refuse(from, refusal)
		return
	}
	a.welcome(from, confirmation)
}

func (a *admission) refuse(from netip.AddrPort, reason string) {
	a.log.Info("client refused", "address", from, "reason", reason)
	a.sender.Send(from, protocol.OutOfBand("print\n%s\nConnection refused.\n", reason))
}

// welcome tells a client that it has a slot, and where it may download by HTTP.
func (a *admission) welcome(to netip.AddrPort, confirmation string) {
	packet, url := protocol.OutOfBand("client_connect%s", confirmation), strings.TrimSpace(a.downloadServer.String())
	if url == "" && a.ownURL != nil {
		url = a.ownURL(to)
	}
	if url != "" { // Q2PRO's client adds no slash
		packet = append(packet, " dlserver="+strings.ReplaceAll(strings.TrimSuffix(url, "/"), " ", "%20")+"/"...)
	}
	a.sender.Send(to, packet)
}

func (a *admission) refusal(from netip.AddrPort, info protocol.Userinfo) string {
	sameHost := 0
	for c := range a.roster.connected() {
		if throttle.Host(c.channel.Address.Addr()) == throttle.Host(from.Addr()) {
			sameHost++
		}
	}
	limit := a.hostLimit
	unlimited := limit.Int() == 0 || from.Addr().IsLoopback() && limit.String() == limit.Default()
	switch {
	case a.filter.blocks(from):
		return "You are banned from this server."
	case !unlimited && sameHost >= limit.Int():
		return "Too many players come from your address."
	}
	if err := info.Validate(); err != nil {
		return "Your " + err.Error() + "."
	}
	if !from.IsValid() {
		return ""
	}
	return a.restriction(info)
}

// assignSlot gives a client a slot, or returns why not.
func (a *admission) assignSlot(info protocol.Userinfo, link connection) string {
	c := a.roster.freeSlot()
	if c == nil {
		return "Server is full."
	}
	c.state, c.connection = waiting, link
	c.setUserinfo(info)
	if err := a.admit(c); err != nil {
		*c = client{}
		return err.Error()
	}
	a.log.Info("client joined", "name", protocol.PlainText(c.name), "address", c.address(), "protocol", int(c.dialect.Number))
	return ""
}

// restriction says why someone on the network may not have a slot, if that is so.
func (a *admission) restriction(info protocol.Userinfo) string {
	knows := func(password *console.Var) bool {
		return password.String() != "" && subtle.ConstantTimeCompare([]byte(info.Get("password")), []byte(password.String())) == 1
	}
	switch free := len(a.roster.clients) - len(a.roster.standings()); {
	case a.locked.Bool():
		return "This server is locked."
	case knows(a.password):
	case a.password.String() != "":
		return "This server needs a password, and yours is not it."
	case free <= a.reservedSlots.Int() && !knows(a.reservedPassword):
		return "Server is full."
	}
	return ""
}
