package shaders_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/q2vk/q2vk/shaders"
)

func ExampleLoad() {
	code, err := shaders.Load("world.frag", "few")
	fmt.Printf("%#x %v\n", code[0], err)
	// Output: 0x7230203 <nil>
}

func TestUnknownVariant(t *testing.T) {
	if _, err := shaders.Load("sky.frag", "few"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
