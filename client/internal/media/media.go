// Package media finds models, sounds and pictures by the names that servers and
// layouts use. What is missing is nil and one warning, and asking again allocates nothing.
package media

import (
	"errors"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/q2vk/q2vk/asset"
)

// Store holds the assets of one level. One goroutine uses it at a time.
type Store struct {
	library   *asset.Library
	models    *asset.Library // the same, unless they are packed
	options   Options
	warn      func(string)
	pictures  map[string]*asset.Texture
	sounds    map[string]*asset.Sound
	voices    map[voice]*asset.Sound
	teamSkins map[teamSkin]*asset.Texture

	brightSkins map[brightSkin]*asset.Texture
	gained      gainedSkins
}

type voice struct{ model, sound string }

// Options say how a store loads.
type Options struct {
	Originals  bool // id's pictures are preferred to their replacements
	PackModels bool // see [asset.Options.Packed]
	Silent     bool // every sound is nil
}

// New returns an empty store.
func New(files fs.FS, options Options, warn func(string)) *Store {
	library := asset.NewLibrary(files, asset.Options{Originals: options.Originals, Warn: warn})
	models := library
	if options.PackModels {
		models = asset.NewLibrary(library.Files(), asset.Options{Originals: options.Originals, Packed: true, Warn: library.Warn})
	}
	return &Store{
		library:   library,
		models:    models,
		options:   options,
		warn:      warn,
		pictures:  map[string]*asset.Texture{},
		sounds:    map[string]*asset.Sound{},
		teamSkins: map[teamSkin]*asset.Texture{},
		voices:    map[voice]*asset.Sound{},

		brightSkins: map[brightSkin]*asset.Texture{},
	}
}

// Library is where the store gets its assets.
func (s *Store) Library() *asset.Library { return s.library }

// Originals reports whether the store prefers id's pictures.
func (s *Store) Originals() bool { return s.options.Originals }

// Has reports whether a file exists.
func (s *Store) Has(path string) bool {
	_, err := fs.Stat(s.library.Files(), path)
	return err == nil
}

// Glob lists the files that match any of some patterns.
func (s *Store) Glob(patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := fs.Glob(s.library.Files(), pattern) // only a bad pattern is an error
		paths = append(paths, matches...)
	}
	return paths
}

// Matches reports whether a file exists and was made to go with another. A built-in
// weapon does not fit the hands of id's player, nor the other way round.
func (s *Store) Matches(path, other string) bool {
	return s.Has(path) && s.builtIn(path) == s.builtIn(other)
}

func (s *Store) builtIn(path string) bool {
	files, ok := s.library.Files().(*asset.FS)
	if !ok {
		return false
	}
	source, _ := files.Source(path)
	return source == "built-in" // as asset.SearchPath names its Fallback
}

// Preload decodes models and sounds on every core, so that asking for them is quick.
// It passes over those that are absent.
func (s *Store) Preload(models, sounds []string) {
	if s.options.Silent {
		sounds = nil
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < len(models)+len(sounds); i = int(next.Add(1) - 1) {
				if i < len(models) && s.Has(models[i]) {
					s.Model(models[i])
				} else if i >= len(models) && s.Has("sound/"+sounds[i-len(models)]) {
					_, _ = s.library.Sound("sound/" + sounds[i-len(models)]) // the library has warned
				}
			}
		})
	}
	workers.Wait()
}

// PreloadPictures decodes 2D art, passing over any that is absent.
func (s *Store) PreloadPictures(names []string) {
	for _, name := range names {
		if s.Skin("pics/"+name+".pcx") != nil {
			s.Picture(name)
		}
	}
}

// Pictures lists the 2D art that has been asked for, by name. What was missing is nil.
func (s *Store) Pictures() (pictures []*asset.Texture) {
	for _, name := range slices.Sorted(maps.Keys(s.pictures)) {
		pictures = append(pictures, s.pictures[name])
	}
	return pictures
}

// Model returns the model or sprite at a path.
func (s *Store) Model(path string) *asset.Model {
	model, err := s.models.Model(path)
	if err != nil {
		return nil
	}
	return model
}

// Skin returns the picture at a path, with no warning if there is none.
func (s *Store) Skin(path string) *asset.Texture {
	skin, err := s.library.FindTexture(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.warn(err.Error())
	}
	return skin
}

// Picture returns 2D art such as "i_health". A name that starts with a slash is a path.
func (s *Store) Picture(name string) *asset.Texture {
	picture, known := s.pictures[name]
	if known || name == "" {
		return picture
	}
	path := "pics/" + name + ".pcx"
	if name[0] == '/' || name[0] == '\\' {
		path = name[1:]
	}
	picture = s.Skin(path)
	if picture == nil {
		s.warn("missing picture " + path)
	}
	s.pictures[strings.Clone(name)] = picture
	return picture
}

// Sound returns a sound such as "weapons/blastf1a.wav". A name that starts with # is a path.
func (s *Store) Sound(name string) *asset.Sound {
	sound, known := s.sounds[name]
	if known || name == "" || s.options.Silent {
		return sound
	}
	path, isPath := strings.CutPrefix(name, "#")
	if !isPath {
		path = "sound/" + name
	}
	sound, _ = s.library.Sound(path) // the library has warned
	s.sounds[name] = sound
	return sound
}

// Voice returns a sound such as "*jump1.wav" as a player model makes it, or else as
// the male one does.
func (s *Store) Voice(model, name string) *asset.Sound {
	sound, known := s.voices[voice{model, name}]
	if known {
		return sound
	}
	file := strings.TrimPrefix(name, "*")
	path := "sound/player/male/" + file
	for _, folder := range []string{"sound/player/", "players/"} {
		if own := folder + model + "/" + file; s.Has(own) {
			path = own
		}
	}
	sound = s.Sound("#" + path)
	s.voices[voice{model, name}] = sound
	return sound
}
