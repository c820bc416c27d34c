package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (c *Console) addVariableCommands() {
	for _, command := range []*Command{
		c.Command("set", "NAME VALUE [u|s]: Set a variable, creating it if need be; u sends it to the server, s shows it to browsers.",
			func(args []string) error { return c.set(args, false) }),
		c.Command("seta", "NAME VALUE: Set a variable and save it in the config file.",
			func(args []string) error { return c.set(args, true) }),
		c.Command("toggle", "NAME [VALUE...]: Switch a variable between 0 and 1, or step it through the values.", c.toggle),
		c.Command("inc", "NAME [AMOUNT]: Add 1, or the amount, to a variable.",
			func(args []string) error { return c.add("inc", 1, args) }),
		c.Command("dec", "NAME [AMOUNT]: Take 1, or the amount, from a variable.",
			func(args []string) error { return c.add("dec", -1, args) }).Yield(),
		c.Command("setu", "NAME VALUE: Set a variable and send it to the server.",
			func(args []string) error { return c.setShared(args, "u") }).Yield(),
		c.Command("sets", "NAME VALUE: Set a variable and show it to server browsers.",
			func(args []string) error { return c.setShared(args, "s") }).Yield(),
		c.Command("reset", "NAME: Give a variable its default value.", c.reset),
	} {
		command.Completes(c.varNames)
	}
}

func (c *Console) set(args []string, keep bool) error {
	if len(args) > 0 {
		args = c.spaceAssignment(args)
	}
	if len(args) < 2 {
		return errors.New("usage: set NAME VALUE")
	}
	args = slices.Concat(args[:1], valueWords(args[1:]))
	var flags Flags
	if len(args) == 3 {
		flags = map[string]Flags{"u": Userinfo, "s": Serverinfo}[args[2]]
		if flags != 0 {
			args = args[:2]
		}
	}
	if err := c.Set(args[0], strings.Join(args[1:], " ")); err != nil {
		return err
	}
	v := c.Lookup(args[0])
	if v.flags&Secret == 0 {
		c.noteChange(flags &^ v.flags)
		v.flags |= flags
	}
	// A setting that means nothing here may be another engine's or a later release's.
	unknownInFile := !v.declared && c.script.current.file != ""
	v.chosen = v.chosen || keep || c.script.current.saved
	if (keep || unknownInFile) && !v.kept && v.apply == nil {
		v.kept = true
		c.ConfigChanged()
	}
	return nil
}

func (c *Console) setShared(args []string, flag string) error {
	if len(args) < 2 {
		return fmt.Errorf("usage: set%s NAME VALUE", flag)
	}
	return c.set([]string{args[0], strings.Join(args[1:], " "), flag}, false)
}

// spaceAssignment makes three words of NAME=VALUE, if a variable has that name.
func (c *Console) spaceAssignment(words []string) []string {
	name, value, found := strings.Cut(words[0], "=")
	if !found || c.Lookup(name) == nil {
		return words
	}
	return slices.Concat([]string{name, "="}, Tokenize(value), words[1:])
}

// valueWords leaves out what other config languages put around a value: = VALUE # COMMENT.
func valueWords(words []string) []string {
	if len(words) > 1 && words[0] == "=" {
		words = words[1:]
	}
	if comment := slices.Index(words, "#"); comment > 0 {
		return words[:comment]
	}
	return words
}

// argumentVar is the variable that a command's first argument names.
func (c *Console) argumentVar(args []string, usage string) (*Var, error) {
	if len(args) == 0 {
		return nil, errors.New("usage: " + usage)
	}
	if v := c.Lookup(args[0]); v != nil {
		return v, nil
	}
	return nil, fmt.Errorf("no variable is named %q", args[0])
}

func (c *Console) toggle(args []string) error {
	v, err := c.argumentVar(args, "toggle NAME [VALUE...]")
	if err != nil {
		return err
	}
	if values := args[1:]; len(values) > 0 {
		present := slices.IndexFunc(values, func(value string) bool {
			value, _ = v.accept(value) // Set reports a bad one
			return value == v.Pending()
		})
		return c.Set(v.name, values[(present+1)%len(values)])
	}
	if v.read(v.Pending()) != 0 {
		return c.Set(v.name, "0")
	}
	return c.Set(v.name, "1")
}

func (c *Console) add(command string, sign float64, args []string) error {
	v, err := c.argumentVar(args, command+" NAME [AMOUNT]")
	if err != nil {
		return err
	}
	if _, err := parseNumber(cmp.Or(v.Pending(), "0")); err != nil {
		return fmt.Errorf("%s: %s does not hold a number", command, v.name)
	}
	amount, err := parseNumber(cmp.Or(strings.Join(args[1:], " "), "1"))
	if err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return c.Set(v.name, fmt.Sprint(float32(v.read(v.Pending())+sign*amount)))
}

func (c *Console) reset(args []string) error {
	v, err := c.argumentVar(args, "reset NAME")
	if err != nil {
		return err
	}
	if v.kept {
		v.kept, v.chosen = false, false
		c.ConfigChanged()
	}
	return c.Set(v.name, v.initial)
}
