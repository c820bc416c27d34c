package console

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	decimal   = regexp.MustCompile(`^-?\d*\.?\d+$`)
	thousands = regexp.MustCompile(`[1-9]\d*,\d{3}\b`) // or three decimals
)

// parseNumber reads a finite number as people write one: also as on or off, with a
// decimal comma, after an equals sign, or before a # comment.
func parseNumber(text string) (float64, error) {
	bare, _, _ := strings.Cut(strings.ToLower(text), "#")
	bare = strings.Trim(bare, " \t='")
	switch bare {
	case "on", "yes", "true":
		return 1, nil
	case "off", "no", "false":
		return 0, nil
	}
	number, err := strconv.ParseFloat(strings.Replace(bare, ",", ".", 1), 64)
	if err != nil || !(math.Abs(number) <= math.MaxFloat32) {
		return 0, fmt.Errorf("%q is not a plain number", text)
	}
	return number, nil
}

// accept returns what a variable is to hold for a user's text. A number is rewritten as
// a decimal, since servers and other programs read the text too.
func (v *Var) accept(text string) (string, error) {
	if !decimal.MatchString(v.initial) || v.flags&(Text|Secret) != 0 || text == "" {
		return text, nil
	}
	number, err := parseNumber(text)
	// Saved configs hold values such as a sensitivity of 1,125.
	if small := v.flags&Archive != 0 && len(strings.Split(v.initial, ".")[0]) < 4; err == nil && !small && thousands.MatchString(text) {
		err = fmt.Errorf("the comma in %q may mark thousands or decimals", text)
	}
	switch {
	case err != nil:
		return text, fmt.Errorf("%s: %w", v.name, err)
	case decimal.MatchString(text):
		return text, nil
	}
	return strconv.FormatFloat(number, 'f', -1, 64), nil
}

// Within limits the number that the variable reads as. A user who sets one beyond the
// limits is warned.
func (v *Var) Within(least, most float64) *Var {
	v.least, v.most = least, most
	v.number = v.read(v.text)
	v.warnOfRange(v.text)
	return v
}

func (v *Var) read(text string) float64 {
	number, _ := parseNumber(text) // other text is 0
	return min(max(number, v.least), v.most)
}

func (v *Var) warnOfRange(text string) {
	if number, _ := parseNumber(text); number != v.read(text) {
		v.console.Printf("warning: %s%s is from %.10g to %.10g, so %q counts as %.10g\n", v.setAt, v.name, v.least, v.most, text, v.read(text))
	}
}
