package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/netip"
	"strings"
)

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
		s.reply(from, "print\nBad rcon_password.\n")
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
		s.reply(from, "print\n%s", text[:size])
		text = text[size:]
	}
	s.log.Info("rcon accepted", "address", from)
}
