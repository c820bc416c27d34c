//go:build cgo && !headless

package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/bench"
)

var promise = flag.Bool("promise", false, "add new names to testdata/promised")

// Nothing that a release has offered may vanish: see docs/compatibility.md.
func TestPromisedNames(t *testing.T) {
	for name, list := range map[string]func(*testing.T) []string{
		"go": exportedAPI, "flags": commandLineNames, "json": jsonKeys, "console": consoleNames,
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", "promised", name+".txt")
			text, _ := os.ReadFile(path) // a new list starts empty
			promised := strings.FieldsFunc(string(text), func(char rune) bool { return char == '\n' || char == '\r' })
			offered := list(t)
			if gone := without(promised, offered); len(gone) > 0 {
				t.Errorf("%s promises what has vanished or changed:\n%s", path, strings.Join(gone, "\n"))
			}
			added := without(offered, promised)
			if len(added) > 0 && !*promise {
				t.Errorf("if these are meant to last, run `just promise`:\n%s", strings.Join(added, "\n"))
			} else if len(added) > 0 {
				all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
				if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

func commandLineNames(*testing.T) (names []string) {
	grammar := newParser(new(commandLine)).Model
	for _, command := range append(grammar.Children, grammar.Node) {
		names = append(names, command.Name)
		for _, f := range command.Flags {
			names = append(names, command.Name+" --"+f.Name)
			if f.Short != 0 {
				names = append(names, fmt.Sprintf("%s -%c", command.Name, f.Short))
			}
			for _, choice := range strings.Fields(strings.ReplaceAll(f.Enum, ",", " ")) {
				names = append(names, command.Name+" --"+f.Name+"="+choice)
			}
			for _, variable := range f.Envs {
				names = append(names, command.Name+" $"+variable)
			}
		}
	}
	return names
}

func consoleNames(t *testing.T) (names []string) {
	c := playersConsole(t)
	for _, command := range c.Commands() {
		names = append(names, "command "+command.Name())
	}
	for _, v := range c.Vars() {
		names = append(names, "variable "+v.Name())
	}
	for key := range event.Key(event.KeyCount) {
		if name := key.String(); len(name) > 1 && !strings.HasPrefix(name, "0x") {
			names = append(names, "key "+name)
		}
	}
	return names
}

func jsonKeys(*testing.T) (keys []string) {
	for command, result := range map[string]reflect.Type{
		"bench": reflect.TypeFor[bench.Report](), "serve --simulate": reflect.TypeFor[simulation](), "export": reflect.TypeFor[exportResults](),
		"bench --suite": reflect.TypeFor[bench.SuiteReport](), "bench SWEEP": reflect.TypeFor[bench.SweepReport](),
		"info": reflect.TypeFor[systemInfo](), "info MAP": reflect.TypeFor[mapInfo](), "info DEMO": reflect.TypeFor[demoInfo](),
		"info MODEL": reflect.TypeFor[modelInfo](), "info ARCHIVE": reflect.TypeFor[archiveInfo](),
	} {
		keys = append(keys, keysOf(command+": ", result)...)
	}
	return keys
}

// keysOf lists the paths to the values in a type's JSON, each with the sort of value.
func keysOf(path string, of reflect.Type) (keys []string) {
	switch kind := of.Kind(); {
	case kind == reflect.Pointer:
		return keysOf(path, of.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		return keysOf(path+"[]", of.Elem())
	case kind == reflect.Map:
		return keysOf(path+".*", of.Elem())
	case kind != reflect.Struct || of.Implements(reflect.TypeFor[json.Marshaler]()):
		zero, _ := json.Marshal(reflect.Zero(of).Interface())
		return []string{path + " " + map[byte]string{'"': "string", '0': "number", 'f': "boolean", 'n': "null"}[zero[0]]}
	}
	for field := range of.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous && name == "":
			keys = append(keys, keysOf(path, field.Type)...)
		case field.IsExported() && name != "-":
			keys = append(keys, keysOf(path+"."+cmp.Or(name, field.Name), field.Type)...)
		}
	}
	return keys
}
