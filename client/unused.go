package client

import (
	"regexp"
	"strings"

	"github.com/q2vk/q2vk/console"
)

func (c *Client) declareUnused() {
	c.console.Command("unused", "[count]: List the settings that have no effect in q2vk, or only count them.", func(args []string) error {
		switch lines := c.unusedSettings(); {
		case len(args) == 0:
			for _, line := range lines {
				c.console.Printf("%s\n", line)
			}
			c.console.Printf("Settings with no effect: %d.\n", len(lines))
		case len(lines) > 0:
			c.console.Printf("Settings with no effect in q2vk: %d. The command unused lists them.\n", len(lines))
		}
		return nil
	}).Yield()
}

var mention = regexp.MustCompile(`\$\{?(\w+)`)

// unusedSettings leaves out the variables that a key or an alias will expand.
func (c *Client) unusedSettings() (lines []string) {
	mentioned := map[string]bool{}
	for _, match := range mention.FindAllStringSubmatch(strings.ToLower(string(c.console.Config())), -1) {
		mentioned[match[1]] = true
	}
	for _, v := range c.console.Vars() {
		if v.Unused() && !mentioned[v.Name()] {
			lines = append(lines, v.Name()+" "+console.Quote(v.String()))
		}
	}
	return append(lines, c.input.bindings.Foreign()...)
}
