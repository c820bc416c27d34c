package main

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
)

type rendererFlag struct {
	Renderer renderpath.Renderer `enum:",vulkan,software" default:"" placeholder:"vulkan|software" help:"What draws. By default Vulkan, or software where that cannot start."`
}

// demanded is the renderer that the command line leaves no choice about, or "".
func (f rendererFlag) demanded(a *app, paths ...renderer.Path) (renderpath.Renderer, error) {
	demanded, by := f.Renderer, "--renderer "+string(f.Renderer)
	demand := func(kind renderpath.Renderer, flag string) error {
		if demanded != "" && demanded != kind {
			return usagef("%s needs the %s renderer, so it cannot go with %s", flag, kind, by)
		}
		demanded, by = kind, flag
		return nil
	}
	var err error
	if a.Device != "" {
		err = demand(renderpath.Vulkan, "--device")
	}
	for _, path := range paths {
		switch {
		case err != nil, path == renderer.AutoPath, path == allPaths:
		case path == softwarePath():
			err = demand(renderpath.Software, "the path software")
		case slices.Contains(renderPaths(), path):
			err = demand(renderpath.Vulkan, "the path "+string(path))
		default:
			known := slices.Concat(renderPaths(), []renderer.Path{softwarePath(), renderer.AutoPath})
			err = usagef("no render path is named %q: choose from %s", path, strings.Trim(fmt.Sprint(known), "[]"))
		}
	}
	return demanded, err
}

// allPaths, in a list of paths, stands for every one that the renderer has.
const allPaths renderer.Path = "all"

func softwarePath() renderer.Path { return renderer.Path(renderpath.SoftwarePath.Name) }

// pathsOf lists a renderer's paths, with the plainest first.
func pathsOf(kind renderpath.Renderer) []renderer.Path {
	if kind == renderpath.Software {
		return []renderer.Path{softwarePath()}
	}
	return renderPaths()
}

// kindOf says which renderer one is.
func kindOf(drawer graphics) renderpath.Renderer {
	if _, ok := drawer.(*soft.Renderer); ok {
		return renderpath.Software
	}
	return renderpath.Vulkan
}

// renderers opens the renderer that is wanted or, where that cannot start, the other.
type renderers struct {
	app    *app
	home   folders.Home
	window window // nil draws offscreen
	size   image.Point
	// demanded has no stand-in.
	demanded renderpath.Renderer
	// timed is for a benchmark, which refuses a look that the renderer lacks, and needs no warning of it.
	timed  bool
	failed renderpath.Renderer // the user has been told of it
}

func (r *renderers) open(wanted renderpath.Renderer, settings renderer.Settings) (graphics, error) {
	drawer, err := r.openExactly(wanted, settings)
	if err == nil {
		return drawer, nil
	}
	other := renderpath.Software
	if wanted == renderpath.Software {
		other = renderpath.Vulkan
	}
	mustBe := wanted == r.demanded || wanted == renderpath.Vulkan && r.app.Validate
	if mustBe || settings != (renderer.Settings{}) && r.starts(wanted) { // then the fault is in the settings
		return nil, err
	}
	drawer, otherErr := r.openExactly(other, settings)
	if otherErr != nil {
		return nil, errors.Join(err, otherErr)
	}
	if r.failed != wanted && hasVulkan { // a build without it never promised any
		r.app.warn(fmt.Sprintf("drawing with the %s renderer, since %v", other, err))
	}
	r.failed = wanted
	return drawer, nil
}

// starts reports whether a renderer opens with the default settings.
func (r *renderers) starts(kind renderpath.Renderer) bool {
	drawer, err := r.openExactly(kind, renderer.Settings{})
	if err == nil {
		_ = drawer.Close() // it has drawn nothing
	}
	return err == nil
}

func (r *renderers) openExactly(kind renderpath.Renderer, settings renderer.Settings) (graphics, error) {
	open := r.openVulkan
	if kind == renderpath.Software {
		open = r.openSoftware
	}
	drawer, err := open(settings)
	if err != nil {
		return nil, err
	}
	device := drawer.Device()
	description := device.Name + ", " + device.Driver
	if kind == renderpath.Vulkan {
		description += ", Vulkan " + device.API
	}
	if r.app.crashes != nil {
		r.app.crashes.SetDevice(description)
	}
	return drawer, nil
}

func (r *renderers) openSoftware(settings renderer.Settings) (graphics, error) {
	options := soft.Options{Size: r.size, Settings: settings}
	if !r.timed {
		options.Warn = r.app.warn
	}
	if r.window != nil {
		// A display that takes no pictures from memory must fail now, while there is still a choice.
		if _, err := r.window.Pixels(image.Pt(1, 1)); err != nil {
			return nil, err
		}
		options.Window = r.window
	}
	return soft.New(options)
}
