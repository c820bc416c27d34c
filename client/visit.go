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
func (c *Client) followDownloads() {
	const moment = 250 * time.Millisecond
	progress, active := c.link.Downloads()
	switch {
	case !active:
		c.input.menu.CloseDownloads()
	case progress.Elapsed >= moment && c.input.topLayer() == nil:
		level := protocol.PlainText(c.replica.Config(protocol.ConfigLevelName))
		c.input.menu.ShowDownloads(menu.Downloads{Level: level, Progress: c.link.Downloads, Skip: c.link.SkipDownloads})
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

// levelFolder is the files for the level that the replica names: those of the server's
// mod, or of a demo's if the user has it.
func (c *Client) levelFolder() download.Folder {
	mod := c.replica.Server().GameDir
	is := func(name string) bool { return strings.EqualFold(name, mod) }
	switch _, connected := c.session.(*live); {
	case connected || mod == "" || is(download.BaseGame) || is(cvar.String(c.console, cvar.Game)):
	case c.config.OpenMod != nil && c.config.Mods != nil && slices.ContainsFunc(c.config.Mods(), is):
		return c.link.FolderOf(mod)
	default:
		c.level.warn(fmt.Sprintf("this game is of the mod %[1]s; to use its files, start q2vk with --game %[1]s", mod))
	}
	return c.link.Folder()
}
