package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

// serverFolder, in the user's game folder, keeps a dedicated server's saves apart from the player's.
const serverFolder = "server"

type serveCmd struct {
	Map string `arg:"" optional:"" help:"A name or a path. The default is the built-in arena, or temple for --mode ctf."`
	networkFlags
	gameCodeFlag
	Mode     string        `placeholder:"deathmatch|team|ctf|coop|single" help:"The kind of game. The default is deathmatch, or ctf on a map with flags."`
	Bots     int           `placeholder:"N" help:"Keep this many bots in the match."`
	Tick     int           `placeholder:"HZ" help:"Ticks a second: 10, 20 or 40; 40 by default. Protocols 34 and 35 always get 10."`
	Simulate time.Duration `placeholder:"DURATION" help:"Play this much of a match, such as 10m, as fast as possible and with no network; then report on it."`
	Seed     *uint64       `placeholder:"N" help:"Start the random sources with this. A simulation's default is 1."`
	JSON     bool          `help:"Write the report, or else the log, as JSON."`
}

// Validate is called by the parser.
func (c *serveCmd) Validate() error {
	switch {
	case !c.isDeathmatch() && c.Mode != "coop" && c.Mode != "single":
		return errors.New("--mode must be deathmatch, team, ctf, coop or single")
	case !slices.Contains([]int{0, 10, 20, 40}, c.Tick):
		return errors.New("--tick must be 10, 20 or 40")
	case c.Bots < 0 || c.Bots > protocol.MaxPlayers:
		return fmt.Errorf("--bots must be from 0 to %d", protocol.MaxPlayers)
	case c.Bots > 0 && !c.isDeathmatch():
		return errors.New("bots play only deathmatch, team and ctf")
	case c.Simulate < 0:
		return errors.New("--simulate must not be negative")
	case c.Simulate > 0 && c.Listen != "":
		return errors.New("--simulate opens no port, so --listen cannot go with it")
	}
	return nil
}

// isDeathmatch reports whether the mode is one of the kinds of deathmatch.
func (c *serveCmd) isDeathmatch() bool {
	return slices.Contains([]string{"", teams.Deathmatch, teams.TeamPlay, teams.CTF}, c.Mode)
}

func (c *serveCmd) run(a *app, code gamecode.Code) error {
	if c.Simulate == 0 {
		defer a.detach(func(to io.Writer, lost int64) { c.logger(to).Warn("output was not read", "lost_lines", lost) })()
	}
	space, err := a.open(c.Map)
	if err != nil {
		return err
	}

	config, seed := host.Config{Console: console.New(plainText{a.stdout}), Log: c.logger(a.stderr), Warn: a.warn}, rand.Uint64()
	config.SaveHome, config.NoAutosave = filepath.Join(space.WriteDir(), serverFolder), c.Simulate > 0
	var network *host.Network
	if c.Simulate > 0 {
		config.Console, seed = console.New(plainText{a.stderr}), 1
	} else {
		network = host.NewNetwork(&config, a.warn)
		a.closeAtEnd(network)
	}
	if c.Seed != nil {
		seed = *c.Seed
	}
	modFailure, err := a.chooseRules(&config, space.Layout, code)
	if err != nil {
		return err
	}
	h := a.newHost(space, config)
	declareOperator(h, space.Game)
	if err := c.startJournal(a, h, space.Layout, c.Map); err != nil {
		return err
	}
	a.closeAtEnd(h)
	h.Handle(event.Event{Kind: event.Seed, Seed: seed})
	err = c.start(a, h, space)
	if code.Kind == gamecode.Builtin { // a mod may look a variable up at any time
		a.warnOfIgnoredVariables(h.Console)
	}
	switch {
	case err != nil:
	case c.Simulate > 0:
		err = c.simulate(a, h, code)
	default:
		a.stopOnFailure(h, modFailure)
		err = serve(a, h, network, config.Log)
	}
	return cmp.Or(modFailure(), err)
}

func (c *serveCmd) logger(w io.Writer) *slog.Logger {
	switch {
	case c.Simulate > 0:
		return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelWarn}))
	case c.JSON:
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}

