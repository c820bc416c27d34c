package gamecode

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gameapi/native"
	"github.com/q2vk/q2vk/internal/app/gameapi/wasm"
)

// Setting is where a mod runs.
type Setting struct {
	Layout  folders.Layout
	Console *console.Console
	// Dedicated and Stuck are those of [gameapi.Config].
	Dedicated bool
	Stuck     func(error)
}

// Open returns a mod that runs in this process. Call release once its server has shut down.
func (c Code) Open(in Setting) (mod gameapi.Mod, release func() error, err error) {
	dir := filepath.Join(in.Layout.WriteDir(), workFolder)
	var root *os.Root
	err = os.MkdirAll(dir, 0o777)
	if err == nil {
		root, err = os.OpenRoot(dir)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s needs a folder to work in: %w; choose another with --home", c.Name(), err)
	}
	program := prepared{Program: native.Library{Path: c.Path, Dir: root}, work: workDir{root, c, in.Layout}}
	release = root.Close
	if c.Kind == Wasm {
		module := &wasm.Module{Path: c.Path, Dir: root, Cache: filepath.Join(in.Layout.Home.Cache, "wasm"), Output: in.Console}
		program.Program, release = module, func() error { return errors.Join(module.Close(), root.Close()) }
	}
	return gameapi.New(gameapi.Config{
		Name: c.Name(), Folder: c.Folder, Program: program, Console: in.Console, Dedicated: in.Dedicated, Stuck: in.Stuck,
	}), release, nil
}

// prepared is a program whose working directory is brought up to date for each game.
type prepared struct {
	gameapi.Program
	work workDir
}

func (p prepared) Start(host gameapi.Host) (gameapi.Code, error) {
	if err := p.work.update(); err != nil {
		return nil, fmt.Errorf("its files cannot be copied to %s: %w", p.work.root.Name(), err)
	}
	return p.Program.Start(host)
}
