// Package input turns keys, the mouse and a gamepad into console commands, view
// angles and player commands.
package input

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
)

// Bindings says what console text each key runs.
type Bindings struct {
	console *console.Console
	text    [event.KeyCount]string
	// undo is what a held key runs when it comes up, even if it was bound anew since.
	undo [event.KeyCount]string
	// foreign holds, by name, the bindings of keys that only other engines have. They
	// do nothing, but a config that has them loads cleanly and keeps them.
	foreign map[string]string
}

var foreignKey = regexp.MustCompile(`^((BTN|DP|STICK|SHOULDR|TRIG|PADDL|TOUCHPAD|SC|HAT)(_[A-Z0-9]{1,20}){0,2}|(JOY|AUX|MOUSE)[0-9]{1,2}|` +
	`MWHEELLEFT|MWHEELRIGHT|POWER|COMPOSE|MODE|HELP|SYSREQ|UNDO|102ND)$`)

var defaults = map[event.Key]string{
	'w': "+forward", 's': "+back", 'a': "+moveleft", 'd': "+moveright",
	event.KeyUp: "+forward", event.KeyDown: "+back", event.KeyLeft: "+left", event.KeyRight: "+right",
	event.KeySpace: "+moveup", event.KeyCtrl: "+movedown", 'c': "+movedown", event.KeyShift: "+speed",
	event.Mouse1: "+attack", event.Mouse2: "+moveup", event.WheelUp: "weapprev", event.WheelDown: "weapnext", 'q': "weaplast", 'f': "+wheel",

	'1': "use Blaster", '2': "use Shotgun", '3': "use Super Shotgun", '4': "use Machinegun", '5': "use Chaingun",
	'6': "use Grenade Launcher", '7': "use Rocket Launcher", '8': "use HyperBlaster", '9': "use Railgun",
	'0': "use BFG10K", 'g': "use Grenades", 'x': "use Grapple", 'm': "menu_team",

	event.KeyTab: "score", 'i': "inven", 'e': "invuse", event.KeyEnter: "invuse", '[': "invprev", ']': "invnext",
	event.KeyBackspace: "invdrop", event.KeyF1: "cmd help", 't': "messagemode", 'y': "messagemode2",
	event.KeyPause: "pause", '`': "toggleconsole", event.KeyF6: "save quick", event.KeyF9: "load quick", event.KeyF12: "screenshot",

	event.PadRightTrigger: "+attack", event.PadLeftTrigger: "+moveup", event.PadSouth: "+moveup", event.PadEast: "+movedown",
	event.PadLeftStick: "+movedown", event.PadRightStick: "centerview", event.PadWest: "invuse", event.PadNorth: "weaplast",
	event.PadLeftShoulder: "+wheel", event.PadRightShoulder: "weapnext", event.PadBack: "cmd help",
	event.PadUp: "inven", event.PadDown: "invdrop", event.PadLeft: "invprev", event.PadRight: "invnext",
}

// NewBindings adds the bind commands to a console, and starts with the default keys.
func NewBindings(c *console.Console) *Bindings {
	b := &Bindings{console: c, foreign: map[string]string{}}
	b.restore()
	c.Command("bind", "KEY [COMMANDS]: Show or set what a key does.", b.bind).Completes(keyNames)
	c.Command("unbind", "KEY: Make a key do nothing.", b.unbind).Completes(keyNames)
	c.Command("unbindall", "Make every key do nothing.", func([]string) error {
		clear(b.text[:])
		clear(b.foreign)
		c.ConfigChanged()
		return nil
	})
	c.Command("binddefaults", "Give every key its default.", func([]string) error {
		b.restore()
		c.ConfigChanged()
		return nil
	})
	c.Command("bindlist", "List what the keys do.", func([]string) error {
		c.Printf("%s\n", strings.Join(b.lines(), "\n"))
		return nil
	})
	c.Keep(func() []string { return append([]string{"unbindall"}, b.lines()...) })
	return b
}

