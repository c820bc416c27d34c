// Package varname names the console variables that one package declares and another
// looks up, so that a mistyped name does not compile.
package varname

// The names.
const (
	Cheats   = "cheats"
	Game     = "game"
	Password = "password"
	Rate     = "rate"
	Version  = "version"
)
