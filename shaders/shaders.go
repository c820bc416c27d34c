// Package shaders holds the renderer's GLSL and the SPIR-V compiled from it, so that
// building q2vk needs no shader compiler. Which shaders exist is the renderer's
// business and changes with it.
//
// A shader that starts with "// variants: a b+c" is also compiled with A defined, and
// with B and C. One named trace_*, and a variant named "rays", may use ray queries.
// After editing one, run go generate.
package shaders

//go:generate go run ./internal/compile

import (
	"embed"
	"encoding/binary"
	"fmt"
)

//go:embed spirv/*.spv
var compiled embed.FS

// Load returns the SPIR-V of a GLSL file, or of one of its variants.
func Load(file, variant string) ([]uint32, error) {
	if variant != "" {
		file += "." + variant
	}
	data, err := compiled.ReadFile("spirv/" + file + ".spv")
	if err != nil {
		return nil, fmt.Errorf("shader %s: %w", file, err)
	}
	words := make([]uint32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, words)
	return words, err
}
