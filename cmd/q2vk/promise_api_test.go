//go:build cgo && !headless

package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/q2vk/q2vk/"

// exportedAPI has a line for each constant, variable, function, type, field and method
// that another module can name.
func exportedAPI(t *testing.T) (lines []string) {
	for _, pkg := range publicPackages(t) {
		a := api{pkg: pkg}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				a.declare(object)
			}
		}
		lines = append(lines, a.lines...)
	}
	for _, line := range lines {
		if strings.Contains(line, "internal/") {
			t.Errorf("an exported signature names an internal type: %s", line)
		}
	}
	return lines
}

// publicPackages reads what the compiler knows of the program's packages, which is
// in the build cache already.
func publicPackages(t *testing.T) (packages []*types.Package) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}", ".").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for path := range exports {
		if !strings.HasPrefix(path, module) || strings.Contains(path, "/internal/") || strings.Contains(path, "/cmd/") {
			continue
		}
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

// api gathers the lines of one package.
type api struct {
	pkg   *types.Package
	lines []string
}

func (a *api) add(format string, args ...any) {
	a.lines = append(a.lines, strings.TrimPrefix(a.pkg.Path(), module)+": "+fmt.Sprintf(format, args...))
}

// spell writes a type without the names of parameters, which callers cannot depend on.
func (a *api) spell(of types.Type) string {
	if function, ok := of.(*types.Signature); ok {
		of = types.NewSignatureType(nil, nil, nil, unnamed(function.Params()), unnamed(function.Results()), function.Variadic())
	}
	return types.TypeString(of, func(pkg *types.Package) string {
		switch {
		case pkg == a.pkg:
			return ""
		case strings.HasPrefix(pkg.Path(), module):
			return strings.TrimPrefix(pkg.Path(), module)
		}
		return pkg.Name()
	})
}

func unnamed(list *types.Tuple) *types.Tuple {
	var plain []*types.Var
	for v := range list.Variables() {
		plain = append(plain, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(plain...)
}

func (a *api) signature(function types.Object) string {
	return function.Name() + strings.TrimPrefix(a.spell(function.Type()), "func")
}

func (a *api) declare(object types.Object) {
	switch object.(type) {
	case *types.Const:
		a.add("const %s %s", object.Name(), a.spell(object.Type()))
	case *types.Var:
		a.add("var %s %s", object.Name(), a.spell(object.Type()))
	case *types.Func:
		a.add("func %s", a.signature(object))
	default:
		a.declareType(object.Name(), object.Type())
	}
}

func (a *api) declareType(name string, of types.Type) {
	switch underlying := of.Underlying().(type) {
	case *types.Struct:
		a.add("type %s struct", name)
		a.declareFields(name, underlying)
	case *types.Interface:
		a.declareInterface(name, underlying)
		return
	default:
		a.add("type %s %s", name, a.spell(underlying))
	}
	byValue := types.NewMethodSet(of)
	for selection := range types.NewMethodSet(types.NewPointer(of)).Methods() {
		if method := selection.Obj(); method.Exported() && byValue.Lookup(nil, method.Name()) != nil {
			a.add("func (%s) %s", name, a.signature(method))
		} else if method.Exported() {
			a.add("func (*%s) %s", name, a.signature(method))
		}
	}
}

func (a *api) declareFields(name string, of *types.Struct) {
	for field := range of.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Embedded() && field.Exported():
			a.add("type %s embeds %s", name, a.spell(field.Type()))
		case field.Embedded() && isStruct:
			a.declareFields(name, inner)
		case field.Exported():
			a.add("field %s.%s %s", name, field.Name(), a.spell(field.Type()))
		}
	}
}

// declareInterface puts the names of the methods on one line, since one more would
// break whoever implements them.
func (a *api) declareInterface(name string, of *types.Interface) {
	var methods []string
	for method := range of.Methods() {
		if method.Exported() {
			methods = append(methods, method.Name())
			a.add("func (%s) %s", name, a.signature(method))
		}
	}
	slices.Sort(methods)
	if len(methods) < of.NumMethods() {
		methods = []string{"sealed"}
	}
	a.add("type %s interface { %s }", name, strings.Join(methods, ", "))
}
