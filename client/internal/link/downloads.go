package link

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/client/internal/downloader"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// Folder is the files to play with: on a network server those of its mod, and otherwise
// the user's own.
func (l *Link) Folder() download.Folder {
	if l.channel == nil || !l.server.IsValid() {
		return l.ownFolder()
	}
	return l.FolderOf(l.Gamestate().ServerData.GameDir)
}

func (l *Link) ownFolder() download.Folder {
	return download.Folder{Mod: modName(cvar.String(l.console, cvar.Game)), Files: l.config.Files, Home: l.config.Home}
}

// FolderOf is the files of a mod. It keeps the latest that is not the user's own open.
func (l *Link) FolderOf(gameDir string) download.Folder {
	mod, own := modName(gameDir), l.ownFolder()
	if mod == own.Mod {
		return own
	}
	if l.otherMod.Files == nil || mod != l.otherMod.Mod {
		l.otherMod = l.openMod(mod, own)
	}
	return l.otherMod
}

// modName is the one spelling of a mod's folder: in lower case, and empty for baseq2.
func modName(folder string) string {
	if strings.EqualFold(folder, download.BaseGame) {
		return ""
	}
	return strings.ToLower(folder)
}

// openMod falls back on the user's own files.
func (l *Link) openMod(mod string, own download.Folder) download.Folder {
	switch {
	case mod != "" && !download.IsPlainName(mod) || strings.Contains(mod, "."): // the home has files beside its mods
		l.console.Printf("The server's mod %.32q has no name for a folder, so nothing is downloaded.\n", mod)
	case l.config.OpenMod == nil:
		l.console.Printf("The server runs the mod %q. If you have its data, set the variable game to that and join again.\n", mod)
		return download.Folder{Mod: mod, Files: own.Files, Home: own.Home}
	default:
		files, home, err := l.config.OpenMod(mod)
		if err == nil {
			return download.Folder{Mod: mod, Files: files, Home: home}
		}
		l.console.Printf("The server's mod cannot be opened, so nothing is downloaded: %v\n", err)
	}
	return download.Folder{Mod: mod, Files: own.Files}
}

// noteWebServer reads the words that come with the server's welcome.
func (l *Link) noteWebServer(words []string) {
	if l.fetcher == nil || !l.server.IsValid() || !l.vars.http.Bool() {
		return
	}
	for _, word := range words {
		text, announced := strings.CutPrefix(word, "dlserver=")
		if !announced || text == "" {
			continue
		}
		url, err := downloader.ParseURL(text, l.server.Addr())
		if err != nil {
			l.console.Printf("The server's download address %.64q is %v.\n", text, err)
			return
		}
		l.web = &downloader.Web{
			Fetcher: l.fetcher, URL: url, Server: l.server, Recall: l.config.Recall,
			Connections: l.vars.httpConnections.Int(), FileLists: l.vars.httpFileLists.Bool(),
			NextID: func() fetch.ID { return l.nextID(fetch.Downloads) },
		}
		return
	}
}

func (l *Link) nextID(owner fetch.Owner) fetch.ID {
	l.requests++
	return fetch.ID{Owner: owner, Number: l.requests}
}

// Downloading reports whether the level waits for files.
func (l *Link) Downloading() bool { return l.downloads != nil }

// Downloads says how the level's downloads stand, if there are any.
func (l *Link) Downloads() (progress downloader.Progress, active bool) {
	if l.downloads == nil {
		return downloader.Progress{}, false
	}
	return l.downloads.Progress(), true
}

// SkipDownloads enters the level as soon as its map is here.
func (l *Link) SkipDownloads() { l.continueDownloads((*downloader.Downloader).Skip) }

func (l *Link) startDownloads(folder download.Folder) {
	l.downloads = downloader.Start(downloader.Config{
		Folder: folder, Level: l.Gamestate(), Web: l.web, AlternativeFormats: l.dialect.AlternativeFormats,
		Send: func(command string) { l.queue(protocol.RequestCommand, command) }, Printf: l.console.Printf,
	}, l.now)
	l.finishDownloads()
}

// continueDownloads takes a step, if downloads are under way.
func (l *Link) continueDownloads(step func(*downloader.Downloader)) {
	if l.downloads != nil {
		step(l.downloads)
		l.finishDownloads()
	}
}

// finishDownloads enters the level once all has come.
func (l *Link) finishDownloads() {
	switch finished, err := l.downloads.Finished(); {
	case err != nil:
		l.drop(fmt.Sprintf("%v.", err))
	case finished:
		l.downloads = nil
		l.enterLevel()
	}
}

func (l *Link) stopDownloads() {
	if l.downloads != nil {
		l.downloads.Stop()
		l.downloads = nil
	}
}
