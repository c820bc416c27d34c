package folders

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
)

// Search is an open search path.
type Search struct {
	Files   *asset.FS
	Sources []string // its folders and archives, highest priority first
	closers []io.Closer
}

// Open opens the search path, with fallback last. File, unless empty, is a map, demo
// or model on disk: it is found under its usual name, and so are the assets around it.
func (l Layout) Open(file string, fallback fs.FS, warn func(message string)) (*Search, error) {
	var layers []fs.FS
	var beside fs.FS // the WADs of the games beside the file's
	dirs := l.Dirs()
	if file != "" {
		file, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		dir := filepath.Dir(file)
		kind, isTarget := kindByExtension(file)
		if isTarget {
			layers = append(layers, mount{kind.folder(), os.DirFS(dir)})
		}
		game := gameDirAbove(dir)
		if game == "" || !isTarget {
			layers = append(layers, os.DirFS(dir))
		}
		games := filepath.Dir(cmp.Or(game, dir))
		beside = mount{"games", wadsOnly{os.DirFS(games)}}
		if game != "" && l.Game == "" {
			dirs = slices.Concat([]string{game}, dirs, basesIn(games))
		} else if game != "" {
			dirs = append(dirs, game) // below the mod that was asked for
		}
	}
	search := new(Search)
	for _, layer := range openGameInfos(dirs, l.Install.Dir, warn) {
		search.closers, search.Sources, layers = append(search.closers, layer), append(search.Sources, layer.Sources()...), append(layers, layer)
	}
	if l.Install.Archive != "" {
		archive, err := asset.OpenArchive(l.Install.Archive)
		if err != nil {
			return nil, err
		}
		search.closers, search.Sources, layers = append(search.closers, archive), archive.Sources(), append(layers, archive)
	}
	installed, err := asset.Open(asset.SearchPath{Dirs: dirs, Fallback: fallback, Warn: warn})
	if err != nil {
		return nil, errors.Join(err, search.Close())
	}
	search.closers, layers = append(search.closers, installed), append(layers, installed)
	search.Sources = append(search.Sources, installed.Sources()...)
	if l.Install.Music != "" {
		search.Sources, layers = append(search.Sources, l.Install.Music), append(layers, mount{"music", os.DirFS(l.Install.Music)})
	}
	search.Files = asset.Stack(append(layers, beside)...)
	return search, nil
}

// Close closes the archives.
func (s *Search) Close() error {
	var err error
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// gameDirAbove returns the parent of the maps, demos or models folder that dir is in.
func gameDirAbove(dir string) string {
	const deepest = 4 // as in models/monsters/boss3/jorg
	for range deepest {
		switch strings.ToLower(filepath.Base(dir)) {
		case "maps", "demos", "models":
			return filepath.Dir(dir)
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

// wadsOnly is a folder of games, in which only their WADs can be opened.
type wadsOnly struct{ files fs.FS }

func (w wadsOnly) Open(name string) (fs.File, error) {
	info, err := fs.Stat(w.files, name)
	isGame := err == nil && info.IsDir() && !strings.Contains(name, "/")
	if !isGame && !strings.EqualFold(filepath.Ext(name), ".wad") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return w.files.Open(name)
}

// mount shows a file system as one folder.
type mount struct {
	folder string
	files  fs.FS
}

func (m mount) Open(name string) (fs.File, error) {
	if name == m.folder || name == "." { // the root is only ever asked whether it is a folder
		return m.files.Open(".")
	}
	if inner, ok := strings.CutPrefix(name, m.folder+"/"); ok {
		return m.files.Open(inner)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (m mount) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "." {
		info, err := fs.Stat(m.files, ".")
		return []fs.DirEntry{fs.FileInfoToDirEntry(renamed{info, m.folder})}, err
	}
	if name == m.folder {
		return fs.ReadDir(m.files, ".")
	}
	if inner, ok := strings.CutPrefix(name, m.folder+"/"); ok {
		return fs.ReadDir(m.files, inner)
	}
	return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }
