package folders

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Kind is what a [Target] is.
type Kind uint8

// The kinds of target.
const (
	Map Kind = iota
	Demo
)

func (k Kind) String() string { return [...]string{"map", "demo"}[k] }
func (k Kind) folder() string { return k.String() + "s" }

// extensions lists how a kind's files may end.
func (k Kind) extensions() []string {
	return [...][]string{{".bsp"}, {".dm2", ".dm2.gz", ".mvd2", ".mvd2.gz"}}[k]
}

// kindOfFile returns the kind that a file's name gives, and the extension that gives it.
func kindOfFile(name string) (kind Kind, extension string) {
	for _, kind := range []Kind{Map, Demo} {
		for _, extension := range kind.extensions() {
			if end := len(name) - len(extension); end >= 0 && strings.EqualFold(name[end:], extension) {
				return kind, extension
			}
		}
	}
	return Map, ""
}

func kindByExtension(name string) (Kind, bool) {
	kind, extension := kindOfFile(name)
	return kind, extension != ""
}

// Target is a map or a demo in a search path.
type Target struct {
	Kind Kind
	Name string // as the map and demomap commands take it: with an extension only if it is not the usual one
}

// Path is where the search path has it.
func (t Target) Path() string {
	if _, extension := kindOfFile(t.Name); t.Kind == Demo && slices.Contains(Demo.extensions()[1:], extension) {
		return "demos/" + t.Name
	}
	return t.Kind.folder() + "/" + t.Name + t.Kind.extensions()[0]
}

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
	kind, given := kindOfFile(argument)
	name := strings.ReplaceAll(argument, `\`, "/")
	if OnDisk(argument) != "" {
		name = filepath.Base(argument)
		if given == "" {
			return Target{}, notATarget(argument)
		}
	}
	kinds := []Kind{Map, Demo}
	if given != "" {
		name, kinds = name[:len(name)-len(given)], []Kind{kind}
	}
	for _, kind := range kinds {
		for i, extension := range kind.extensions() {
			target := Target{kind, strings.TrimPrefix(name, kind.folder()+"/")}
			if i > 0 {
				target.Name += extension
			}
			// NAME.dm2 also finds NAME.dm2.gz.
			if _, found := s.Files.Source(target.Path()); found && strings.HasPrefix(extension, given) {
				return target, nil
			}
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
