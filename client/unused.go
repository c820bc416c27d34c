package client

import (
	"regexp"
	"strings"

	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/console"
)

func (s *scripting) declareUnused(bindings *input.Bindings) {
	s.console.Command("unused", "[count]: List the settings that have no effect in q2vk, or only count them.", func(args []string) error {
		switch lines := append(s.unusedVariables(), bindings.Foreign()...); {
		case len(args) == 0:
			for _, line := range lines {
				s.console.Printf("%s\n", line)
			}
			s.console.Printf("Settings with no effect: %d.\n", len(lines))
		case len(lines) > 0:
			s.console.Printf("Settings with no effect in q2vk: %d. The command unused lists them.\n", len(lines))
		}
		return nil
	}).Yield()
}

var mention = regexp.MustCompile(`\$\{?([^\s$}";]+)`)

// unusedVariables leaves out the variables that a key or an alias will expand.
func (s *scripting) unusedVariables() (lines []string) {
	mentioned := map[string]bool{}
	for _, match := range mention.FindAllStringSubmatch(strings.ToLower(string(s.console.Config())), -1) {
		mentioned[match[1]] = true
	}
	for _, v := range s.console.Vars() {
		if v.Unused() && !mentioned[v.Name()] {
			lines = append(lines, v.Name()+" "+console.Quote(v.String()))
		}
	}
	return lines
}
