// Package vmt reads the material files of the Source engine.
package vmt

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/internal/base/token"
)

const maxPatches = 8 // of one another

// Material is a shader and its parameters, all in lower case.
type Material struct {
	Shader     string
	Parameters map[string]string
}

// Path returns where a material or texture of some name lies, with an extension.
func Path(name, extension string) string {
	name = strings.TrimLeft(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"), "/")
	return path.Join("materials", strings.TrimSuffix(strings.TrimPrefix(name, "materials/"), extension)+extension)
}

// Load reads a material and those that it patches. When one is missing, it returns nil
// and that one's name.
func Load(files fs.FS, name string) (material *Material, missing string) {
	patched := make(map[string]string)
	for range maxPatches {
		file := Path(name, ".vmt")
		if info, err := fs.Stat(files, file); err != nil || info.Size() > token.MaxSize {
			break
		}
		script, err := fs.ReadFile(files, file)
		if err != nil {
			break
		}
		material := Parse(script)
		name = material.Parameters["include"]
		maps.Copy(material.Parameters, patched)
		if material.Shader != "patch" {
			return material, ""
		}
		patched = material.Parameters
	}
	return nil, strings.TrimSuffix(name, ".vmt")
}

// Parse decodes one file. The parameters in a patch's blocks, or in those for recent
// hardware, count where the material itself has none.
func Parse(script []byte) *Material {
	s := token.NewScanner(script)
	m := &Material{Shader: s.Next().Text, Parameters: make(map[string]string)}
	ignoredFrom := 0 // the depth of the block being passed over
	for depth, block := 0, ""; s.More(); {
		switch key := s.Next(); {
		case key.Opens():
			depth++
			if depth > 1 && ignoredFrom == 0 && !counts(block) {
				ignoredFrom = depth
			}
		case key.Closes():
			if depth == ignoredFrom {
				ignoredFrom = 0
			}
			depth--
		case s.Peek().Brace:
			block = key.Text
		default:
			value := readValue(s)
			if _, set := m.Parameters[key.Text]; holds(s) && ignoredFrom == 0 && (depth == 1 || !set) {
				m.Parameters[key.Text] = value
			}
		}
	}
	return m
}

func counts(block string) bool {
	return block == "insert" || block == "replace" || strings.HasSuffix(block, "dx9") || strings.HasPrefix(block, ">=")
}

// readValue also takes a vector that has brackets but no quotes.
func readValue(s *token.Scanner) string {
	value := s.Next().Text
	for range 4 {
		if strings.HasPrefix(value, "[") && !strings.Contains(value, "]") && !s.Peek().StartsLine && !s.Peek().Brace {
			value += " " + s.Next().Text
		}
	}
	return value
}

// holds takes the condition that may follow a value, and reports whether a PC meets it.
func holds(s *token.Scanner) bool {
	if next := s.Peek(); next.StartsLine || !strings.HasPrefix(next.Text, "[") {
		return true
	}
	condition := readValue(s)
	return strings.Contains(condition, "$win") != strings.HasPrefix(condition, "[!")
}

// Numbers returns those in a parameter's value, after the word label unless that is "".
func (m *Material) Numbers(key, label string) (numbers []float32) {
	_, value, _ := strings.Cut(m.Parameters[key], label)
	for _, field := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t[]{}", r) }) {
		number, err := strconv.ParseFloat(field, 32)
		if err != nil || !(number > -1e6 && number < 1e6) {
			break
		}
		numbers = append(numbers, float32(number))
	}
	return numbers
}

// Is reports whether a parameter is switched on.
func (m *Material) Is(key string) bool {
	numbers := m.Numbers(key, "")
	return len(numbers) > 0 && numbers[0] != 0
}

// Picture returns the name of the texture that gives a material its colour, or "".
func (m *Material) Picture() string {
	return cmp.Or(m.Parameters["$basetexture"], m.Parameters["$hdrbasetexture"], m.Parameters["$iris"])
}
