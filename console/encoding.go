package console

import (
	"errors"
	"regexp"
	"strings"

	"github.com/q2vk/q2vk/internal/base/text"
)

// Decode turns a config file in UTF-8, UTF-16 or Latin-1 into UTF-8.
func Decode(content []byte) (string, error) {
	config := strings.TrimRight(text.FromFile(string(content)), "\x00\x1a")
	if strings.Contains(config, "\x00\x00") {
		return "", errors.New("not a text file")
	}
	var decoded strings.Builder
	// Line by line, because a file that two editors have touched may mix encodings.
	for line := range strings.Lines(strings.ReplaceAll(config, "\x00", "")) {
		line = beyondASCII.ReplaceAllStringFunc(line, text.FromLine)
		if !strings.Contains(line, `"`) {
			line = curlyQuotes.Replace(line)
		}
		decoded.WriteString(line)
	}
	return decoded.String(), nil
}

// beyondASCII is the rest of a line from its first other character.
var beyondASCII = regexp.MustCompile(`[^[:ascii:]].*`)

// curlyQuotes come from word processors and from configs pasted out of web pages.
var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)
