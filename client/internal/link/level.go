package link

import (
	"fmt"

	"github.com/q2vk/q2vk/client/internal/downloader"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
)

func (l *Link) leaveLevel() {
	l.stopDownloads()
	l.stopAutomaticRecording()
	l.carriedOver = l.recording
	l.state, l.begun = Loading, false
}

// rejoin asks for the next level. If no "changing" came first, the server still has the
// player in the game and would ignore that, so the connection starts again.
func (l *Link) rejoin() {
	if l.begun {
		l.reconnect()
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
	if folder := l.Folder(); l.server.IsValid() && folder.Home != "" && l.vars.allowDownload.Bool() {
		l.startDownloads(folder)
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
	case !downloader.MatchesMap(level, checksum):
		l.drop(fmt.Sprintf("Your %s differs from the server's. Remove or replace it.", protocol.PlainText(level.Config(protocol.ConfigMap))))
	default:
		l.begun = true
		if l.dialect.AgreedTick {
			l.queueRequest(&protocol.Request{Kind: protocol.RequestSetting, Setting: dialect.SettingTickRate, Value: int16(l.vars.updateRate.Int())})
		}
		l.queue(protocol.RequestCommand, fmt.Sprintf("begin %d", level.ServerData.Serial))
	}
}

// EndCinematic tells the server that the cinematic is over, or that the player has seen
// enough of it or of the picture.
func (l *Link) EndCinematic() {
	if l.channel != nil {
		l.queue(protocol.RequestCommand, fmt.Sprintf("nextserver %d", l.Gamestate().ServerData.Serial))
	}
}
