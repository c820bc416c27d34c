package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// A setting is what one line of a config decides, such as a variable or a key.
type setting struct{ kind, name string }

func settingOf(statement string) setting {
	words := append(console.Tokenize(strings.ToLower(statement)), "", "")
	switch verb, name := words[0], words[1]; verb {
	case "set", "seta":
		return setting{"set", name}
	case "bind", "unbind", "alias":
		return setting{strings.TrimPrefix(verb, "un"), name}
	case "ban":
		network, _ := netip.ParsePrefix(name)
		if address, err := netip.ParseAddr(name); err == nil {
			network = netip.PrefixFrom(address.Unmap(), min(address.Unmap().BitLen(), 64))
		}
		return setting{verb, network.Masked().String()}
	default:
		return setting{"set", verb} // as in "fov 100"
	}
}

// valueIn returns the words of a statement that follow the setting's name.
func (s setting) valueIn(statement string) string {
	words := console.Tokenize(statement)
	name := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, s.name) })
	return strings.Join(words[name+1:], " ")
}

// settings holds the statement that gives each setting its value.
type settings map[setting]string

// commentOrStatement matches each comment, and each statement without the comment after it.
var commentOrStatement = regexp.MustCompile(`(?s:/\*.*?(?:\*/|$))|(?://|#)[^\r\n]*|` +
	`[^\s;][^\s;"]*(?:[ \t]+[#/][ \t])?(?:[ \t]*(?:"[^"\r\n]*"?|[^\s;"#/][^\s;"]*|[#/][^\s;"/*][^\s;"]*))*`)

// editStatements replaces each statement of a config, and leaves all between them alone.
func editStatements(text string, edit func(key setting, statement string) string) string {
	return commentOrStatement.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '/' || match[0] == '#' {
			return match
		}
		return edit(settingOf(match), match)
	})
}

func parseSettings(content []byte) settings {
	found := settings{}
	editStatements(string(content), func(key setting, statement string) string {
		found[key] = statement
		return ""
	})
	return found
}

// settingsFile is a config that other instances, and the user, may be changing too.
// Only the settings that have changed in this instance are written to it.
type settingsFile struct {
	known   settings // the console's, when it was last looked at
	unsaved settings // an empty statement removes a setting
}

// note takes all that differs from the last look as the user's choice, and reports
// whether there was any.
func (f *settingsFile) note(now settings) bool {
	changes := settings{}
	for _, side := range []settings{f.known, now} {
		for key := range side {
			if now[key] != f.known[key] {
				changes[key] = now[key]
			}
		}
	}
	maps.Copy(f.unsaved, changes)
	f.known = now
	return len(changes) > 0
}

// save merges the unsaved settings into what start makes of the file's present content.
func (f *settingsFile) save(path string, start func(content []byte) ([]byte, error)) error {
	err := atomicfile.Write(path, func(w io.Writer) error {
		content, err := readConfig(os.Open(path))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(content) > console.MaxFileSize {
			return fmt.Errorf("it is larger than the limit of %d bytes", console.MaxFileSize)
		}
		content, err = start(content)
		if err != nil {
			return err
		}
		text, err := console.Decode(content)
		if err == nil {
			_, err = io.WriteString(w, f.merge(text))
		}
		return err
	})
	if err == nil {
		clear(f.unsaved)
	}
	return err
}

// removedLine is a line that held nothing but statements that merge has removed.
var removedLine = regexp.MustCompile(`(?m)^[ \t;]*\x00[ \t;\x00]*(?:\r?\n|$)|\x00`)

func (f *settingsFile) merge(text string) string {
	changes, held := maps.Clone(f.unsaved), parseSettings([]byte(text))
	var added []string
	for key, statement := range changes {
		// Without an unbindall, a key that the file leaves out has its default.
		if _, isKey := event.ParseKey(key.name); isKey && key.kind == "bind" && statement == "" && held[settingOf("unbindall")] == "" {
			changes[key] = console.Join("unbind", key.name)
		}
		if held[key] == "" && changes[key] != "" {
			added = append(added, changes[key]+"\n")
		}
	}
	text = editStatements(text, func(key setting, statement string) string {
		if replacement, changed := changes[key]; changed {
			return cmp.Or(replacement, "\x00")
		}
		return statement
	})
	text = removedLine.ReplaceAllString(text, "")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	slices.Sort(added)
	return text + strings.Join(added, "")
}
