package console

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Complete extends the last word of a line as far as all its completions agree. It
// returns them too, when there are several.
func (c *Console) Complete(line string) (completed string, choices []string) {
	commands := splitCommands(line)
	if strings.Join(commands, ";") != line {
		return line, nil // it ends in a comment
	}
	last := strings.TrimLeft(commands[len(commands)-1], " \t/\\")
	partial := last
	if name, argument, hasArgument := strings.Cut(last, " "); !hasArgument {
		choices = c.allNames()
	} else if command := c.LookupCommand(name); command != nil && command.choices != nil {
		partial, choices = strings.TrimLeft(argument, " "), command.choices()
	}
	choices = matching(choices, strings.TrimPrefix(partial, `"`))
	start := line[:len(line)-len(partial)]
	switch len(choices) {
	case 0:
		return line, nil
	case 1:
		return start + Join(choices[0]) + " ", nil
	}
	shared := sharedPrefix(choices)
	if strings.Contains(shared, " ") || strings.HasPrefix(partial, `"`) {
		shared = `"` + shared
	}
	return start + shared, choices
}

// FileNames lists a folder's files that have an extension such as ".bsp", without
// it, for [Command.Completes].
func FileNames(files fs.FS, folder, extension string) []string {
	entries, _ := fs.ReadDir(files, folder) // an absent folder offers nothing
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && strings.EqualFold(path.Ext(name), extension) {
			names = append(names, name[:len(name)-len(extension)])
		}
	}
	return names
}

// matching returns the names that start with a prefix in any case, sorted.
func matching(names []string, prefix string) []string {
	var matches []string
	for _, name := range names {
		if startsWith(name, prefix) {
			matches = append(matches, name)
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

func startsWith(name, prefix string) bool {
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}

func sharedPrefix(names []string) string {
	shared := names[0]
	for _, name := range names[1:] {
		for !startsWith(name, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}

func (c *Console) varNames() []string     { return slices.Collect(maps.Keys(c.vars)) }
func (c *Console) commandNames() []string { return slices.Collect(maps.Keys(c.commands)) }
func (c *Console) allNames() []string {
	return slices.Concat(c.commandNames(), c.aliasNames(), c.varNames())
}
