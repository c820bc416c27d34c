package link

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/sandbox"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/protocol"
)

const (
	challengeInterval = time.Second
	connectTimeout    = 15 * time.Second
)

// Connect leaves any server and joins the one at an address. The zero address is the
// local server.
func (l *Link) Connect(server netip.AddrPort) {
	l.Disconnect()
	l.visit = visit{sandbox: l.sandbox.Renewed()}
	if server != l.server || !server.IsValid() {
		l.sandbox = sandbox.New(l.console, l.refuse)
	}
	l.server = server
	l.dial()
}

// dial starts the handshake with the latest server.
func (l *Link) dial() {
	l.Disconnect()
	l.qport++ // so that late packets of the last connection are not taken for this one's
	l.state, l.heardAt = Connecting, l.now
	l.requestChallenge()
}

// ConnectTo is [Link.Connect] for HOST or HOST:PORT, which may be a quake2:// link.
func (l *Link) ConnectTo(name string) error {
	server, err := protocol.ParseAddress(withoutScheme(name), protocol.DefaultPort, l.config.Resolve)
	if err == nil {
		l.Connect(server)
	}
	return err
}

func withoutScheme(address string) string {
	return strings.TrimSuffix(strings.TrimPrefix(address, "quake2://"), "/")
}

func (l *Link) requestChallenge() {
	l.sentAt = l.now
	l.config.Sender.Send(l.server, protocol.OutOfBand("getchallenge\n"))
}

func (l *Link) retryConnect() {
	if l.server.IsValid() && l.now-l.heardAt > connectTimeout {
		l.drop(fmt.Sprintf("%s does not answer.", l.server))
	} else if l.now-l.sentAt >= challengeInterval {
		l.requestChallenge()
	}
}

func (l *Link) readOutOfBand(from netip.AddrPort, text string) {
	line, rest, _ := strings.Cut(text, "\n")
	words := strings.Fields(line)
	switch {
	case len(words) == 0:
	case words[0] == "print" && l.rcon.awaits(from, l.now):
		l.console.Printf("%s", protocol.PlainText(rest))
	case l.state != Connecting || from != l.server || l.resolving != nil:
	case words[0] == "challenge" && len(words) > 1:
		l.answerChallenge(words[1], words[2:])
	case words[0] == "client_connect" && l.version != 0:
		l.channel = netchan.New(l.config.Sender, l.server, l.dialect.Confirmed(words), netchan.ClientEnd, l.dialect.Framing.Qport(l.qport))
		l.decoder, l.heardAt = protocol.NewDecoder(l.version), l.now
		l.noteWebServer(words[1:])
		l.askForLevel()
		l.transmit()
	case words[0] == "print" && strings.HasPrefix(rest, `\`): // a late answer to a search for servers
	case words[0] == "print" && !strings.HasPrefix(rest, "Bad challenge"): // that one goes away by trying again
		l.drop(strings.Join(strings.Fields(protocol.PlainText(rest)), " "))
	}
}

func (l *Link) answerChallenge(text string, offers []string) {
	challenge, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return
	}
	d := l.chooseDialect(offers)
	l.dialect, l.version = d, protocol.Version(d.ID)
	l.config.Sender.Send(l.server, protocol.OutOfBand("connect %d %d %d \"%s\"%s\n", d.Number, d.Framing.Qport(l.qport), challenge, l.userinfo(), d.Terms()))
}

func (l *Link) chooseDialect(offers []string) *dialect.Dialect {
	if !l.server.IsValid() {
		return dialect.Choose(offers, 0)
	}
	best := dialect.Choose(offers, l.vars.protocol.Int())
	if best == dialect.Wide && !l.vars.wide.Bool() {
		return dialect.Classic
	}
	return best
}

// takeVariant speaks the minor version and the limits that a level opens with. It reports
// false for another protocol altogether.
func (l *Link) takeVariant(version protocol.Version) bool {
	d, _ := dialect.Of(version)
	if d.Number != l.dialect.Number {
		l.drop(fmt.Sprintf("The server speaks protocol %d, not %d.", d.Number, l.dialect.Number))
		return false
	}
	l.dialect, l.version = d, version
	return true
}

func (l *Link) userinfo() (info protocol.Userinfo) {
	l.userinfoChanges = l.countUserinfoChanges()
	for _, v := range l.console.Vars() {
		if v.Flags()&console.Userinfo == 0 {
			continue
		}
		if longer := info.With(v.Name(), v.String()); longer.Validate() == nil {
			info = longer
		}
	}
	return l.sandbox.Amend(info)
}

func (l *Link) countUserinfoChanges() uint64 {
	return l.console.Changes(console.Userinfo) + l.sandbox.UserinfoChanges()
}

func (l *Link) shareUserinfo() {
	if l.userinfoChanges != l.countUserinfoChanges() {
		l.queue(protocol.RequestUserinfo, string(l.userinfo()))
	}
}
