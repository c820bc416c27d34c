package limits

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	repository = os.DirFS("../../..")
	figure     = regexp.MustCompile(`(\d[\d,]*)(?: (KiB|MiB|GiB|ms|s)\b)?`)
	reference  = regexp.MustCompile("`(\\w+)\\.(\\w+)`")
	units      = map[string]int64{"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "ms": int64(time.Millisecond), "s": int64(time.Second)}
	// durations lets a constant be worked out without the package that it imports.
	durations = strings.NewReplacer("time.Millisecond", "1e6", "time.Second", "1e9")
)

// sources lists the Go files by the name of their folder, which is their package's.
func sources(t *testing.T) map[string][]string {
	files := map[string][]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if folder := path.Base(path.Dir(name)); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files[folder] = append(files[folder], name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// valuesOf returns what the declarations of a name in some files come to.
func valuesOf(t *testing.T, name string, files []string) (values []int64) {
	for _, file := range files {
		text, _ := fs.ReadFile(repository, file)
		if !strings.Contains(string(text), name) {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(syntax) {
			spec, _ := node.(*ast.ValueSpec)
			for i := 0; spec != nil && i < len(spec.Values); i++ {
				if spec.Names[i].Name == name {
					values = append(values, evaluate(t, spec.Values[i]))
				}
			}
		}
	}
	return values
}

func evaluate(t *testing.T, expression ast.Expr) int64 {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, durations.Replace(types.ExprString(expression)))
	if err != nil {
		t.Fatalf("%s: %v", types.ExprString(expression), err)
	}
	value, _ := constant.Int64Val(constant.ToInt(result.Value))
	return value
}

func TestThePageStatesWhatTheConstantsSay(t *testing.T) {
	page, err := fs.ReadFile(repository, "docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	files, checked := sources(t), 0
	for row := range strings.Lines(string(page)) {
		cells := strings.Split(row, "|")
		if len(cells) != 6 {
			continue
		}
		figures, constants := figure.FindAllStringSubmatch(cells[2], -1), reference.FindAllStringSubmatch(cells[4], -1)
		if len(figures) != len(constants) {
			t.Fatalf("each figure needs a constant: %s", row)
		}
		for i, c := range constants {
			stated, _ := strconv.ParseInt(strings.ReplaceAll(figures[i][1], ",", ""), 10, 64)
			if values := valuesOf(t, c[2], files[c[1]]); len(values) != 1 || values[0] != stated*units[figures[i][2]] {
				t.Errorf("the page says %s, and %s is %v", figures[i][0], c[0], values)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("the page has no table of limits")
	}
}
