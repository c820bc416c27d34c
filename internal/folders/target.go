package folders

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Kind is what a [Target] is.
type Kind uint8

// The kinds of target.
const (
	Map Kind = iota
	Demo
)

func (k Kind) String() string    { return [...]string{"map", "demo"}[k] }
func (k Kind) folder() string    { return k.String() + "s" }
func (k Kind) extension() string { return [...]string{".bsp", ".dm2"}[k] }

func kindByExtension(name string) (Kind, bool) {
	for _, kind := range []Kind{Map, Demo} {
		if strings.EqualFold(filepath.Ext(name), kind.extension()) {
			return kind, true
		}
	}
	return Map, false
}

// Target is a map or a demo in a search path.
type Target struct {
	Kind Kind
	Name string // as the map and demomap commands take it
}

// Path is where the search path has it.
func (t Target) Path() string { return t.Kind.folder() + "/" + t.Name + t.Kind.extension() }

// OnDisk returns the argument if it is the path of a file, and "" if it is a name.
func OnDisk(argument string) string {
	if info, err := os.Stat(argument); err == nil && !info.IsDir() && filepath.Ext(argument) != "" {
		return argument
	}
	return ""
}

// Find resolves what a user typed: the path of a file that the search was opened
// with, or a name, with or without its folder and extension.
func (s *Search) Find(argument string) (Target, error) {
	kind, explicit := kindByExtension(argument)
	name := strings.ReplaceAll(argument, `\`, "/")
	if OnDisk(argument) != "" {
		if name = filepath.Base(argument); !explicit {
			return Target{}, notATarget(argument)
		}
	}
	kinds := []Kind{Map, Demo}
	if explicit {
		name, kinds = strings.TrimSuffix(name, path.Ext(name)), []Kind{kind}
	}
	for _, kind := range kinds {
		target := Target{kind, strings.TrimPrefix(name, kind.folder()+"/")}
		if _, found := s.Files.Source(target.Path()); found {
			return target, nil
		}
	}
	return Target{}, s.whyNotFound(kind, argument)
}

func (s *Search) whyNotFound(kind Kind, argument string) error {
	info, err := os.Stat(argument)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; name a map or a demo, and the folder that holds baseq2 with --basedir", argument)
	case err == nil:
		return notATarget(argument)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s: %w", argument, fs.ErrPermission)
	case filepath.IsAbs(argument) || strings.HasPrefix(argument, "."):
		return fmt.Errorf("%s: %w; check the path", argument, fs.ErrNotExist)
	}
	what := kind.String()
	if _, isTarget := kindByExtension(argument); !isTarget && filepath.Ext(argument) != "" {
		what = "file"
	}
	return fmt.Errorf("%s %q not found in %s; give its path, or the folder that holds baseq2 with --basedir",
		what, argument, strings.Join(s.Sources, ", "))
}

func notATarget(file string) error {
	return fmt.Errorf("%s: neither a map (.bsp) nor a demo (.dm2)", file)
}
