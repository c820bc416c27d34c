package console

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var errIfUsage = errors.New("usage: if A OPERATOR B [then] COMMAND [else COMMAND]")

// branch runs the if command. It reads the line as it was written, so that the chosen
// command is expanded once, when it runs, and an empty variable still counts as an operand.
func (c *Console) branch(args []string) error {
	name, text, _ := nextWord(c.script.current.text)
	if !strings.EqualFold(name, "if") {
		text = Join(args...)
	}
	var terms [3]string
	for i := range terms {
		word, rest, kind := nextWord(text)
		if kind == bareWord {
			word = c.expandWord(word)
		}
		terms[i], text = word, rest
	}
	if word, rest, kind := nextWord(text); kind == bareWord && strings.EqualFold(word, "then") {
		text = rest
	}
	chosen, otherwise := cutElse(text)
	if len(Tokenize(text)) == 0 {
		return errIfUsage
	}
	holds, err := compare(terms[0], terms[1], terms[2])
	if err != nil {
		return fmt.Errorf("if: %w", err)
	}
	if !holds {
		chosen = otherwise
	}
	if word, rest, kind := nextWord(chosen); kind == quotedWord && len(Tokenize(rest)) == 0 {
		chosen = word
	}
	return c.insert(calledBy(c.script.current.call, parse(chosen, "")))
}

func cutElse(text string) (before, after string) {
	for remaining := text; ; {
		word, rest, kind := nextWord(remaining)
		switch {
		case kind == noWord:
			return text, ""
		case kind == bareWord && strings.EqualFold(word, "else"):
			return text[:len(text)-len(remaining)], rest
		}
		remaining = rest
	}
}

var plainNumber = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)$`)

func compare(a, operator, b string) (bool, error) {
	numbers := plainNumber.MatchString(a) && plainNumber.MatchString(b)
	x, _ := strconv.ParseFloat(a, 64) // used only if both are numbers
	y, _ := strconv.ParseFloat(b, 64)
	equal := a == b || numbers && x == y
	within, foldedWithin := strings.Contains(b, a), strings.Contains(strings.ToLower(b), strings.ToLower(a))
	holds, known := map[string]bool{
		"==": equal, "!=": !equal, "<>": !equal, "<": x < y, "<=": x <= y, ">": x > y, ">=": x >= y,
		"eq": strings.EqualFold(a, b), "ne": !strings.EqualFold(a, b),
		"isin": within, "!isin": !within, "isini": foldedWithin, "!isini": !foldedWithin,
	}[strings.ToLower(operator)]
	switch {
	case !known:
		return false, fmt.Errorf("%q is none of == != < <= > >= eq ne isin !isin isini !isini", operator)
	case !numbers && operator != "<>" && strings.ContainsAny(operator, "<>"):
		return false, fmt.Errorf("%s needs two numbers, and has %q and %q", operator, a, b)
	}
	return holds, nil
}
