package main

import (
	"cmp"
	"image"
	"io"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/session"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

// viewer is an engine with a client and no server, as shot and bench use. It ignores
// the user's config, so that its pictures depend only on the command line.
type viewer struct {
	*host.Host
	space  folders.Workspace
	target folders.Target
	output *plainText // of the console
}

// mute keeps all that the console prints from the terminal. Warnings are still shown.
func (v *viewer) mute() { v.output.Writer = io.Discard }

// newViewer finds a map or demo, and applies a look and then each +set. A renderer that is
// not empty has the last word.
func (a *app) newViewer(argument, look string, demanded renderpath.Renderer, size image.Point) (*viewer, error) {
	space, target, err := a.openTarget(cmp.Or(argument, session.Arena))
	if err != nil {
		return nil, err
	}
	output := &plainText{a.stderr}
	h := a.newHost(space, host.Config{Console: console.New(output), Client: true, Silent: true, Warn: a.warn})
	h.Console.Var(cvar.Game, "", 0, "The mod whose data is loaded.").Set(space.Game)
	h.Resize(size)
	h.Console.Lookup(cvar.RLook).Set(look)
	for _, command := range a.commands {
		if isSetting(command) && len(command) > 1 && h.Console.Lookup(command[1]) == nil && !namesFolder(command[1]) {
			return nil, usagef("+%s: no variable for drawing is named %q", command[0], command[1])
		}
	}
	err = a.runSettings(h)
	if demanded != "" {
		h.Console.Lookup(cvar.RRenderer).Set(string(demanded))
	}
	return &viewer{h, space, target, output}, err
}

// load shows the start of the map or demo.
func (v *viewer) load() error {
	if v.target.Kind == folders.Demo {
		return v.Console.Call("demomap", v.target.Path())
	}
	return v.Client.Explore(v.target.Path())
}
