package main

import (
	"slices"
	"strings"
	"unicode"

	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// splitConsoleCommands takes each "+command args" out of the command line. A command
// runs up to the next one, or to the next flag.
func splitConsoleCommands(args []string) (rest []string, commands [][]string) {
	inCommand := false
	for _, arg := range args {
		switch {
		case inCommand && awaitsAction(commands[len(commands)-1]):
			commands[len(commands)-1] = append(commands[len(commands)-1], arg)
		case isNameAfter("+", arg):
			commands, inCommand = append(commands, []string{arg[1:]}), true
		case !inCommand || isNameAfter("--", arg) || arg == "-o" || arg == "-h":
			rest, inCommand = append(rest, arg), false
		default:
			commands[len(commands)-1] = append(commands[len(commands)-1], arg)
		}
	}
	return rest, commands
}

// awaitsAction lets "+bind x +attack" and "+alias +zoom ..." mean what they say.
func awaitsAction(command []string) bool {
	return strings.EqualFold(command[0], "bind") && len(command) == 2 ||
		strings.EqualFold(command[0], "alias") && len(command) <= 2
}

func isNameAfter(prefix, arg string) bool {
	name, ok := strings.CutPrefix(arg, prefix)
	return ok && name != "" && (unicode.IsLetter(rune(name[0])) || prefix == "+" && name[0] == '+')
}

// isSetting reports whether a command is a +set, which runs before the others.
func isSetting(command []string) bool {
	return strings.EqualFold(command[0], "set") || strings.EqualFold(command[0], "seta")
}

// namesFolder reports whether a variable is one that is read before there is a console.
func namesFolder(name string) bool {
	return strings.EqualFold(name, cvar.Game) || strings.EqualFold(name, cvar.Basedir)
}

// warnOfLongValues names each +set that may have taken a map into its value.
func (a *app) warnOfLongValues() {
	for _, command := range a.commands {
		if isSetting(command) && len(command) > 3 && !slices.Contains([]string{"u", "s"}, command[len(command)-1]) {
			a.warn("+set " + command[1] + " takes all the words after it; a map or demo goes before the first +command")
		}
	}
}

// commandLineSetting is the value that "+set NAME VALUE" or "+NAME VALUE" last gives a
// variable, or "".
func (a *app) commandLineSetting(name string) string {
	value := ""
	for _, command := range a.commands {
		if isSetting(command) {
			command = command[1:]
		}
		if len(command) > 1 && strings.EqualFold(command[0], name) {
			value = command[1]
		}
	}
	return value
}
