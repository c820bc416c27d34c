package colour

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/console"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"Yellow": {255, 255, 0, 255}, "4": {0, 0, 255, 255}, "#f80": {255, 136, 0, 255}, "#12AB34": {0x12, 0xab, 0x34, 255}, "#01020304": {1, 2, 3, 4},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "#", "8", "f80", "#ff", "#12345", "#ggg", "#0102030405", "orange", "#é0"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q is taken for %v", text, got)
		}
	}
}

func TestAnyColourSurvivesBeingWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		n := random.Uint32()
		if got, err := Parse(fmt.Sprintf("#%08x", n)); got != (color.NRGBA{uint8(n >> 24), uint8(n >> 16), uint8(n >> 8), uint8(n)}) || err != nil {
			t.Fatalf("%08x is %v, %v", n, got, err)
		}
	}
}

func TestAVariableKeepsItsLastGoodColour(t *testing.T) {
	var printed strings.Builder
	c := console.New(&printed)
	v := Declare(c, "paint", "red", "")
	if err := c.Execute("paint cyan; paint mauve"); err != nil {
		t.Fatal(err)
	}
	if v.Color != (color.NRGBA{0, 255, 255, 255}) || !strings.Contains(printed.String(), `paint: "mauve" is not a colour`) {
		t.Errorf("it is %v, after printing %q", v.Color, &printed)
	}
}
