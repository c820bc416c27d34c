package client

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
)

// followDownloads shows their page, unless they are over in a moment.
func (u *userInput) followDownloads(link *connection, levelName string) {
	const moment = 250 * time.Millisecond
	progress, active := link.Downloads()
	switch {
	case !active:
		u.menu.CloseDownloads()
	case progress.Elapsed >= moment && u.topLayer() == nil:
		level := protocol.PlainText(levelName)
		u.menu.ShowDownloads(menu.Downloads{Level: level, Progress: link.Downloads, Skip: link.SkipDownloads})
	}
}

func (l listener) Redirected(address, notice string) {
	from := l.c.link.Server().String()
	if !l.c.link.Server().IsValid() {
		from = "Your own game"
	}
	l.c.fail(fmt.Errorf("%s sends you on to another server. To go there, type: connect %s", from, address))
	l.c.input.menu.OfferRedirect(from, address, notice)
}

// folderFor is the files for a level of some mod: the server's, or a demo's if the user has that mod.
func (c connection) folderFor(mod string, in session, warn func(message string)) download.Folder {
	is := func(name string) bool { return strings.EqualFold(name, mod) }
	switch _, connected := in.(*live); {
	case connected || mod == "" || is(download.BaseGame) || is(cvar.String(c.console, cvar.Game)):
	case c.mods != nil && slices.ContainsFunc(c.mods(), is):
		return c.FolderOf(mod)
	default:
		warn(fmt.Sprintf("this game is of the mod %[1]s; to use its files, start q2vk with --game %[1]s", mod))
	}
	return c.Folder()
}
