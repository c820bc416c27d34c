package console

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode turns a text file, however an editor saved it, into UTF-8.
func Decode(content []byte) (string, error) {
	if wide := wideEncoding(content); wide != nil {
		var err error
		if content, err = wide.NewDecoder().Bytes(content); err != nil {
			return "", err
		}
	}
	content = bytes.TrimRight(bytes.TrimPrefix(content, []byte("\uFEFF")), "\x00\x1a")
	if bytes.IndexByte(content, 0) >= 0 {
		return "", errors.New("not a text file")
	}
	var text strings.Builder
	// Line by line, because a file that two editors have touched may mix encodings.
	for line := range bytes.Lines(content) {
		if !utf8.Valid(line) {
			var err error
			if line, err = charmap.Windows1252.NewDecoder().Bytes(line); err != nil {
				return "", err
			}
		}
		if bytes.IndexByte(line, '"') < 0 {
			line = []byte(curlyQuotes.Replace(string(line)))
		}
		text.Write(line)
	}
	return text.String(), nil
}

// curlyQuotes come from word processors and from configs pasted out of web pages.
var curlyQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`)

// wideEncoding recognises UTF-16 and UTF-32 by a byte-order mark or, since a config
// starts with ASCII, by a zero byte. It returns nil for anything else.
func wideEncoding(content []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(content, []byte(prefix)) }
	switch {
	case len(content) < 2:
		return nil
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), content[0] != 0 && content[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), content[0] == 0 && content[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
