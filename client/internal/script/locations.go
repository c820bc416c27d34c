package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
)

// A Location is a named point.
type Location struct {
	At   mgl32.Vec3
	Name string
}

// Locations are those of one map.
type Locations []Location

// A file of locations counts in eighths of a unit.
const eighths = 8

// ReadLocations reads lines of X Y Z NAME. A missing file has none, and a bad line is an
// error beside the rest.
func ReadLocations(files fs.FS, path string) (Locations, error) {
	file, err := files.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	content, readErr := io.ReadAll(io.LimitReader(file, console.MaxFileSize))
	text, err := console.Decode(content)
	if err := errors.Join(readErr, err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var list Locations
	for i, line := range strings.Split(text, "\n") {
		words := console.Tokenize(line)
		if place, ok := parseLocation(words); ok {
			list = append(list, place)
		} else if len(words) > 0 && err == nil {
			err = fmt.Errorf("%s:%d: a location is X Y Z NAME", path, i+1)
		}
	}
	return list, err
}

func parseLocation(words []string) (place Location, ok bool) {
	if len(words) < 4 {
		return place, false
	}
	for axis := range place.At {
		number, err := strconv.ParseFloat(words[axis], 32)
		if err != nil {
			return place, false
		}
		place.At[axis] = float32(number) / eighths
	}
	place.Name = strings.Join(words[3:], " ")
	return place, true
}

// String is the content of a file.
func (list Locations) String() string {
	var file strings.Builder
	for _, place := range list {
		at := place.At.Mul(eighths)
		fmt.Fprintf(&file, "%.0f %.0f %.0f %s\n", at[0], at[1], at[2], place.Name)
	}
	return file.String()
}

// Nearest returns the index of the nearest location within reach that passes a test, or -1.
func (list Locations) Nearest(to mgl32.Vec3, reach float32, passes func(mgl32.Vec3) bool) int {
	nearest := -1
	for i, place := range list {
		if distance := place.At.Sub(to).Len(); distance < reach && passes(place.At) {
			nearest, reach = i, distance
		}
	}
	return nearest
}
