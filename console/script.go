package console

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The limits of scripts. Past one, the script is abandoned with an error.
const (
	maxDepth    = 64      // aliases and files inside each other
	maxCommands = 1 << 17 // waiting at once, or run without a wait
	maxLine     = 8192    // bytes in a command, after variables are expanded
)

// statement is one command that has yet to run.
type statement struct {
	text  string
	words []string // in place of text, when it is already split
	file  string
	line  int
	depth int
	call  []string // the words that called the alias which it is part of
	saved bool     // it is in a file that Config wrote
}

// place starts a message about a statement that is in a file.
func (s statement) place() string {
	if s.file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", s.file, s.line)
}

// script is the state of running commands.
type script struct {
	stack   []statement // the next to run is last
	current statement
	wait    int // calls of Run to sit out
}

// Append adds lines to those that [Console.Run] will run.
func (c *Console) Append(text string) {
	if len(c.script.stack) >= maxCommands {
		c.Printf("more than the limit of %d commands are waiting\n", maxCommands)
		return
	}
	statements := parse(text, "")
	slices.Reverse(statements)
	c.script.stack = slices.Insert(c.script.stack, 0, statements...)
}

// Run runs the commands that are due, and prints their errors. Call it once a frame:
// the wait command counts these calls.
func (c *Console) Run() {
	c.script.wait = max(0, c.script.wait-1)
	if c.script.wait > 0 {
		return
	}
	if err := c.drain(); err != nil {
		c.Printf("%v\n", err)
	}
}

// Execute runs lines at once and returns their errors, which it does not print.
// Whatever follows a wait is left to [Console.Run].
func (c *Console) Execute(text string) error { return c.runNow(parse(text, "")) }

// runNow runs statements ahead of those that are waiting.
func (c *Console) runNow(statements []statement) error {
	outer := c.script
	c.script.stack, c.script.wait = nil, 0
	err := c.insert(statements)
	if err == nil {
		err = c.drain()
	}
	c.script = script{append(outer.stack, c.script.stack...), outer.current, max(outer.wait, c.script.wait)}
	return err
}

// drain runs statements until a wait or the end, going on past those that fail.
func (c *Console) drain() error {
	var errs []error
	s := &c.script
	for count := 0; len(s.stack) > 0 && s.wait == 0; count++ {
		s.current, s.stack = s.stack[len(s.stack)-1], s.stack[:len(s.stack)-1]
		var err error
		if count < maxCommands {
			err = c.runCurrent()
		} else {
			s.stack, err = nil, fmt.Errorf("more than the limit of %d commands without a wait", maxCommands)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s%w", s.current.place(), err))
		}
	}
	s.current = statement{}
	return errors.Join(errs...)
}

func (c *Console) runCurrent() error {
	words := c.script.current.words
	if words == nil {
		words = c.expand(c.script.current.text)
	}
	length := 0
	for _, word := range words {
		length += len(word) + 1
	}
	switch {
	case len(words) == 0:
		return nil
	case words[0] == openComment:
		return errors.New("no */ closes this comment, so nothing after it has run")
	case length > maxLine:
		return fmt.Errorf("the command is longer than the limit of %d bytes", maxLine)
	}
	return c.dispatch(words)
}

// insert makes statements the next to run, one level inside the current one.
func (c *Console) insert(statements []statement) error {
	s := &c.script
	if s.current.depth >= maxDepth || len(s.stack)+len(statements) > maxCommands {
		// Only the outermost script goes on, or each level would fail again in turn.
		s.stack = slices.DeleteFunc(s.stack, func(waiting statement) bool { return waiting.depth > 1 })
		if s.current.depth >= maxDepth {
			return fmt.Errorf("aliases and files are nested deeper than the limit of %d", maxDepth)
		}
		return fmt.Errorf("more than the limit of %d commands are waiting", maxCommands)
	}
	for _, next := range slices.Backward(statements) {
		next.depth = s.current.depth + 1
		if next.file == "" {
			next.file, next.line = s.current.file, s.current.line
		}
		s.stack = append(s.stack, next)
	}
	return nil
}

func parse(text, file string) []statement {
	var statements []statement
	for i, line := range strings.Split(withoutBlockComments(lineEnds.Replace(text)), "\n") {
		for _, command := range splitCommands(line) {
			if strings.TrimSpace(command) != "" {
				statements = append(statements, statement{text: command, file: file, line: i + 1})
			}
		}
	}
	return statements
}

func calledBy(call []string, statements []statement) []statement {
	for i := range statements {
		statements[i].call = call
	}
	return statements
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func (c *Console) addScriptCommands() {
	c.Command("alias", "[NAME [COMMANDS]]: List aliases, show one, or make a name stand for commands.", c.alias).Completes(c.aliasNames)
	c.Command("unalias", "NAME: Remove an alias.", c.unalias).Completes(c.aliasNames)
	c.Command("exec", "FILE: Run a config file.", c.exec)
	c.Command("wait", "[FRAMES]: Leave the commands after this one until the next frame.", c.waitFrames)
	c.Command("if", "A OPERATOR B [then] COMMAND [else COMMAND]: Run a command if a comparison holds, such as $cl_health < 25.", c.branch).Yield()
	c.Command("macrolist", "List the macros, such as $cl_health, with their values.", c.listMacros).Yield()
	c.Command("echo", "TEXT: Print text.", func(args []string) error {
		c.Printf("%s\n", strings.Join(args, " "))
		return nil
	})
}

func (c *Console) waitFrames(args []string) error {
	const longest = 1 << 20
	var frames float64
	var err error
	if len(args) > 0 {
		frames, err = parseNumber(args[0])
	}
	c.script.wait = int(max(1, min(frames, longest)))
	// An alias that waits and then calls itself is a loop, and may go on for ever.
	for i := range c.script.stack {
		c.script.stack[i].depth = 0
	}
	return err
}

func (c *Console) alias(args []string) error {
	if len(args) < 2 {
		for _, name := range matching(c.aliasNames(), strings.Join(args, "")) {
			c.Printf("%s %s\n", name, Quote(c.aliases[name]))
		}
		return nil
	}
	name := strings.ToLower(args[0])
	_, exists := c.aliases[name]
	switch {
	case !isPlainWord(name):
		return fmt.Errorf("%q cannot name an alias", args[0])
	case c.commands[name] != nil && !c.commands[name].yields:
		return fmt.Errorf("%s is a command, so it cannot be an alias", name)
	case !exists && len(c.aliases) >= maxNames:
		return fmt.Errorf("%s: more than the limit of %d aliases", name, maxNames)
	}
	c.aliases[name] = strings.Join(args[1:], " ")
	c.ConfigChanged()
	return nil
}

func (c *Console) unalias(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: unalias NAME")
	}
	name := strings.ToLower(args[0])
	if _, ok := c.aliases[name]; !ok {
		return fmt.Errorf("no alias is named %q", args[0])
	}
	delete(c.aliases, name)
	c.ConfigChanged()
	return nil
}

func (c *Console) aliasNames() []string { return slices.Sorted(maps.Keys(c.aliases)) }
