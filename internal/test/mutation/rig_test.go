//go:build linux && cgo

package mutation

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path/filepath"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
	"github.com/q2vk/q2vk/renderer/vk"
)

var pictureSize = image.Pt(64, 48)

// rig is what a worker keeps from one mutant to the next.
type rig struct {
	root, scratch string
	games         map[string]fs.FS
	renderer      *vk.Renderer
	software      *soft.Renderer
	reached       []string // the stages that the latest mutant got through
}

func (r *rig) reach(stage string) { r.reached = append(r.reached, stage) }

// must ends the worker over an error that is no refusal of the file.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// around returns a game directory, over the Quake 2 demo's models and sounds, with
// some files replaced.
func (r *rig) around(gameDir string, replaced map[string][]byte) fs.FS {
	if r.games[gameDir] == nil {
		dirs := []string{filepath.Join(r.root, gameDir), filepath.Join(r.root, "demo/baseq2")}
		files, err := asset.Open(asset.SearchPath{Dirs: dirs, Fallback: builtin.FS()})
		must(err)
		r.games[gameDir] = files
	}
	top := fstest.MapFS{}
	for name, data := range replaced {
		top[name] = &fstest.MapFile{Data: data}
	}
	return asset.Stack(top, r.games[gameDir])
}

// engine has no senders, no resolver and no home, so whatever a file tells it to do, it
// can open no socket and write no file.
func engine(files fs.FS, m *mutant) *host.Host {
	c := console.New(io.Discard)
	h := host.New(host.Config{Console: c, Files: files, Game: game.New(c), Client: true})
	h.Handle(event.Event{Kind: event.Seed, Seed: m.random.Uint64()})
	h.Resize(pictureSize)
	return h
}

// draw draws a scene on one of the render paths, and in software.
func (r *rig) draw(scene *renderer.Scene, m *mutant) {
	if r.renderer == nil {
		var err error
		r.renderer, err = vk.New(vk.Options{Size: pictureSize})
		must(err)
		r.software, err = soft.New(soft.Options{Size: pictureSize, Threads: 1})
		must(err)
	}
	if err := r.renderer.Configure(renderer.Settings{Path: pick(m.random, vk.Paths())}); !errors.Is(err, renderer.ErrUnsupported) {
		must(err) // without mesh shaders, the last path draws again
	}
	for _, drawer := range []renderer.Renderer{r.renderer, r.software} {
		if _, err := drawer.Picture(scene); err != nil {
			panic(fmt.Errorf("what loaded cannot be drawn: %w", err))
		}
	}
	r.reach("drawn")
}
