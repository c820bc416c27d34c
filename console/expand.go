package console

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type macro struct {
	help string
	text func() string
}

// Macro defines a $name whose text is worked out when a command uses it. A variable of
// that name comes first. The text may be a stranger's, so it loses all that could end
// a command or start an expansion, were it stored in an alias.
func (c *Console) Macro(name, help string, text func() string) {
	c.macros[strings.ToLower(name)] = macro{help, text}
}

// Value returns what $name stands for, and whether anything has that name.
func (c *Console) Value(name string) (text string, ok bool) {
	if v := c.Lookup(name); v != nil {
		if v.flags&Secret != 0 {
			return "", true
		}
		v.expanded = true
		return v.text, true
	}
	if m, ok := c.macros[strings.ToLower(name)]; ok {
		return syntax.ReplaceAllString(m.text(), "_"), true
	}
	if name == "sc" {
		return ";", true
	}
	return aliasArguments(name, c.script.current.call)
}

var (
	syntax        = regexp.MustCompile(`[;"$\x00-\x1f]|/[/*]`)
	argumentRange = regexp.MustCompile(`^(\d{1,3})(-?)(\d{0,3})$`)
)

// aliasArguments picks from the words that called an alias: 0, 1, 2-, 1-3 or @.
func aliasArguments(name string, call []string) (text string, ok bool) {
	if name == "@" {
		name = "1-"
	}
	parts := argumentRange.FindStringSubmatch(name)
	if parts == nil || call == nil {
		return "", false
	}
	first, _ := strconv.Atoi(parts[1]) // they are digits
	last, err := strconv.Atoi(parts[3])
	if parts[2] == "" {
		last = first
	} else if err != nil {
		last = len(call)
	}
	end := min(last+1, len(call))
	return strings.Join(call[min(first, end):end], " "), true
}

// expand is Tokenize, with each $name outside quotes replaced by its words. They are
// never split into commands or expanded in their turn.
func (c *Console) expand(command string) []string {
	var words []string
	for {
		word, rest, kind := nextWord(command)
		if kind == noWord {
			return words
		}
		command = rest
		if kind == quotedWord || !strings.Contains(word, "$") {
			words = append(words, word)
		} else {
			words = append(words, Tokenize(c.expandWord(word))...)
		}
	}
}

func (c *Console) expandWord(word string) string {
	var result strings.Builder
	for start := true; result.Len() <= maxLine; start = false {
		before, after, found := strings.Cut(word, "$")
		result.WriteString(before)
		if !found {
			break
		}
		name, rest, braced := cutName(after)
		if inner, indirect := strings.CutPrefix(name, "$"); indirect {
			name, _ = c.Value(inner)
		}
		text, known := c.Value(name)
		switch {
		case name == "" && !braced:
			text = "$"
		case !known && !braced && (before != "" || !start):
			text, rest = "$", after // a dollar inside a word, as in a player's name
		}
		result.WriteString(text)
		word = rest
	}
	return result.String()
}

// cutName takes NAME, NAME$ or {NAME} from what follows a dollar.
func cutName(text string) (name, rest string, braced bool) {
	end := "$"
	text, braced = strings.CutPrefix(text, "{")
	if braced {
		end = "}"
	}
	name, rest, _ = strings.Cut(text, end)
	return name, rest, braced
}

func (c *Console) listMacros([]string) error {
	for _, name := range slices.Sorted(maps.Keys(c.macros)) {
		text, _ := c.Value(name)
		c.Printf("$%s is %s\n  %s\n", name, Quote(text), c.macros[name].help)
	}
	return nil
}
