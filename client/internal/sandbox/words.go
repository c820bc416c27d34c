package sandbox

import "strings"

// splitCommands cuts at line ends, and at semicolons outside quotes.
func splitCommands(text string) (commands []string) {
	start, quoted := 0, false
	for i := range len(text) + 1 {
		switch {
		case i == len(text) || text[i] == '\n' || text[i] == ';' && !quoted:
			if command := trim(text[start:i]); command != "" && !strings.HasPrefix(command, "//") {
				commands = append(commands, command)
			}
			start, quoted = i+1, false
		case text[i] == '"':
			quoted = !quoted
		}
	}
	return commands
}

func isSpace(r rune) bool { return r <= ' ' }

func trim(text string) string { return strings.TrimFunc(text, isSpace) }

// cutWord takes the first word off a command. Unlike the console it sees no comments,
// since the random names that Q2PRO's server makes up may hold any punctuation.
func cutWord(text string) (word, rest string) {
	text = trim(text)
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		word, rest, _ = strings.Cut(quoted, `"`)
		return word, trim(rest)
	}
	if end := strings.IndexFunc(text, isSpace); end >= 0 {
		return text[:end], trim(text[end:])
	}
	return text, ""
}

func splitWords(text string) (words []string) {
	for text = trim(text); text != ""; {
		var word string
		word, text = cutWord(text)
		words = append(words, word)
	}
	return words
}

// expand replaces each $name and ${name} outside quotes, and $$ by one dollar. A value is
// not expanded in its turn. It stops soon after the result is too long for a command.
func expand(command string, value func(name string) string) string {
	var result strings.Builder
	for quoted := false; command != "" && result.Len() <= MaxCommand; {
		first, rest := command[0], command[1:]
		switch {
		case first != '$' || quoted || rest == "" || rest[0] <= ' ':
			quoted = quoted != (first == '"')
			result.WriteByte(first)
		case rest[0] == '$':
			result.WriteByte('$')
			rest = rest[1:]
		default:
			var name string
			name, rest = cutName(rest)
			result.WriteString(value(name))
		}
		command = rest
	}
	return result.String()
}

func cutName(text string) (name, rest string) {
	if braced, ok := strings.CutPrefix(text, "{"); ok {
		name, rest, _ = strings.Cut(braced, "}")
		return trim(name), rest
	}
	if end := strings.IndexFunc(text, isSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}
