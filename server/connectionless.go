package server

import (
	"bytes"
	"crypto/sha256"
	"crypto/subtle"
	"net/netip"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// rateLimits caps the requests that anyone may send. Each kind has its own limit, so that
// a flood of one does not shut out the others.
type rateLimits struct {
	queries, challenges, connects, rcons *throttle.ByHost
}

func newRateLimits() rateLimits {
	// A host may send a burst at once, and then one each interval. All hosts together may
	// send one each gap.
	limit := func(burst int, interval, gap time.Duration) *throttle.ByHost {
		return &throttle.ByHost{Each: throttle.Rate{Burst: burst, Interval: interval}, All: throttle.Rate{Burst: 4 * burst, Interval: gap}}
	}
	const (
		queryBurst, queryInterval, queryGap = 10, 200 * time.Millisecond, 20 * time.Millisecond
		rconBurst, rconInterval, rconGap    = 5, time.Second, 100 * time.Millisecond
		joinBurst                           = 64 // a whole network may join from one address
		challengeInterval, challengeGap     = 100 * time.Millisecond, time.Millisecond
		connectInterval, connectGap         = 500 * time.Millisecond, 20 * time.Millisecond
	)
	return rateLimits{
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
		if s.vars.rconPassword.String() != "" && !s.filter.blocks(from) && allowed(s.limits.rcons) {
			s.remoteCommand(from, string(rest))
		}
	case !s.Running():
	case verb == "getchallenge":
		if allowed(s.limits.challenges) {
			s.admission.offer(s.now, from)
		}
	case verb == "connect":
		// Only a valid challenge shows that the address is real, and may be charged.
		words := arguments(console.Tokenize(string(rest)))
		if challenged, ok := s.admission.checkChallenge(s.now, from, words.number(2)); !ok && allowed(s.limits.queries) {
			s.config.Sender.Send(from, protocol.OutOfBand("print\nBad challenge.\n"))
		} else if ok && allowed(s.limits.connects) {
			s.admission.connect(s.now, from, words, challenged)
		}
	case verb == "status" || verb == "info" || verb == "ping":
		if !s.filter.blocks(from) && allowed(s.limits.queries) {
			s.browser.answer(from, verb)
		}
	}
}

// remoteCommand answers "rcon PASSWORD COMMAND". Neither is logged, since a command
// may hold a password too.
func (s *Server) remoteCommand(from netip.AddrPort, request string) {
	password, command, _ := strings.Cut(strings.TrimLeft(request, " "), " ")
	if quoted, ok := strings.CutPrefix(strings.TrimLeft(request, " "), `"`); ok {
		password, command, _ = strings.Cut(quoted, `"`)
	}
	// Hashes have one length, so the time taken does not even tell that.
	given, wanted := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(s.vars.rconPassword.String()))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 0 {
		s.log.Warn("rcon refused", "address", from)
		s.config.Sender.Send(from, protocol.OutOfBand("print\nBad rcon_password.\n"))
		return
	}

	_, start := s.console.Scrollback()
	if err := s.console.Execute(command); err != nil {
		s.console.Printf("%v\n", err)
	}
	first, end := s.console.Scrollback()
	var output strings.Builder
	for line := max(first, start); line < end; line++ {
		output.WriteString(s.console.Line(line) + "\n")
	}
	const piece, mostPieces = 1300, 32
	for i, text := 0, output.String(); i == 0 || text != "" && i < mostPieces; i++ {
		size := min(len(text), piece)
		s.config.Sender.Send(from, protocol.OutOfBand("print\n%s", text[:size]))
		text = text[size:]
	}
	s.log.Info("rcon accepted", "address", from)
}
