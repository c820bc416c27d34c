package server

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"strconv"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// door limits the requests that anyone may send. Each kind has its own limit, so that
// a flood of one does not shut out the others.
type door struct {
	queries, challenges, connects, rcons *throttle.ByHost
}

// A host may send a burst of each kind at once, and then one each interval. All hosts
// together may send one each gap.
const (
	queryBurst, queryInterval, queryGap = 10, 200 * time.Millisecond, 20 * time.Millisecond
	rconBurst, rconInterval, rconGap    = 5, time.Second, 100 * time.Millisecond

	joinBurst                       = 64 // a whole network may join from one address
	challengeInterval, challengeGap = 100 * time.Millisecond, time.Millisecond
	connectInterval, connectGap     = 500 * time.Millisecond, 20 * time.Millisecond
)

func newDoor() door {
	limit := func(burst int, each, all time.Duration) *throttle.ByHost {
		return &throttle.ByHost{Each: throttle.Rate{Burst: burst, Interval: each}, All: throttle.Rate{Burst: 4 * burst, Interval: all}}
	}
	return door{
		queries:    limit(queryBurst, queryInterval, queryGap),
		challenges: limit(joinBurst, challengeInterval, challengeGap),
		connects:   limit(joinBurst, connectInterval, connectGap),
		rcons:      limit(rconBurst, rconInterval, rconGap),
	}
}

// answer handles a packet that belongs to no connection.
func (s *Server) answer(from netip.AddrPort, text []byte) {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	verb, rest, _ := bytes.Cut(line, []byte(" "))
	allowed := func(limit *throttle.ByHost) bool { return !from.IsValid() || limit.Allow(s.now, from.Addr()) }
	switch verb := string(verb); {
	case verb == "rcon":
		if s.vars.rconPassword.String() != "" && !s.barred(from) && allowed(s.door.rcons) {
			s.remoteCommand(from, string(rest))
		}
	case !s.Running():
	case verb == "getchallenge":
		if allowed(s.door.challenges) {
			s.reply(from, "challenge %d p=34 %s", s.challenge(from, s.now.Truncate(time.Second)), protocol.WideOffer)
		}
	case verb == "connect":
		// Only a valid challenge shows that the address is real, and may be charged.
		words := arguments(console.Tokenize(string(rest)))
		if challenged, ok := s.checkChallenge(from, words.number(2)); !ok && allowed(s.door.queries) {
			s.reply(from, "print\nBad challenge.\n")
		} else if ok && allowed(s.door.connects) {
			s.connect(from, words, challenged)
		}
	case verb == "status" || verb == "info" || verb == "ping":
		if !s.barred(from) && allowed(s.door.queries) {
			s.answerQuery(from, verb)
		}
	}
}

func (s *Server) reply(to netip.AddrPort, format string, args ...any) {
	s.config.Sender.Send(to, protocol.OutOfBand(format, args...))
}

// challenge is a number that only the true owner of an address can learn. Its low bits
// are the second in which it was made, so the server need not remember it.
func (s *Server) challenge(to netip.AddrPort, second time.Duration) int {
	address := to.Addr().As16()
	purpose := binary.LittleEndian.AppendUint16(address[:], to.Port())
	purpose = binary.LittleEndian.AppendUint64(purpose, uint64(second))
	return int(s.derive(purpose)&0x7fffffff)&^challengeSeconds | int(second/time.Second)&challengeSeconds
}

// challengeSeconds is how long a challenge is good for, and the mask of its time.
const challengeSeconds = 31

func (s *Server) checkChallenge(from netip.AddrPort, challenge int) (made time.Duration, ok bool) {
	now := s.now / time.Second
	made = (now - (now-time.Duration(challenge))&challengeSeconds) * time.Second
	return made, challenge == s.challenge(from, made)
}

// connect answers "connect VERSION QPORT CHALLENGE USERINFO".
func (s *Server) connect(from netip.AddrPort, words arguments, challenged time.Duration) {
	version, qport, info := protocol.Version(words.number(0)), uint16(words.number(1)), protocol.Userinfo(words.word(3))
	for c := range s.connected() {
		if c.channel.Address != from && (c.channel.Address.Addr() != from.Addr() || c.qport != qport || s.now-c.heardAt < time.Second) {
			continue
		}
		switch {
		case c.channel.Received() == 0 && c.qport == qport && c.version == version: // the answer was lost
			s.reply(from, "client_connect")
			return
		case challenged <= c.challenged && !c.local(): // a replay
			return
		}
		s.dropQuietly(c, "Reconnected.")
	}

	refusal := s.refusal(from, version, info)
	if refusal == "" {
		refusal = s.seat(from, version, qport, info, challenged)
	}
	if refusal != "" {
		s.log.Info("client refused", "address", from, "reason", refusal)
		s.reply(from, "print\n%s\nConnection refused.\n", refusal)
		return
	}
	s.reply(from, "client_connect")
}

func (s *Server) refusal(from netip.AddrPort, version protocol.Version, info protocol.Userinfo) string {
	neighbours := 0
	for c := range s.connected() {
		if throttle.Host(c.channel.Address.Addr()) == throttle.Host(from.Addr()) {
			neighbours++
		}
	}
	limit := s.vars.hostLimit
	unlimited := limit.Int() == 0 || from.Addr().IsLoopback() && limit.String() == limit.Default()
	switch {
	case version != protocol.Classic && version != protocol.Wide:
		return "This server speaks protocol 34."
	case s.barred(from):
		return "You are banned from this server."
	case !unlimited && neighbours >= limit.Int():
		return "Too many players come from your address."
	}
	if err := info.Validate(); err != nil {
		return "Your " + err.Error() + "."
	}
	if !from.IsValid() {
		return ""
	}
	return s.restriction(info)
}

// seat gives a client a slot, or returns why not.
func (s *Server) seat(from netip.AddrPort, version protocol.Version, qport uint16, info protocol.Userinfo, challenged time.Duration) string {
	c := s.freeSlot()
	if c == nil {
		return "Server is full."
	}
	c.state, c.connection = waiting, connection{
		channel: protocol.NewChannel(s.config.Sender, from, version, protocol.ServerEnd, qport),
		version: version, qport: qport, challenged: challenged, heardAt: s.now,
	}
	c.setUserinfo(info)
	if err := s.admit(c); err != nil {
		*c = client{}
		return err.Error()
	}
	s.log.Info("client joined", "name", protocol.PlainText(c.name), "address", c.address(), "protocol", int(version))
	return ""
}

// arguments are the words of a command. One that is absent is empty, or zero.
type arguments []string

func (a arguments) word(i int) string {
	if i >= len(a) {
		return ""
	}
	return a[i]
}

func (a arguments) number(i int) int {
	n, _ := strconv.ParseInt(a.word(i), 10, 32)
	return int(n)
}
