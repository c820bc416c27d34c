package console

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// MaxFileSize limits a config file, in bytes.
const MaxFileSize = 4 << 20

const savedHeading = "// q2vk rewrites this file."

// ReadFilesWith names the function by which the exec command reads a file.
func (c *Console) ReadFilesWith(read func(name string) ([]byte, error)) { c.readFile = read }

// ExecuteFile is [Console.Execute] for the content of a config file, in any common
// encoding. Each error names the file and the line; the other lines still run.
func (c *Console) ExecuteFile(name string, content []byte) error {
	statements, err := parseFile(name, content)
	if err != nil {
		return err
	}
	return c.runNow(statements)
}

// Keep adds lines, such as key bindings, to [Console.Config]. Their owner calls
// [Console.ConfigChanged] when they change.
func (c *Console) Keep(lines func() []string) { c.keepers = append(c.keepers, lines) }

// ConfigChanged notes that [Console.Config] needs saving.
func (c *Console) ConfigChanged() { c.noteChange(Archive) }

// Config returns a file that restores the user's choices: the lines given to
// [Console.Keep], aliases, Archive variables that differ from their defaults, and
// settings that a file held but nothing has declared.
func (c *Console) Config() []byte {
	var file bytes.Buffer
	file.WriteString(savedHeading + " Put your own lines in autoexec.cfg, beside it.\n")
	for _, lines := range c.keepers {
		for _, line := range lines() {
			file.WriteString(line + "\n")
		}
	}
	for _, name := range c.aliasNames() {
		fmt.Fprintf(&file, "alias %s %s\n", name, Quote(c.aliases[name]))
	}
	for _, v := range c.Vars() {
		switch {
		case v.kept && v.declared && v.flags&Archive == 0:
			fmt.Fprintf(&file, "seta %s %s\n", v.name, Quote(v.Pending()))
		case v.kept && !v.declared, v.flags&Archive != 0 && v.Pending() != v.initial:
			fmt.Fprintf(&file, "set %s %s\n", v.name, Quote(v.Pending()))
		}
	}
	return file.Bytes()
}

func (c *Console) exec(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: exec FILE")
	}
	name := args[0]
	if c.readFile == nil {
		return fmt.Errorf("exec %s: %w", name, fs.ErrNotExist)
	}
	content, err := c.readFile(name)
	if errors.Is(err, fs.ErrNotExist) && path.Ext(name) == "" {
		name += ".cfg"
		content, err = c.readFile(name)
	}
	if err != nil {
		return fmt.Errorf("exec: %w", err)
	}
	statements, err := parseFile(name, content)
	if err != nil {
		return err
	}
	return c.insert(statements)
}

func parseFile(name string, content []byte) ([]statement, error) {
	if len(content) > MaxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d bytes for a config file", name, MaxFileSize)
	}
	text, err := Decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	statements := parse(hashComment.ReplaceAllString(text, ""), name)
	for i := range statements {
		statements[i].saved = strings.HasPrefix(text, savedHeading)
	}
	return statements, nil
}

// hashComment is a line that is commented out as in most other config files.
var hashComment = regexp.MustCompile(`(?m)^[ \t]*#[^\r\n]*`)
