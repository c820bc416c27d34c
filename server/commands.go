package server

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

var errIdle = errors.New("no server is running")

// declareCommands gives the operator its commands.
func (s *Server) declareCommands() {
	maps := func() []string { return console.FileNames(s.config.Files, "maps", ".bsp") }
	running := func(run func(arguments) error) func([]string) error {
		return func(args []string) error {
			if s.level == nil {
				return errIdle
			}
			return run(args)
		}
	}
	declare := s.console.Command
	declare("map", "MAP: Start a new game on a map.", oneArgument("map MAP", "", s.newGame)).Completes(maps)
	declare("gamemap", "MAP: Go on to another map in the same game.", oneArgument("gamemap MAP", "", s.changeLevel)).Completes(maps)
	declare("killserver", "End the game, and drop every client.", func([]string) error {
		s.Shutdown("The server has stopped.")
		return nil
	})
	declare("status", "List the players on the server.", running(s.status))
	declare("kick", "PLAYER [REASON]: Drop a player, given by number or name.", running(s.roster.kick))
	declare("serverinfo", "Show what server browsers are told.", running(func(arguments) error {
		s.console.Printf("%s", listing(s.browser.serverinfo()))
		return nil
	}))
	declare("dumpuser", "PLAYER: Show a player's settings.", running(s.dumpUser))
	declare("announce", "TEXT: Print a line on every client.", running(func(args arguments) error {
		s.Announce(strings.Join(args, " "))
		return nil
	}))
	declare("sv", "COMMAND: Give the game a command as its operator, or addip, removeip or listip.", s.operatorCommand)
	declare("setmaster", "HOST[:PORT]...: Set sv_masters.", func(args []string) error {
		s.browser.masters.Set(strings.Join(args, " "))
		return nil
	})
	declare("serverrecord", "NAME [PLAYER]: Record the match through a player's eyes.", running(func(args arguments) error {
		return s.recorder.start(args, &s.level.gamestate)
	}))
	declare("serverstop", "End the server's recording.", func([]string) error {
		if s.recorder.demo == nil {
			return errors.New("the server is not recording")
		}
		s.recorder.stop()
		return nil
	})
	s.declareSaves()
}

// Announce says something to every client, as the operator.
func (s *Server) Announce(text string) {
	for c := range s.roster.connected() {
		c.tell(&protocol.Print{Level: protocol.PrintChat, Text: "console: " + text + "\n"})
	}
}

func (s *Server) status(arguments) error {
	const row = "%3v %5v %7v %-15s %-8s %s\n"
	s.console.Printf("map: %s\n", s.level.name)
	s.console.Printf(row, "num", "score", "ping", "name", "protocol", "address")
	for c := range s.roster.occupied() {
		standing := s.roster.standing(c)
		ping, version := strconv.FormatInt(standing.Ping.Milliseconds(), 10), "-"
		if c.state == waiting || c.state == loading {
			ping = "loading"
		}
		if c.state != bot {
			version = c.dialect.Name
		}
		s.console.Printf(row, c.id-1, standing.Frags, ping, protocol.PlainText(c.name), version, c.address())
	}
	return nil
}

func listing(info protocol.Userinfo) string {
	var text strings.Builder
	for key, value := range info.All() {
		fmt.Fprintf(&text, "%-19s %s\n", protocol.PlainText(key), protocol.PlainText(value))
	}
	return text.String()
}

func (s *Server) dumpUser(args arguments) error {
	c, err := s.roster.findPlayer(args.word(0))
	if err == nil {
		s.console.Printf("%s", listing(c.userinfo.With("password", "").With("spectator", "")))
	}
	return err
}

// operatorCommand is the sv command. The address filter needs no game, so a config can fill it.
func (s *Server) operatorCommand(words []string) error {
	args := arguments(words)
	switch filtered := &s.filter.filtered; strings.ToLower(args.word(0)) {
	case "":
		return errors.New("usage: sv COMMAND")
	case "addip":
		return filtered.add([]string{wildcardNetwork(args.word(1))})
	case "removeip":
		return filtered.remove([]string{wildcardNetwork(args.word(1))})
	case "listip":
		s.console.Printf("%v\n", *filtered)
		return nil
	}
	if s.level == nil {
		return errIdle
	}
	s.game.Command(sim.World, args)
	return nil
}

// oneArgument makes a command whose only argument may be left out if it has a fallback.
func oneArgument(usage, fallback string, run func(string) error) func([]string) error {
	return func(args []string) error {
		if len(args) > 1 || len(args) == 0 && fallback == "" {
			return errors.New("usage: " + usage)
		}
		return run(cmp.Or(arguments(args).word(0), fallback))
	}
}

// arguments are the words of a command. One that is absent is empty, or zero.
type arguments []string

func (a arguments) word(i int) string {
	if i >= len(a) {
		return ""
	}
	return a[i]
}

func (a arguments) number(i int) int {
	n, _ := strconv.ParseInt(a.word(i), 10, 32)
	return int(n)
}
