package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/session"
)

var updateReference = flag.Bool("update-reference", false, "rewrite docs/console.md")

const referenceIntroduction = `# Console reference

Open the console with the key under Escape. Tab completes, and ` + "`help WORD`" + ` searches this list.
[setup.md](setup.md) describes the language and config files. [Teams](teams.md#playing) and [mods](mods.md) add a few names.

This page is made from the code by ` + "`go generate ./cmd/q2vk`" + `.
`

// playersConsole has every command and variable that a running game has.
func playersConsole(t *testing.T) *console.Console {
	a := &app{ctx: t.Context(), stdout: io.Discard, stderr: io.Discard, commands: [][]string{{"map", session.Arena}}}
	s, err := session.New(session.Config{
		Layout: folders.Layout{Home: folders.HomeIn(t.TempDir())}, CommandLine: playLine{a, new(networkFlags)}, Output: consoleOutput{a}, Warn: a.warn,
	})
	if err != nil {
		t.Fatal(err)
	}
	a.closeAtEnd(s)
	t.Cleanup(func() { _ = a.close() })
	return s.Console
}

func TestConsoleReferenceIsCurrent(t *testing.T) {
	c := playersConsole(t)
	var page strings.Builder
	row := func(name string, cells ...string) {
		if help := cells[len(cells)-1]; !strings.HasSuffix(help, ".") {
			t.Errorf("%s needs a sentence of help, and has %q", name, help)
		}
		cell := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`)
		for _, text := range append([]string{"`" + name + "`"}, cells...) {
			page.WriteString("| " + cell.Replace(text) + " ")
		}
		page.WriteString("|\n")
	}
	page.WriteString(referenceIntroduction + "\n## Commands\n\n| Command | Meaning |\n|---|---|\n")
	for _, command := range c.Commands() {
		if name := command.Name(); !strings.HasPrefix(name, "-") { // each ends what its + starts
			arguments, help := splitHelp(command.Help())
			row(strings.TrimSpace(name+" "+arguments), help)
		}
	}
	page.WriteString("\n## Variables\n\n| Variable | Default | Notes | Meaning |\n|---|---|---|---|\n")
	for _, v := range c.Vars() {
		initial := ""
		if v.Default() != "" && v.Flags()&console.ReadOnly == 0 {
			initial = "`" + v.Default() + "`"
		}
		row(v.Name(), initial, describeFlags(v.Flags()), v.Help())
	}
	page.WriteString("\n## Keys\n\nLetters, digits and most signs name themselves, by their place on a US keyboard. The others are:\n\n")
	page.WriteString(keyList() + "\n")

	const path = "../../docs/console.md"
	if *updateReference {
		if err := os.WriteFile(path, []byte(page.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); string(written) != page.String() {
		t.Error("docs/console.md is out of date: run go generate ./cmd/q2vk")
	}
}

// argumentList tells a command's arguments from the start of a sentence, such as "Cheat".
var argumentList = regexp.MustCompile(`^\[|\b[A-Z]{2,}\b`)

// splitHelp separates the arguments that a command's help starts with, if it does.
func splitHelp(help string) (arguments, sentence string) {
	arguments, sentence, found := strings.Cut(help, ": ")
	if !found || !argumentList.MatchString(arguments) {
		return "", help
	}
	return arguments, sentence
}

func describeFlags(flags console.Flags) string {
	var notes []string
	for bit, note := range []string{"saved", "sent to the server", "shown to browsers", "from the next game", "cheat", "secret", "read-only"} {
		if flags&(console.Archive<<bit) != 0 {
			notes = append(notes, note)
		}
	}
	return strings.Join(notes, ", ")
}

func keyList() string {
	var names []string
	for key := range event.Key(event.KeyCount) {
		if name := key.String(); len(name) > 1 && !strings.HasPrefix(name, "0x") {
			names = append(names, fmt.Sprintf("`%s`", name))
		}
	}
	return strings.Join(names, " ")
}
