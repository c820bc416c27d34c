// Compile turns the GLSL in package shaders into SPIR-V, or with -check, fails if the
// committed SPIR-V does not match it.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const sumsFile = "SUMS"

var stages = []string{"*.vert", "*.task", "*.mesh", "*.frag", "*.comp"}

func main() {
	check := flag.Bool("check", false, "compare instead of writing")
	flag.Parse()
	dir := "."
	if _, err := os.Stat("shaders"); err == nil {
		dir = "shaders"
	}
	run := write
	if *check {
		run = verify
	}
	if err := run(dir); err != nil {
		fmt.Fprintln(os.Stderr, "shaders:", err)
		os.Exit(1)
	}
}

func write(dir string) error {
	outputs, err := compileAll(dir)
	if err != nil {
		return err
	}
	target := filepath.Join(dir, "spirv")
	if err := errors.Join(os.RemoveAll(target), os.Mkdir(target, 0o755)); err != nil {
		return err
	}
	for name, code := range outputs {
		if err := os.WriteFile(filepath.Join(target, name), code, 0o644); err != nil {
			return err
		}
	}
	sums, err := checksums(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(target, sumsFile), []byte(compilerVersion()+"\n"+sums), 0o644)
}

// verify compares checksums, which works anywhere, and compiles again if the compiler
// is the version that was used: other versions give other bytes.
func verify(dir string) error {
	compiler, err := verifyChecksums(dir)
	if err != nil || compiler != compilerVersion() {
		return err
	}
	outputs, err := compileAll(dir)
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		if committed, _ := os.ReadFile(filepath.Join(dir, "spirv", name)); !bytes.Equal(committed, outputs[name]) {
			return fmt.Errorf("%s is stale: run go generate ./shaders", name)
		}
	}
	return err
}

func verifyChecksums(dir string) (compiler string, err error) {
	recorded, err := os.ReadFile(filepath.Join(dir, "spirv", sumsFile))
	if err != nil {
		return "", err
	}
	sums, err := checksums(dir)
	compiler, recordedSums, _ := strings.Cut(string(recorded), "\n")
	if err == nil && sums != recordedSums {
		err = errors.New("the SPIR-V was not compiled from this GLSL: run go generate ./shaders")
	}
	return compiler, err
}

func checksums(dir string) (string, error) {
	var sums strings.Builder
	for _, name := range matching(dir, slices.Concat([]string{"*.glsl"}, stages, []string{"spirv/*.spv"})...) {
		data, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&sums, "%x %s\n", sha256.Sum256(data), filepath.Base(name))
	}
	return sums.String(), nil
}

func matching(dir string, patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(dir, pattern))
		names = append(names, found...)
	}
	return names
}

func compilerVersion() string {
	text, _ := exec.Command("glslangValidator", "--version").Output()
	line, _, _ := strings.Cut(string(text), "\n")
	return line
}

var variantsLine = regexp.MustCompile(`(?m)^// variants: (.*)$`)

func compileAll(dir string) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "shaders")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	outputs := map[string][]byte{}
	for _, path := range matching(dir, stages...) {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		variants := []string{""}
		if match := variantsLine.FindSubmatch(source); match != nil {
			variants = append(variants, strings.Fields(string(match[1]))...)
		}
		for _, variant := range variants {
			name := strings.TrimSuffix(filepath.Base(path)+"."+variant, ".") + ".spv"
			outputs[name], err = compile(path, variant, filepath.Join(scratch, name))
			if err != nil {
				return nil, err
			}
		}
	}
	return outputs, nil
}

func compile(path, variant, output string) ([]byte, error) {
	target, stage := "vulkan1.0", filepath.Ext(path)
	if variant == "rays" || strings.HasPrefix(filepath.Base(path), "trace_") || stage == ".task" || stage == ".mesh" {
		target = "vulkan1.2" // for ray queries and mesh shaders
	}
	arguments := []string{"--target-env", target, "-g0", "-o", output, path}
	for name := range strings.FieldsFuncSeq(variant, func(r rune) bool { return r == '+' }) {
		arguments = append(arguments, "-D"+strings.ToUpper(name))
	}
	switch stage {
	case ".vert":
		arguments = append(arguments, "-DVERTEX")
	case ".mesh":
		arguments = append(arguments, "-DVERTEX", "-DMESH")
	}
	for _, command := range []*exec.Cmd{exec.Command("glslangValidator", arguments...), exec.Command("spirv-val", output)} {
		if text, err := command.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s %s: %w\n%s", path, variant, err, text)
		}
	}
	return os.ReadFile(output)
}
