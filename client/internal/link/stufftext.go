package link

import (
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/client/internal/sandbox"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
)

// maxServerFiles bounds the demos and screenshots that a server may ask for in one visit.
const maxServerFiles = 64

// foreignCommands are other engines' own. Sent back, they would come out as chat.
var foreignCommands = strings.Fields("snd_restart in_restart fs_restart setenv unset resetall condump screenshotjpg screenshotpng screenshottga")

// runSandbox follows those of the server's commands that are due. Nothing of their text
// ever reaches the console's interpreter.
func (l *Link) runSandbox() {
	for channel := l.channel; channel != nil && l.channel == channel; {
		command, ok := l.sandbox.Next(l.now)
		if !ok {
			return
		}
		l.obey(command)
	}
}

func (l *Link) obey(c sandbox.Command) {
	argument := strings.Join(c.Args, " ")
	switch c.Name {
	case "cmd":
		l.answer(c.Rest)
	case "precache":
		l.prepareLevel()
	case "changing":
		l.leaveLevel()
	case "reconnect":
		l.rejoin()
	case "connect":
		l.redirect(argument)
	case "disconnect":
		l.drop("The server has told the client to leave.")
	case "spectator":
		if argument == "0" || argument == "1" {
			l.vars.spectator.Set(argument)
		}
	case "echo":
		l.console.Printf("%s\n", protocol.PlainText(argument))
	case "play":
		l.playSound(argument)
	case "stopsound":
		_ = l.console.Call("stopsound") // with no mixer, there is none to stop
	case "record":
		l.recordForServer(c.Args)
	case "stop":
		if l.recording != nil && l.recording == l.serversRecording {
			l.stopRecording()
		}
	case "screenshot":
		l.screenshotForServer()
	default:
		l.sendBack(c)
	}
}

// answer sends a command to the server, once the userinfo shows all that came before it.
func (l *Link) answer(command string) {
	if command != "" {
		l.shareUserinfo()
		l.queue(protocol.RequestCommand, command)
	}
}

// sendBack returns a command that means nothing here, as every client does, and
// refuses one that does.
func (l *Link) sendBack(c sandbox.Command) {
	isLocal := l.console.LookupCommand(c.Name) != nil && (l.config.IsGameCommand == nil || !l.config.IsGameCommand(c.Name))
	if isLocal || c.Name[0] == '+' || c.Name[0] == '-' || slices.Contains(foreignCommands, c.Name) {
		l.refuse(c.Name)
		return
	}
	l.answer(c.Text)
}

func (l *Link) refuse(what string) {
	const mostNotices = 5
	l.refusals++
	if l.refusals <= mostNotices {
		l.console.Printf("Ignored from the server: %.40q.\n", what)
	}
}

func (l *Link) playSound(name string) {
	if path.Ext(name) == "" {
		name += ".wav"
	}
	if protocol.Downloadable("sound/"+name) && l.Folder().Has("sound/"+name) {
		_ = l.console.Call("play", name) // with no mixer, there is nothing to hear
	}
}

// recordForServer takes the name for a suggestion, and ignores other engines' options.
func (l *Link) recordForServer(args []string) {
	if l.recording != nil || len(args) == 0 || !l.mayWriteFile("record") {
		return
	}
	if err := l.startRecording([]string{demoName(args[len(args)-1])}); err != nil {
		l.console.Printf("%v\n", err)
	}
	l.serversRecording = l.recording
}

func demoName(suggested string) string {
	const longest = 64
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(suggested, ".dm2"))
	name = name[:min(len(name), longest)]
	if !download.IsPlainName(name) {
		return "match"
	}
	return name
}

// screenshotForServer needs the player to have asked for that, as OpenTDM has it done.
func (l *Link) screenshotForServer() {
	const autoScreenshot = 1
	if l.vars.userFlags.Int()&autoScreenshot == 0 {
		l.refuse("screenshot")
	} else if l.mayWriteFile("screenshot") {
		_ = l.console.Call("screenshot") // with no screen, there is no picture
	}
}

func (l *Link) mayWriteFile(command string) bool {
	l.serverFiles++
	if l.serverFiles > maxServerFiles {
		l.refuse(command)
	}
	return l.serverFiles <= maxServerFiles
}
