package main

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/host"
)

// sizeFlag is WIDTHxHEIGHT.
type sizeFlag struct{ point image.Point }

func (s *sizeFlag) UnmarshalText(text []byte) (err error) {
	s.point, err = host.ParseSize(string(text))
	return err
}

// vectorFlag is three numbers with commas between.
type vectorFlag struct {
	vector mgl32.Vec3
	given  bool
}

func (v *vectorFlag) UnmarshalText(text []byte) error {
	parts := strings.FieldsFunc(string(text), func(char rune) bool { return char == ',' || char == ' ' })
	v.given = len(parts) == len(v.vector)
	for i := 0; v.given && i < len(parts); i++ {
		number, err := strconv.ParseFloat(parts[i], 32)
		v.vector[i], v.given = float32(number), err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	}
	if !v.given {
		return fmt.Errorf("%q is not three numbers such as 64,-128,24", text)
	}
	return nil
}

// or is the flag's value, or a fallback if it was not given.
func (v vectorFlag) or(fallback mgl32.Vec3) mgl32.Vec3 {
	if v.given {
		return v.vector
	}
	return fallback
}
