package console

import (
	"regexp"
	"strings"
	"unicode"
)

// Tokenize splits one command into words. Double quotes hold a word together, up to
// the end of the text if they are not closed, and // starts a comment.
func Tokenize(command string) []string {
	var words []string
	for {
		word, rest, kind := nextWord(command)
		if kind == noWord {
			return words
		}
		words, command = append(words, word), rest
	}
}

// Quote returns text as one word that is never run or expanded. The language has no
// escapes, so a double quote becomes a single one and a line break a space.
func Quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for i := range len(text) {
		switch char := text[i]; char {
		case '"':
			quoted.WriteByte('\'')
		case '\n', '\r', 0:
			quoted.WriteByte(' ')
		default:
			quoted.WriteByte(char)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

// Join is the opposite of [Tokenize]: it quotes the words that need it.
func Join(words ...string) string {
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = word
		if !isPlainWord(word) {
			parts[i] = Quote(word)
		}
	}
	return strings.Join(parts, " ")
}

type wordKind uint8

const (
	noWord wordKind = iota
	bareWord
	quotedWord
)

func nextWord(text string) (word, rest string, kind wordKind) {
	text = strings.TrimLeftFunc(text, isSpace)
	if text == "" || strings.HasPrefix(text, "//") {
		return "", "", noWord
	}
	if text[0] == '"' {
		word, rest, _ = strings.Cut(text[1:], `"`)
		return word, rest, quotedWord
	}
	end := strings.IndexFunc(text, func(r rune) bool { return r == '"' || isSpace(r) })
	if end < 0 {
		end = len(text)
	}
	word, rest = text[:end], text[end:]
	if start := commentStart(word); start >= 0 {
		return word[:start], "", bareWord
	}
	return word, rest, bareWord
}

// commentStart finds // in a bare word, except where it is part of a URL.
func commentStart(word string) int {
	start := strings.Index(word, "//")
	if start > 0 && word[start-1] == ':' {
		return -1
	}
	return start
}

// openComment is the command that stands for a comment that is never closed.
const openComment = "/*"

// commentOrText matches a block comment, and whatever hides the start of one.
var commentOrText = regexp.MustCompile(`"[^"\n]*"?|://|//.*|\B/\*(?s:.*?)(?:\*/|$)`)

// withoutBlockComments keeps the line breaks of each, so that lines keep their numbers.
func withoutBlockComments(text string) string {
	return commentOrText.ReplaceAllStringFunc(text, func(match string) string {
		comment, isComment := strings.CutPrefix(match, openComment)
		switch {
		case !isComment:
			return match
		case !strings.HasSuffix(comment, "*/"):
			return ";" + openComment
		}
		return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

// splitCommands cuts a line at the semicolons that are outside quotes and comments.
func splitCommands(line string) []string {
	var commands []string
	start, quoted := 0, false
	for i := range len(line) {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case quoted:
		case line[i] == ';':
			commands, start = append(commands, line[start:i]), i+1
		case strings.HasPrefix(line[i:], "//") && !strings.HasSuffix(line[:i], ":"):
			return append(commands, line[start:i])
		}
	}
	return append(commands, line[start:])
}

func isPlainWord(text string) bool {
	return text != "" && !strings.ContainsAny(text, `";$`) && !strings.Contains(text, "//") &&
		!strings.ContainsFunc(text, isSpace)
}

func isSpace(r rune) bool {
	return r <= ' ' || unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B'
}
