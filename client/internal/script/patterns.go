// Package script is what players automate with: triggers, chat filters, readouts on the
// HUD and named places. A server's text is only ever compared, and never run.
package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
)

// MaxEntries limits the triggers, the chat filters and the readouts, each.
const MaxEntries = 256

var errFull = fmt.Errorf("more than the limit of %d", MaxEntries)

// matches compares all of a text with a pattern, where * is any run, ? any byte, and \ escapes.
func matches(pattern, text string) bool {
	var p, t, afterStar, starEnd int
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			p++
			afterStar, starEnd = p, t
		case p+1 < len(pattern) && pattern[p] == '\\' && pattern[p+1] == text[t]:
			p, t = p+2, t+1
		case p < len(pattern) && pattern[p] != '\\' && (pattern[p] == '?' || pattern[p] == text[t]):
			p, t = p+1, t+1
		case afterStar > 0:
			starEnd++
			p, t = afterStar, starEnd
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// plain is a server's text without its colours, ornaments and line ends.
func plain(text string) string {
	return strings.ReplaceAll(protocol.PlainText(strings.TrimLeft(text, "\x01\x02")), "\n", "")
}

type trigger struct{ command, pattern string }

// Listeners are the triggers and the chat filters.
type Listeners struct {
	console      *console.Console
	triggers     []trigger
	nicks, texts []string
}

// NewListeners adds their commands to a console.
func NewListeners(c *console.Console) *Listeners {
	l := &Listeners{console: c}
	c.Command("trigger", "[COMMAND PATTERN]: Run a command whenever the server prints a line that fits; alone, list the triggers.", l.trigger).Yield()
	c.Command("untrigger", "all|COMMAND PATTERN: Remove triggers.", l.untrigger).Yield()
	l.declareFilter("ignorenick", "NAME", "Hide a player's chat", &l.nicks)
	l.declareFilter("ignoretext", "PATTERN", "Hide chat that fits", &l.texts)
	return l
}

func (l *Listeners) trigger(args []string) error {
	switch len(args) {
	case 0:
		for _, t := range l.triggers {
			l.console.Printf("%s\n", console.Join("trigger", t.command, t.pattern))
		}
		return nil
	case 1:
		return errors.New("usage: trigger COMMAND PATTERN")
	}
	return add(&l.triggers, trigger{args[0], strings.Join(args[1:], " ")})
}

func (l *Listeners) untrigger(args []string) error {
	if len(args) == 0 {
		return errors.New("usage: untrigger all|COMMAND PATTERN")
	}
	return remove(&l.triggers, args, func(t trigger) bool { return t == trigger{args[0], strings.Join(args[1:], " ")} })
}

func (l *Listeners) declareFilter(name, argument, help string, list *[]string) {
	l.console.Command(name, "["+argument+"]: "+help+"; alone, list what is hidden.", func(args []string) error {
		if len(args) > 0 {
			return add(list, strings.Join(args, " "))
		}
		for _, entry := range *list {
			l.console.Printf("%s\n", console.Join(name, entry))
		}
		return nil
	}).Yield()
	l.console.Command("un"+name, "all|"+argument+": Undo "+name+".", func(args []string) error {
		return remove(list, args, func(entry string) bool { return entry == strings.Join(args, " ") })
	}).Yield()
}

func add[T comparable](list *[]T, entry T) error {
	switch {
	case slices.Contains(*list, entry):
	case len(*list) >= MaxEntries:
		return errFull
	default:
		*list = append(*list, entry)
	}
	return nil
}

// remove takes out the entries that some arguments name, or all.
func remove[T any](list *[]T, args []string, named func(T) bool) error {
	switch {
	case slices.Equal(args, []string{"all"}):
		*list = nil
	case !slices.ContainsFunc(*list, named):
		return fmt.Errorf("%q is not on the list", strings.Join(args, " "))
	}
	*list = slices.DeleteFunc(*list, named)
	return nil
}

var reference = regexp.MustCompile(`\$\{[^}]*\}|\$\w+\$?`)

// Hear queues the command of each trigger that a text fits.
func (l *Listeners) Hear(text string) {
	for _, t := range l.triggers {
		pattern := reference.ReplaceAllStringFunc(t.pattern, func(name string) string {
			value, _ := l.console.Value(strings.Trim(name, "${}"))
			return value
		})
		if matches(pattern, plain(text)) {
			l.console.Append(t.command)
		}
	}
}

// Ignores reports whether a line of chat is to be hidden.
func (l *Listeners) Ignores(chat string) bool {
	chat = plain(chat)
	untagged := chat
	if _, rest, found := strings.Cut(chat, "] "); found && chat[0] == '[' {
		untagged = rest
	}
	saidBy := func(nick string) bool {
		return slices.ContainsFunc([]string{chat, untagged}, func(line string) bool {
			return strings.HasPrefix(line, nick+": ") || strings.HasPrefix(line, "("+nick+"): ")
		})
	}
	return slices.ContainsFunc(l.nicks, saidBy) || slices.ContainsFunc(l.texts, func(pattern string) bool { return matches(pattern, chat) })
}
