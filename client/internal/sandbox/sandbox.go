// Package sandbox interprets the console commands that a server sends. It has variables
// and aliases of its own, reads a few harmless settings of the player's, and changes
// nothing outside itself: any other command is handed to the caller, to follow or not.
package sandbox

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
)

// The limits on a server.
const (
	MaxCommand   = 1000 // bytes, once expanded
	MaxWaiting   = 1024 // commands
	MaxVariables = 256
	MaxAliases   = 64
	// MaxAliasCalls is for all that follows from one text, so that every loop ends.
	MaxAliasCalls = 64
	MaxWait       = 10 * time.Second

	// MaxWaiting commands may run at once, and then one each commandInterval.
	commandInterval = 4 * time.Millisecond
	// waitFrame is one frame of "wait", at the 60 a second that servers reckon with.
	waitFrame = time.Second / 60
)

// Command is one that the sandbox cannot run by itself, with its variables expanded.
type Command struct {
	Name string   // in lower case
	Args []string // the words after it
	Rest string   // those words as they were written
	Text string   // all of it as it was written
}

// Sandbox is the console of one connection.
type Sandbox struct {
	player *console.Console
	refuse func(what string)

	mod       string
	variables map[string]variable
	changes   uint64 // of the variables that go into the userinfo
	aliases   map[string]string

	waiting   []statement
	resumeAt  time.Duration
	paidUntil time.Duration // how far ahead the commands so far have used up their rate
}

type statement struct {
	text       string
	aliasCalls *int // shared by all that follows from one text
}

// New returns an empty sandbox. Refuse hears of what it will not do.
func New(player *console.Console, refuse func(what string)) *Sandbox {
	return &Sandbox{player: player, refuse: refuse, variables: map[string]variable{}, aliases: map[string]string{}}
}

// Add queues a server's text.
func (s *Sandbox) Add(text string) { s.insert(len(s.waiting), text, new(int)) }

func (s *Sandbox) insert(at int, text string, aliasCalls *int) {
	var statements []statement
	for _, command := range splitCommands(text) {
		statements = append(statements, statement{command, aliasCalls})
	}
	if len(s.waiting)+len(statements) > MaxWaiting {
		s.refuse("too many commands")
		return
	}
	s.waiting = slices.Insert(s.waiting, at, statements...)
}

// Flush drops the commands that have yet to run.
func (s *Sandbox) Flush() { s.waiting, s.resumeAt = nil, 0 }

// Next runs what is due, up to the first command that is for the caller.
func (s *Sandbox) Next(now time.Duration) (command Command, ok bool) {
	for len(s.waiting) > 0 && now >= s.resumeAt && s.paidUntil < now+MaxWaiting*commandInterval {
		next := s.waiting[0]
		s.waiting, s.paidUntil = s.waiting[1:], max(s.paidUntil, now)+commandInterval
		text := trim(expand(next.text, s.value))
		if len(text) > MaxCommand {
			s.refuse("a command that is too long")
			continue
		}
		name, rest := cutWord(text)
		command = Command{Name: strings.ToLower(name), Args: splitWords(rest), Rest: rest, Text: text}
		if !s.run(command, next.aliasCalls, now) {
			return command, true
		}
	}
	return Command{}, false
}

// run reports whether a command was the sandbox's own.
func (s *Sandbox) run(c Command, aliasCalls *int, now time.Duration) bool {
	body, isAlias := s.aliases[c.Name]
	switch {
	case c.Name == "":
	case c.Name == "set" || c.Name == "seta" || c.Name == "setu":
		s.set(c)
	case c.Name == "alias":
		s.alias(c.Args)
	case c.Name == "unalias":
		delete(s.aliases, strings.ToLower(strings.Join(c.Args, " ")))
	case c.Name == "wait":
		frames, _ := strconv.ParseUint(c.Rest, 10, 16)
		s.resumeAt = now + min(time.Duration(max(frames, 1))*waitFrame, MaxWait)
	case isAlias && *aliasCalls < MaxAliasCalls:
		*aliasCalls++
		s.insert(0, body, aliasCalls)
	case isAlias:
		s.refuse("an alias that loops")
	case c.Name == "spectator" || !s.isVariable(c.Name):
		return false
	case len(c.Args) > 0:
		s.assign(c.Name, strings.Join(c.Args, " "), false)
	}
	return true
}

func (s *Sandbox) alias(args []string) {
	if len(args) < 2 {
		return
	}
	name := strings.ToLower(args[0])
	if _, known := s.aliases[name]; !known && len(s.aliases) >= MaxAliases {
		s.refuse("too many aliases")
		return
	}
	s.aliases[name] = strings.Join(args[1:], " ")
}
