package entity

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Announcements are what the server has been told, so that a load can tell it again.
type Announcements struct {
	Models  []File[sim.ModelIndex]
	Sounds  []File[sim.SoundIndex]
	Images  []File[sim.ImageIndex]
	Configs []Config // by index
	Portals []int    // the open ones, in order
}

// File is a file's name and the index that clients know it by.
type File[Index ~uint16] struct {
	Name  string
	Index Index
}

// Config is a config string.
type Config struct {
	Index protocol.ConfigIndex
	Value string
}

// Valid reports whether the string has a place.
func (c Config) Valid() bool { return c.Index < protocol.MaxConfigs }

// announced finds the files of [Announcements] by name.
type announced struct {
	models map[string]sim.ModelIndex
	sounds map[string]sim.SoundIndex
	images map[string]sim.ImageIndex
}

func newAnnounced() announced {
	return announced{map[string]sim.ModelIndex{}, map[string]sim.SoundIndex{}, map[string]sim.ImageIndex{}}
}

// Model returns the index of a model file. The empty name has index zero.
func (w *World) Model(name string) sim.ModelIndex {
	return announce(name, w.files.models, &w.Announced.Models, w.engine.Model)
}

// Sound returns the index of a sound file. The empty name has index zero.
func (w *World) Sound(name string) sim.SoundIndex {
	return announce(name, w.files.sounds, &w.Announced.Sounds, w.engine.Sound)
}

// Image returns the index of a HUD picture. The empty name has index zero.
func (w *World) Image(name string) sim.ImageIndex {
	return announce(name, w.files.images, &w.Announced.Images, w.engine.Image)
}

func announce[Index ~uint16](name string, known map[string]Index, list *[]File[Index], ask func(string) Index) Index {
	index, ok := known[name]
	if !ok && name != "" {
		index = ask(name)
		known[name] = index
		*list = append(*list, File[Index]{name, index})
	}
	return index
}

// Preload has clients load models and sounds now, rather than in the thick of play.
func (w *World) Preload(names ...string) {
	for _, name := range names {
		if len(name) > 4 && name[len(name)-4:] == ".wav" {
			w.Sound(name)
		} else {
			w.Model(name)
		}
	}
}

// SetConfig changes a config string.
func (w *World) SetConfig(index protocol.ConfigIndex, value string) {
	configs := &w.Announced.Configs
	place, ok := slices.BinarySearchFunc(*configs, index, func(c Config, index protocol.ConfigIndex) int {
		return cmp.Compare(c.Index, index)
	})
	switch {
	case !ok:
		*configs = slices.Insert(*configs, place, Config{index, value})
	case (*configs)[place].Value == value:
		return
	default:
		(*configs)[place].Value = value
	}
	w.engine.SetConfig(index, value)
}

// SetPortal opens or closes an area portal.
func (w *World) SetPortal(portal int, open bool) {
	portals := &w.Announced.Portals
	switch place, was := slices.BinarySearch(*portals, portal); {
	case open && !was:
		*portals = slices.Insert(*portals, place, portal)
	case !open && was:
		*portals = slices.Delete(*portals, place, place+1)
	}
	w.engine.SetPortal(portal, open)
}

// announceAgain tells a fresh server what the one before it knew.
func (w *World) announceAgain() error {
	for _, config := range w.Announced.Configs {
		w.engine.SetConfig(config.Index, config.Value)
	}
	for _, portal := range w.Announced.Portals {
		w.engine.SetPortal(portal, true)
	}
	return cmp.Or(
		reannounce(w.Announced.Models, w.files.models, w.engine.Model),
		reannounce(w.Announced.Sounds, w.files.sounds, w.engine.Sound),
		reannounce(w.Announced.Images, w.files.images, w.engine.Image),
	)
}

func reannounce[Index ~uint16](list []File[Index], known map[string]Index, ask func(string) Index) (err error) {
	for _, file := range list {
		known[file.Name] = ask(file.Name)
		if known[file.Name] != file.Index && err == nil {
			err = fmt.Errorf("%s had index %d and now has %d", file.Name, file.Index, known[file.Name])
		}
	}
	return err
}