func (b *Bindings) restore() {
	for key := range b.text {
		b.text[key] = defaults[event.Key(key)]
	}
}

func keyNames() (names []string) {
	for key := range event.Key(event.KeyCount) {
		if named, ok := event.ParseKey(key.String()); ok && named == key {
			names = append(names, key.String())
		}
	}
	return names
}

func (b *Bindings) lines() (lines []string) {
	for key, text := range b.text {
		if text != "" {
			lines = append(lines, console.Join("bind", event.Key(key).String())+" "+console.Quote(text))
		}
	}
	return append(lines, b.Foreign()...)
}

// Foreign lists the bindings of keys that only other engines have.
func (b *Bindings) Foreign() (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(b.foreign)) {
		lines = append(lines, "bind "+name+" "+console.Quote(b.foreign[name]))
	}
	return lines
}

func parseKey(name string) (event.Key, error) {
	key, ok := event.ParseKey(name)
	if !ok || key >= event.KeyCount {
		return 0, fmt.Errorf("no key is named %q", name)
	}
	return key, nil
}

func (b *Bindings) bind(args []string) error {
	if len(args) == 0 {
		return errors.New("usage: bind KEY [COMMANDS]")
	}
	key, err := parseKey(args[0])
	switch name := strings.ToUpper(args[0]); {
	case err != nil && len(args) > 1 && foreignKey.MatchString(name):
		b.foreign[name] = strings.Join(args[1:], " ")
		b.console.ConfigChanged()
	case err != nil:
		return err
	case len(args) > 1:
		b.Bind(key, strings.Join(args[1:], " "))
	case b.text[key] == "":
		b.console.Printf("%v is not bound\n", key)
	default:
		b.console.Printf("%v = %s\n", key, console.Quote(b.text[key]))
	}
	return nil
}

func (b *Bindings) unbind(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: unbind KEY")
	}
	key, err := parseKey(args[0])
	if err == nil {
		b.Bind(key, "")
	}
	return err
}

// Bind sets what a key runs. Empty text unbinds it.
func (b *Bindings) Bind(key event.Key, text string) {
	if key < event.KeyCount {
		b.text[key] = strings.TrimSpace(text)
		b.console.ConfigChanged()
	}
}

// Text is what a key runs.
func (b *Bindings) Text(key event.Key) string {
	if key >= event.KeyCount {
		return ""
	}
	return b.text[key]
}

// KeyFor returns the first key that runs a command with an argument, or KeyNone.
func (b *Bindings) KeyFor(command, argument string) event.Key {
	for key, text := range &b.text {
		if name, rest, _ := strings.Cut(text, " "); strings.EqualFold(name, command) && strings.EqualFold(rest, argument) {
			return event.Key(key)
		}
	}
	return event.KeyNone
}

// Press runs a key's text. Each +action in it lasts until [Bindings.Release].
func (b *Bindings) Press(key event.Key) {
	text := b.Text(key)
	if text == "" || b.undo[key] != "" {
		return
	}
	if !strings.HasPrefix(text, "+") {
		b.console.Append(text)
		return
	}
	// An action is told which key holds it, so that two keys can hold it at once.
	commands, holder := strings.Split(text, ";"), " "+strconv.Itoa(int(key))
	for i, command := range commands {
		if action, ok := strings.CutPrefix(strings.TrimSpace(command), "+"); ok {
			commands[i] += holder
			b.undo[key] += "-" + action + holder + ";"
		}
	}
	b.console.Append(strings.Join(commands, ";"))
}

// Release ends the actions that a key started.
func (b *Bindings) Release(key event.Key) {
	if key < event.KeyCount && b.undo[key] != "" {
		b.console.Append(b.undo[key])
		b.undo[key] = ""
	}
}

// ReleaseAll releases every key, for when they are no longer reported.
func (b *Bindings) ReleaseAll() {
	for key := range event.Key(event.KeyCount) {
		b.Release(key)
	}
}
