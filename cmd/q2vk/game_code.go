package main

import (
	"errors"

	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/modserver"
)

// gameCodeFlag is shared by play and serve.
type gameCodeFlag struct {
	GameCode string `placeholder:"auto|builtin|FILE" help:"The rules to play by. The default, auto, takes the library or module in the --game folder; baseq2 stays built in."`
}

// checkJournal refuses a journal that could not be replayed.
func (f networkFlags) checkJournal(code gamecode.Code) error {
	if f.Journal == "" || code.Kind == gamecode.Builtin {
		return nil
	}
	return usagef("--journal cannot record %s, which reads clocks and files that no journal holds; record a demo, or use --game-code builtin", code.Name())
}

// runIfModServer does not return in a process that a player's game has started for its mod.
func runIfModServer() {
	if parent := child.OfThisProcess(); parent != nil && parent.Role == modserver.Role {
		exitToParent(parent, modserver.Serve(parent))
	}
}

func exitToParent(parent *child.Parent, err error) {
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		parent.Exit(statusUsage, err)
	} else if err != nil {
		parent.Exit(statusFailed, err)
	}
	parent.Exit(statusDone, nil)
}
