package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/app/session"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

type replayCmd struct {
	Journal string `arg:"" help:"A file that --journal wrote."`
}

func (c *replayCmd) Run(a *app) error {
	file, err := os.Open(c.Journal)
	if err != nil {
		return err
	}
	a.closeAtEnd(file)
	if err := replay(a, file); err != nil {
		return fmt.Errorf("%s: %w", c.Journal, err)
	}
	return nil
}

func replay(a *app, file *os.File) error {
	reader, err := journal.NewReader(file)
	if err != nil {
		return err
	}
	header, err := reader.Next()
	if err != nil || header.Kind != journal.Header {
		return errors.New("the journal has no header")
	}
	if build := header.Field(headerBuild); build != version.String() {
		a.warn(fmt.Sprintf("the journal is from %q, and another build may run it differently", build))
	}
	// What the run saves or records goes here, and not over the user's files.
	scratch, err := os.MkdirTemp("", "q2vk-replay-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	h, err := a.newReplayHost(&header, scratch)
	if err != nil {
		return err
	}
	done, err := h.Replay(a.ctx, reader)
	if done.CutShort {
		a.warn("the journal is cut short, and was followed up to the cut")
	}
	if err == nil {
		_, err = fmt.Fprintf(a.stdout, "%d events over %v ran as recorded. state_hash %s\n", done.Inputs, h.Now().Round(1e6), cmp.Or(h.StateHash(), "none"))
	}
	return errors.Join(err, h.Close())
}

// newReplayHost makes an engine like the one that was recorded, without window or network.
func (a *app) newReplayHost(header *journal.Record, scratch string) (h *host.Host, err error) {
	layout := folders.Layout{Home: folders.HomeIn(cmp.Or(a.Home, header.Field(headerHome), scratch))}
	if install := cmp.Or(a.Basedir, header.Field(headerInstall)); install != "" {
		layout.Install, err = folders.InstallAt(install)
		if err != nil {
			return nil, err
		}
	}
	layout, err = layout.WithGame(cmp.Or(a.Game, header.Field(headerMod)))
	if err != nil {
		return nil, err
	}
	search, err := layout.Open(header.Field(headerFile), builtin.FS(), a.warn)
	if err != nil {
		return nil, err
	}
	a.closeAtEnd(search)

	otherMods := &folders.ModOpener{Layout: layout, Fallback: builtin.FS(), Warn: a.warn}
	a.closeAtEnd(otherMods)
	openMod := func(mod string) (fs.FS, string, error) {
		files, _, err := otherMods.Open(mod)
		return files, filepath.Join(scratch, cmp.Or(mod, folders.BaseGame)), err
	}

	c, isClient := console.New(nil), header.Field(headerRole) == clientRole
	h = host.New(host.Config{
		Console: c, Files: search.Files, Home: scratch, Game: game.New(c), Client: isClient, Warn: func(string) {},
		Mods: layout.Mods, OpenMod: openMod,
	})
	h.AllowExec(folders.HomeIn(scratch))
	// These only touch the world outside. Undeclared, they would be sent to the server.
	for _, name := range []string{"path", "writeconfig", "choose_basedir"} {
		c.Command(name, "", func([]string) error { return nil })
	}
	if isClient {
		c.Var(cvar.Game, "", 0, "").Set(layout.Game)
		session.DeclareBenchmark(c, search, func(session.BenchRequest) {})
	} else {
		declareOperator(h, layout.Game)
	}
	return h, nil
}