// declareOperator adds what a server without a player has in the player's place.
func declareOperator(h *host.Host, mod string) {
	h.Console.Var(cvar.Game, "", console.Serverinfo, "The mod whose data is loaded.").Set(mod)
	h.Console.Command("say", "TEXT: Say something to every player.", func(args []string) error {
		h.Server.Announce(strings.Join(args, " "))
		return nil
	})
}

// start applies the settings, from the weakest to the strongest, and then starts the
// level. Config files run before it, since many settings count only when a game starts.
func (c *serveCmd) start(a *app, h *host.Host, space folders.Workspace) error {
	const slotsForHumans = 16
	err := errors.Join(h.Call("set", cvar.Listen, "1"), h.Call("set", cvar.Deathmatch, cvar.Digit(a.commandLineSetting(cvar.Coop) != "1")),
		h.Call("set", cvar.MaxClients, strconv.Itoa(min(c.Bots+slotsForHumans, protocol.MaxPlayers))))
	if c.Simulate == 0 {
		h.KeepBans(space.Home, a.warn)
	}
	var files, others [][]string
	for _, command := range a.commands {
		if command[0] == "exec" {
			files = append(files, command)
		} else {
			others = append(others, command)
		}
	}
	// A file may start a level itself, so the flags come both before and after.
	err = errors.Join(err, a.runSettings(h), c.applyFlags(h))
	a.commands = files
	err = errors.Join(err, a.runCommands(h))
	a.adoptForeignVariables(h)
	a.commands = others
	err = errors.Join(err, a.runSettings(h), c.applyFlags(h))
	if err != nil {
		return err
	}

	startsLevel := func(command []string) bool { return slices.Contains([]string{"map", "gamemap", "load"}, command[0]) }
	if c.Map != "" || !h.Server.Running() && !slices.ContainsFunc(others, startsLevel) {
		target, err := space.Find(cmp.Or(c.Map, defaultMap(h)))
		if err != nil {
			return err
		}
		if target.Kind != folders.Map {
			return usagef("%s is a demo, and a server needs a map", c.Map)
		}
		if err := h.Call("map", target.Name); err != nil {
			return err
		}
	}
	return a.runCommands(h)
}

func defaultMap(h *host.Host) string {
	if gametype := h.Console.Lookup(cvar.Gametype); gametype != nil && strings.EqualFold(gametype.String(), teams.CTF) {
		return builtin.Temple
	}
	return builtin.Arena
}

func (c *serveCmd) applyFlags(h *host.Host) error {
	err := c.askToListen(h)
	if c.Mode != "" {
		err = errors.Join(err, h.Call("set", cvar.Deathmatch, cvar.Digit(c.isDeathmatch())), h.Call("set", cvar.Coop, cvar.Digit(c.Mode == "coop")))
	}
	if c.Mode != "" && c.isDeathmatch() {
		err = errors.Join(err, h.Call("set", cvar.Gametype, c.Mode))
	}
	if c.Tick != 0 {
		err = errors.Join(err, h.Call("set", cvar.Tick, strconv.Itoa(c.Tick)))
	}
	if c.Bots != 0 {
		err = errors.Join(err, h.Call("set", cvar.Bots, strconv.Itoa(c.Bots)))
	}
	return err
}

func serve(a *app, h *host.Host, network *host.Network, log *slog.Logger) error {
	follow := func() error {
		address, err := network.Follow()
		if address != nil {
			log.Info("listening", "address", address.String())
		}
		return err
	}
	if err := follow(); err != nil {
		return err
	}
	h.AddPeriodicTask(func() {
		if err := follow(); err != nil {
			log.Error("not listening", "error", err)
		}
	})
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(host.ServerThreads)
	}
	go readLines(a.stdin, h.Queue())
	return h.Run(a.ctx)
}

// readLines queues the operator's lines. A service has none, so their end ends nothing.
func readLines(input io.Reader, queue *event.Queue) {
	for reader := bufio.NewReader(input); ; {
		line, err := reader.ReadString('\n')
		if line != "" {
			queue.Push(event.Event{Kind: event.Line, Text: line})
		}
		if err != nil {
			return
		}
	}
}
