package link

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// obey does what joining and changing level need of a server's commands, and no more.
// Nothing of the text ever reaches the console's interpreter.
func (l *Link) obey(text string) {
	channel := l.channel
	for _, command := range splitCommands(text) {
		name, rest, _ := strings.Cut(strings.TrimSpace(command), " ")
		if l.channel != channel {
			return
		}
		rest = strings.TrimSpace(rest)
		switch strings.ToLower(name) {
		case "":
		case "cmd":
			version := "q2vk " + strings.TrimPrefix(cvar.String(l.console, cvar.Version), "q2vk ")
			l.queue(protocol.RequestCommand, strings.ReplaceAll(rest, "$version", strings.TrimSpace(version)))
		case "precache":
			l.prepareLevel()
		case "changing":
			l.leaveLevel()
		case "reconnect":
			l.rejoin()
		case "spectator":
			if rest == "0" || rest == "1" {
				l.vars.spectator.Set(rest)
			}
		default:
			const mostNotices = 3
			l.refusedCommands++
			if l.refusedCommands <= mostNotices {
				l.console.Printf("Ignored the server's command %.40q.\n", name)
			}
		}
	}
}

// splitCommands cuts at line ends, and at semicolons outside quotes.
func splitCommands(text string) []string {
	var commands []string
	start, quoted := 0, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\n' || c == ';' && !quoted:
			commands, start, quoted = append(commands, text[start:i]), i+1, false
		}
	}
	return append(commands, text[start:])
}

// mentionMod tells the user how to get the server's data. A server may not choose which
// folders a client reads.
func (l *Link) mentionMod(mod string) {
	own := cvar.String(l.console, cvar.Game)
	if mod != "" && !strings.EqualFold(mod, "baseq2") && !strings.EqualFold(mod, own) {
		l.console.Printf("The server runs the mod %.32q. If you have its data, set the variable game to that and join again.\n", mod)
	}
}

func (l *Link) leaveLevel() {
	l.state, l.begun, l.fetch = Loading, false, nil
}

// rejoin asks for the next level. If no "changing" came first, the server still has the
// player in the game and would ignore that, so the connection starts again.
func (l *Link) rejoin() {
	if l.begun {
		l.Connect(l.server)
	} else {
		l.askForLevel()
	}
}

// mentionRate explains, once, why play stutters under a rate from another engine's config.
func (l *Link) mentionRate(suppressed int) {
	const noticeable, ample = 3, 100000
	l.suppressed += suppressed
	if suppressed == 0 || l.suppressed < noticeable || l.rateMentioned {
		return
	}
	if rate := l.console.Lookup(cvar.Rate); rate != nil && rate.Int() < ample {
		l.rateMentioned = true
		l.console.Printf("The server holds back snapshots to keep to your rate of %d bytes a second. For smoother play, type: rate %d\n", rate.Int(), ample)
	}
}

func (l *Link) askForLevel() {
	l.leaveLevel()
	l.queue(protocol.RequestCommand, "new")
}

// prepareLevel follows the last of the gamestate.
func (l *Link) prepareLevel() {
	if !l.announced {
		return // or a server could keep the client loading with one short packet
	}
	l.announced = false
	if l.server.IsValid() && l.config.Home != "" && l.vars.allowDownload.Bool() {
		l.startFetching()
	} else {
		l.enterLevel()
	}
}

func (l *Link) enterLevel() {
	channel, level := l.channel, l.Gamestate()
	checksum, err := l.config.Listener.LoadLevel()
	if l.channel != channel {
		return
	}
	switch {
	case err != nil:
		l.drop(fmt.Sprintf("The server's level cannot be loaded: %v.", err))
	case !matchesMap(level, checksum):
		l.drop(fmt.Sprintf("Your %s differs from the server's. Remove or replace it.", protocol.PlainText(level.Config(protocol.ConfigMap))))
	default:
		l.begun = true
		l.queue(protocol.RequestCommand, fmt.Sprintf("begin %d", level.ServerData.Serial))
	}
}

func matchesMap(level *protocol.Gamestate, checksum uint32) bool {
	wanted, unstated := strconv.ParseInt(level.Config(protocol.ConfigMapChecksum), 10, 64)
	return unstated != nil || uint32(wanted) == checksum
}

// EndCinematic tells the server that the cinematic is over, or that the player has seen
// enough of it or of the picture.
func (l *Link) EndCinematic() {
	if l.channel != nil {
		l.queue(protocol.RequestCommand, fmt.Sprintf("nextserver %d", l.Gamestate().ServerData.Serial))
	}
}
