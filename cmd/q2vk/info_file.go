package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/world"
)

// maxLooseFile matches what the search path will read.
const maxLooseFile = 1 << 30

// describeFile goes by the extension where there is a known one, and else by content.
func describeFile(a *app, argument string) (description, error) {
	space, err := a.open(argument)
	if err != nil {
		return nil, err
	}
	library := asset.NewLibrary(space.Files, asset.Options{Warn: a.warn})
	target, notFound := space.Find(argument)
	switch {
	case notFound == nil && target.Kind == folders.Demo:
		return describeDemo(space.Files, target.Path(), a.warn)
	case notFound == nil:
		level, err := world.Load(space.Files, target.Path())
		if err != nil {
			return nil, err
		}
		return describeMap(level, space.Files, a.warn)
	}

	var content []byte
	if info, statErr := os.Stat(argument); statErr != nil || !info.Mode().IsRegular() {
		content, err = space.Files.ReadFile(argument)
		if err != nil {
			return nil, notFound
		}
	} else if archive, err := asset.OpenArchive(argument); !errors.Is(err, errors.ErrUnsupported) {
		if err != nil {
			return nil, err
		}
		a.closeAtEnd(archive)
		return describeArchive(archive)
	} else if info.Size() > maxLooseFile {
		return nil, fmt.Errorf("%s: larger than the limit of %d bytes", argument, maxLooseFile)
	} else {
		content, err = os.ReadFile(argument)
		if err != nil {
			return nil, err
		}
	}
	return describeContent(argument, content, library)
}

func describeContent(name string, content []byte, library *asset.Library) (description, error) {
	skinsBeside := name
	if folders.OnDisk(name) != "" {
		skinsBeside = filepath.Base(name) // its folder is in the search path
	}
	model, err := library.DecodeModel(skinsBeside, content)
	if err == nil {
		return describeModel(model), nil
	}
	if slices.Contains([]string{".md2", ".md3", ".sp2"}, strings.ToLower(filepath.Ext(name))) {
		return nil, err
	}
	if level, err := world.Parse(name, content); err == nil {
		return describeMap(level, library.Files(), library.Warn)
	}
	return nil, fmt.Errorf("%s: not a map, demo, model or archive that q2vk can read", name)
}

type modelInfo struct {
	Kind      string   `json:"kind"` // "model" or "sprite"
	Meshes    int      `json:"meshes"`
	Vertices  int      `json:"vertices"`
	Triangles int      `json:"triangles"`
	Frames    int      `json:"frames"`
	Skins     []string `json:"skins"`
}

func describeModel(model *asset.Model) description {
	info := modelInfo{Kind: "model", Meshes: len(model.Meshes), Frames: len(model.Frames), Skins: []string{}}
	for _, part := range model.Meshes {
		info.Vertices, info.Triangles = info.Vertices+len(part.UVs), info.Triangles+len(part.Indices)/3
		for _, skin := range part.Skins {
			info.Skins = append(info.Skins, skin.Name)
		}
	}
	for _, frame := range model.Sprite {
		info.Kind, info.Frames, info.Skins = "sprite", len(model.Sprite), append(info.Skins, frame.Texture.Name)
	}
	return info
}

func (m modelInfo) rows() []row {
	return []row{
		rowOf("Kind", m.Kind), rowOf("Meshes", m.Meshes), rowOf("Vertices", m.Vertices), rowOf("Triangles", m.Triangles),
		rowOf("Frames", m.Frames), {"Skins", m.Skins},
	}
}

type archiveInfo struct {
	Kind       string         `json:"kind"`
	Files      int            `json:"files"`
	Bytes      int64          `json:"bytes"` // unpacked
	Extensions map[string]int `json:"extensions"`
	Maps       []string       `json:"maps"`
	Demos      []string       `json:"demos"`
}

func describeArchive(archive fs.FS) (description, error) {
	info := archiveInfo{Kind: "archive", Extensions: map[string]int{}, Maps: []string{}, Demos: []string{}}
	err := fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := entry.Info()
		if err != nil {
			return err
		}
		extension := path.Ext(name)
		info.Files, info.Bytes = info.Files+1, info.Bytes+file.Size()
		info.Extensions[extension]++
		switch {
		case extension == ".bsp":
			info.Maps = append(info.Maps, name)
		case slices.Contains([]string{".dm2", ".mvd2"}, path.Ext(strings.TrimSuffix(name, ".gz"))):
			info.Demos = append(info.Demos, name)
		}
		return nil
	})
	return info, err
}

func (a archiveInfo) rows() []row {
	var kinds []string
	for extension, count := range a.Extensions {
		kinds = append(kinds, fmt.Sprintf("%-5s %d", extension, count))
	}
	slices.Sort(kinds)
	return []row{rowOf("Kind", a.Kind), rowOf("Files", a.Files), rowOf("Bytes", a.Bytes), {"By type", kinds}, {"Maps", a.Maps}, {"Demos", a.Demos}}
}
