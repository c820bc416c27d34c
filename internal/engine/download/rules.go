package download

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/datafile"
)

// Variables are the operator's say in what a server gives away.
type Variables struct {
	allow, largest *console.Var
	byFolder       map[string]*console.Var
}

// DeclareVariables adds them to a console, or finds them there.
func DeclareVariables(c *console.Console) Variables {
	v := Variables{
		allow:    c.Var(cvar.AllowDownload, "1", console.Archive, "1 lets clients and servers exchange missing data files."),
		largest:  c.Var("sv_max_download_size", "0", 0, "The largest file, in bytes, that the server sends; 0 for no limit of your own."),
		byFolder: map[string]*console.Var{},
	}
	for kind, folders := range map[string][]string{
		"maps": {"maps"}, "models": {"models", "sprites"}, "pics": {"pics"}, "players": {"players"}, "sounds": {"sound"}, "textures": {"textures", "env"},
	} {
		for _, folder := range folders {
			v.byFolder[folder] = c.Var("allow_download_"+kind, "1", console.Archive, "0 stops the server from sending files in "+strings.Join(folders, "/ and ")+"/.")
		}
	}
	return v
}

// Rules is what the variables said at one moment, so any goroutine may use it.
type Rules struct {
	folders map[string]bool
	largest int64
}

// Rules reads the variables.
func (v Variables) Rules() Rules {
	r := Rules{folders: map[string]bool{}, largest: datafile.MaxSize}
	for folder, allowed := range v.byFolder {
		r.folders[folder] = v.allow.Bool() && allowed.Bool()
	}
	if limit := int64(v.largest.Int()); limit > 0 {
		r.largest = min(r.largest, limit)
	}
	return r
}

// Open opens a file that a client asks for, if it may have it.
func (r Rules) Open(files fs.FS, name string) (file fs.File, size int64, err error) {
	folder, _, _ := strings.Cut(strings.ToLower(name), "/")
	if !r.folders[folder] || !datafile.ValidName(name) || isRetailMap(files, name) {
		return nil, 0, fs.ErrPermission
	}
	file, err = files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && (info.IsDir() || info.Size() > r.largest) {
		err = fs.ErrPermission
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// sourced is a search path that can say which folder or archive a file is from.
type sourced interface {
	Source(name string) (string, bool)
}

// isRetailMap reports whether a file is one of id's maps, which no server gives away.
func isRetailMap(files fs.FS, name string) bool {
	search, ok := files.(sourced)
	if !ok || !strings.EqualFold(path.Ext(name), ".bsp") {
		return false
	}
	source, _ := search.Source(name)
	retail, _ := path.Match("pak[0-2].pak", strings.ToLower(filepath.Base(source)))
	return retail
}
