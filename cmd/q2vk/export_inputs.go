package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/world/export"
)

// exportInput is one map or model. It is opened when its turn comes, so that a fault
// in it stops nothing else and a long list holds few files open.
type exportInput struct {
	label   string // as the user knows it
	name    string // for its file in a folder
	isModel bool
	open    func() (exportSource, error)
}

// exportSource is where an input and its assets are.
type exportSource struct {
	files  fs.FS
	path   string
	assets fs.FS
	closer io.Closer // or nil
}

func (s exportSource) close() error {
	if s.closer == nil {
		return nil
	}
	return s.closer.Close()
}

func (s exportSource) model(library *asset.Library) (*asset.Model, error) {
	data, err := fs.ReadFile(s.files, s.path)
	if err != nil {
		return nil, err
	}
	return library.DecodeModel(s.path, data)
}

// exportFinder turns arguments into inputs.
type exportFinder struct {
	*app
	layout    folders.Layout
	installed func() (folders.Workspace, error)
}

func findExportInputs(a *app, arguments []string) (inputs []exportInput, err error) {
	f := exportFinder{app: a, installed: sync.OnceValues(func() (folders.Workspace, error) { return a.open("") })}
	f.layout, err = a.layout()
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		found, err := f.expand(argument)
		if err != nil {
			found = []exportInput{{label: argument, open: func() (exportSource, error) { return exportSource{}, err }}}
		}
		inputs = append(inputs, found...)
	}
	if len(inputs) == 0 { // among others, as in *.pk3, an archive without maps is no fault
		return nil, fmt.Errorf("there are no maps in %s", strings.Join(arguments, ", "))
	}
	return inputs, nil
}

func (f *exportFinder) expand(argument string) ([]exportInput, error) {
	info, err := os.Stat(argument)
	if err == nil && !info.IsDir() {
		return f.file(argument)
	}
	// A map's name comes before a folder of that name, which may be the last export's.
	named, nameErr := f.named(argument)
	if nameErr != nil && err == nil {
		return f.folder(argument)
	}
	return []exportInput{named}, nameErr
}

func (f *exportFinder) named(argument string) (exportInput, error) {
	space, err := f.installed()
	if err != nil {
		return exportInput{}, err
	}
	input := exportInput{label: argument}
	source := exportSource{files: space.Files, path: strings.ReplaceAll(argument, `\`, "/"), assets: space.Files}
	if hasExtension(argument, ".md2", ".md3", ".mdl") {
		input.name, input.isModel = export.ModelName(source.path), true
	} else {
		target, err := space.Find(argument)
		if err != nil {
			return exportInput{}, err
		}
		if target.Kind != folders.Map {
			return exportInput{}, fmt.Errorf("%s is a demo; maps and models can be exported", argument)
		}
		input.name, source.path = target.Name, target.Path()
	}
	input.open = func() (exportSource, error) { return source, nil }
	return input, nil
}

// file tells what a file is by how it starts. A Source map ends in a zip archive.
func (f *exportFinder) file(file string) ([]exportInput, error) {
	magic, err := readMagic(file)
	if err != nil {
		return nil, err
	}
	switch {
	case magic == "PACK" || magic == "\x34\x12\xaa\x55" || strings.HasPrefix(magic, "PK") || hasExtension(file, ".zip", ".exe"):
		return f.archive(file)
	case strings.HasPrefix(magic, "ID") || !strings.HasSuffix(magic, "BSP") && hasExtension(file, ".md2", ".md3", ".mdl"):
		return []exportInput{f.loose(file, export.ModelName(filepath.ToSlash(file)), true)}, nil
	}
	return []exportInput{f.loose(file, withoutExtension(filepath.Base(file)), false)}, nil
}

func readMagic(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	magic, err := io.ReadAll(io.LimitReader(file, 4))
	return string(magic), errors.Join(err, file.Close())
}

func (f *exportFinder) loose(file, name string, isModel bool) exportInput {
	return exportInput{label: file, name: name, isModel: isModel, open: func() (exportSource, error) {
		search, err := f.layout.Open(file, builtin.FS(), f.warn)
		if err != nil {
			return exportSource{}, err
		}
		source := exportSource{files: os.DirFS(filepath.Dir(file)), path: filepath.Base(file), assets: search.Files, closer: search}
		if whole, err := filepath.Abs(file); isModel && err == nil {
			// A model's folder names it and holds its skins.
			root := filepath.Dir(filepath.Dir(whole))
			if strings.EqualFold(filepath.Base(root), "players") {
				root = filepath.Dir(root)
			}
			source.files = os.DirFS(root)
			source.path = strings.TrimLeft(filepath.ToSlash(strings.TrimPrefix(whole, root)), "/")
			source.assets = asset.Stack(source.files, search.Files)
		}
		return source, nil
	}}
}

func (f *exportFinder) folder(dir string) (inputs []exportInput, err error) {
	// A Quake 3 player's other parts hang on its legs.
	legs := filepath.Join(dir, "lower.md3")
	if whole, err := filepath.Abs(dir); err == nil && isFile(legs) {
		return []exportInput{f.loose(legs, filepath.Base(whole), true)}, nil
	}
	maps, err := mapsIn(os.DirFS(dir))
	for _, name := range maps {
		inputs = append(inputs, f.loose(filepath.Join(dir, filepath.FromSlash(name)), withoutExtension(path.Base(name)), false))
	}
	return inputs, err
}

// archive lists an archive's maps. Their textures are often in the archives beside it.
func (f *exportFinder) archive(file string) (inputs []exportInput, err error) {
	space, err := f.installed()
	if err != nil {
		return nil, err
	}
	archive, err := asset.OpenArchive(file)
	if err != nil {
		return nil, err
	}
	f.closeAtEnd(archive)
	beside, err := asset.Open(asset.SearchPath{Dirs: []string{filepath.Dir(file)}})
	if err != nil {
		return nil, err
	}
	f.closeAtEnd(beside)
	maps, err := mapsIn(archive)
	for _, name := range maps {
		source := exportSource{files: archive, path: name, assets: asset.Stack(archive, beside, space.Files)}
		// A release is often zipped with its game folder, as in "baseq2/maps/x.bsp".
		if game, _, nested := strings.Cut(name, "/maps/"); nested {
			if inner, err := fs.Sub(archive, game); err == nil {
				source.assets = asset.Stack(inner, source.assets)
			}
		}
		inputs = append(inputs, exportInput{
			label: file + ":" + name, name: withoutExtension(path.Base(name)),
			open: func() (exportSource, error) { return source, nil },
		})
	}
	return inputs, err
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func mapsIn(files fs.FS) (names []string, err error) {
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && hasExtension(name, ".bsp") && !strings.HasPrefix(entry.Name(), "._") {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
