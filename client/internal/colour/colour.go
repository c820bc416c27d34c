// Package colour reads colours as Q2PRO's configs write them.
package colour

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
)

var named = [...]struct{ name, digits string }{
	{"black", "000"}, {"red", "f00"}, {"green", "0f0"}, {"yellow", "ff0"},
	{"blue", "00f"}, {"cyan", "0ff"}, {"magenta", "f0f"}, {"white", "fff"},
}

// Parse reads #RGB, #RRGGBB, #RRGGBBAA, or one of eight names or its number.
func Parse(text string) (color.NRGBA, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	for i, n := range named {
		if strings.EqualFold(text, n.name) || text == strconv.Itoa(i) {
			digits, isHex = n.digits, true
		}
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	channels, err := hex.DecodeString(digits)
	if !isHex || err != nil || len(channels) != 4 {
		return color.NRGBA{}, fmt.Errorf("%q is not a colour such as #f80, #ff8800, black, red, green, yellow, blue, cyan, magenta or white", text)
	}
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}, nil
}

// Var is a variable that holds a colour.
type Var struct{ Color color.NRGBA }

// Declare adds a saved variable. Text that is no colour is a warning, and the old colour stays.
func Declare(c *console.Console, name, initial, help string) *Var {
	v, held := c.Var(name, initial, console.Archive, help), new(Var)
	held.Color, _ = Parse(initial) // which the code gives
	follow := func(changed *console.Var) {
		if changed != v {
			return
		}
		if paint, err := Parse(v.String()); err != nil {
			c.Printf("warning: %s: %v\n", name, err)
		} else {
			held.Color = paint
		}
	}
	follow(v)
	c.Watch(follow)
	return held
}
