// Package console is Quake 2's command language: variables, commands, aliases and
// config files, with the text that they print. Names are not case-sensitive.
//
// One goroutine uses a [Console] at a time, but any may print to it.
package console

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// ErrUnknownCommand is wrapped by the error for a line that nothing understands.
var ErrUnknownCommand = errors.New("unknown command")

// Console holds the variables and commands of one engine.
type Console struct {
	vars     map[string]*Var
	commands map[string]*Command
	aliases  map[string]string
	macros   map[string]macro
	forward  func(args []string) bool
	readFile func(name string) ([]byte, error)
	keepers  []func() []string
	watchers []func(*Var)

	changes [flagCount]uint64
	cheats  bool
	script  script
	screen  screen
	history []string
}

// Command is a function that a line can call by name.
type Command struct {
	name, help string
	run        func(args []string) error
	choices    func() []string
	yields     bool
}

// New returns a console with the commands of the language itself. What it prints
// also goes to output, unless that is nil.
func New(output io.Writer) *Console {
	c := &Console{vars: map[string]*Var{}, commands: map[string]*Command{}, aliases: map[string]string{}, macros: map[string]macro{}}
	c.screen.output = output
	c.addVariableCommands()
	c.addScriptCommands()
	c.addHelpCommands()
	return c
}

// Command defines a command, in place of any with the same name. Run gets the words
// after the name. Help is a sentence, led by the arguments if there are any:
// "KEY [COMMAND]: Show or set what a key does."
func (c *Console) Command(name, help string, run func(args []string) error) *Command {
	command := &Command{name: strings.ToLower(name), help: help, run: run}
	c.commands[command.name] = command
	return command
}

// LookupCommand returns the command with a name, or nil.
func (c *Console) LookupCommand(name string) *Command { return c.commands[strings.ToLower(name)] }

// Commands returns every command, sorted by name.
func (c *Console) Commands() []*Command { return sortedValues(c.commands) }

// Forward names the function that is offered each line, as all its words, that is
// no command, alias or variable. It reports whether it took the line.
func (c *Console) Forward(forward func(args []string) bool) { c.forward = forward }

// Call runs one command from words that are already split, so nothing in them is
// taken for a quote, a separator or a variable.
func (c *Console) Call(words ...string) error {
	return c.runNow([]statement{{words: words}})
}

// Name is what a line calls the command by.
func (c *Command) Name() string { return c.name }

// Help describes the command.
func (c *Command) Help() string { return c.help }

// Completes names the source of the values that complete the first argument.
func (c *Command) Completes(choices func() []string) { c.choices = choices }

// Yield lets a user's alias or variable have the command's name, and run in its place. It
// is for a command that is newer than the configs which may use that name.
func (c *Command) Yield() *Command {
	c.yields = true
	return c
}

// Intercept has a function run in the command's place. It is given what the command did before.
func (c *Command) Intercept(run func(args []string, before func(args []string) error) error) {
	before := c.run
	c.run = func(args []string) error { return run(args, before) }
}

// dispatch gives words to whatever the first of them names.
func (c *Console) dispatch(words []string) error {
	name := strings.ToLower(words[0])
	text, isAlias := c.aliases[name]
	taken := isAlias || c.vars[name] != nil
	if command := c.commands[name]; command != nil && (!command.yields || !taken) {
		return command.run(words[1:])
	}
	if isAlias {
		return c.insert(calledBy(words, parse(text, "")))
	}
	if v := c.vars[name]; v != nil {
		if len(words) == 1 {
			c.describeVar(v)
			return nil
		}
		return c.Set(name, strings.Join(valueWords(words[1:]), " "))
	}
	if spaced := c.spaceAssignment(words); len(spaced) > len(words) {
		return c.dispatch(spaced)
	}
	if c.script.current.file != "" && len(words) > 1 && foreignSetting.MatchString(name) {
		return c.set(words, false)
	}
	if c.forward != nil && c.forward(words) {
		return nil
	}
	return fmt.Errorf("%w %q", ErrUnknownCommand, words[0])
}

func sortedValues[V any](byName map[string]V) []V {
	values := make([]V, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}
