// Package varname names the console variables that one package declares and another
// looks up, so that a mistyped name does not compile.
package varname

import "github.com/q2vk/q2vk/console"

// The names.
const (
	Cheats   = "cheats"
	Game     = "game"
	Password = "password"
	Rate     = "rate"
	Version  = "version"
)

// Value returns a variable's text, or "" if it does not exist in this program.
func Value(c *console.Console, name string) string {
	if v := c.Lookup(name); v != nil {
		return v.String()
	}
	return ""
}
