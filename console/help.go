package console

import (
	"fmt"
	"strings"
)

func (c *Console) addHelpCommands() {
	c.Command("help", "[NAME]: Describe a command or variable, or list those that mention a word.", c.help).Completes(c.allNames)
	c.Command("clear", "Empty the scrollback.", c.clear)
	c.Command("cmdlist", "[PREFIX]: List commands.", func(args []string) error {
		for _, name := range matching(c.commandNames(), strings.Join(args, "")) {
			c.describeCommand(c.commands[name])
		}
		return nil
	})
	c.Command("cvarlist", "[PREFIX]: List variables and their values.", func(args []string) error {
		for _, name := range matching(c.varNames(), strings.Join(args, "")) {
			c.Printf("%s %s\n", name, c.vars[name].shown())
		}
		return nil
	})
}

func (c *Console) help(args []string) error {
	if len(args) == 0 {
		c.Printf("help WORD describes or searches; cmdlist and cvarlist list everything; Tab completes.\n")
		return nil
	}
	word := strings.ToLower(args[0])
	exact := c.commands[word] != nil || c.vars[word] != nil
	found := false
	wanted := func(name, help string) bool {
		match := name == word || !exact && strings.Contains(name+" "+strings.ToLower(help), word)
		found = found || match
		return match
	}
	for _, command := range c.Commands() {
		if wanted(command.name, command.help) {
			c.describeCommand(command)
		}
	}
	for _, v := range c.Vars() {
		if wanted(v.name, v.help) {
			c.describeVar(v)
		}
	}
	if !found {
		return fmt.Errorf("no command or variable mentions %q", args[0])
	}
	return nil
}

func (c *Console) describeCommand(command *Command) { c.Printf("%s  %s\n", command.name, command.help) }

func (c *Console) describeVar(v *Var) {
	line := v.name + " is " + v.shown()
	if v.flags&Secret == 0 && v.pending != nil {
		line += ", and " + Quote(*v.pending) + " from the next level"
	}
	if v.declared && v.text != v.initial {
		line += " (default " + Quote(v.initial) + ")"
	}
	help := v.help
	if !v.declared {
		help = "q2vk itself does not use this variable."
	}
	c.Printf("%s\n  %s\n", line, help)
}

// shown is the value as it may be printed.
func (v *Var) shown() string {
	if v.flags&Secret != 0 && v.text != "" {
		return "(hidden)"
	}
	return Quote(v.text)
}
