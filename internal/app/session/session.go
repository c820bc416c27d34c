// Package session runs a player's engine on the files of one mod, and replaces it when
// the player chooses another.
package session

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
)

// Arena is the built-in level that is played when none is named.
const Arena = builtin.Arena

// builtInBots is how many bots a match on each built-in map has, unless the user has said.
var builtInBots = map[string]string{Arena: "3", builtin.Temple: "7", builtin.Reactor: "1"}

// CommandLine is what the program that starts a session does for it.
type CommandLine interface {
	NewHost(space folders.Workspace, config host.Config) *host.Host
	StartJournal(h *host.Host, layout folders.Layout, code gamecode.Code, target string) error
	// ApplySettings comes before the target is loaded, and RunCommands after.
	ApplySettings(h *host.Host) error
	RunCommands(h *host.Host) error
	// Setting is the value that the command line gives a variable, or "".
	Setting(name string) string
	OpensMenu() bool
	// HasDiscreteGPU is asked only at a player's first start.
	HasDiscreteGPU() bool
}

// Config is what a session is made from.
type Config struct {
	Layout      folders.Layout
	GameCode    string // as [gamecode.Choose] takes it
	Target      string // a map or demo to start with, if any
	CommandLine CommandLine
	Queue       *event.Queue
	Output      io.Writer // of the console
	Warn        func(message string)
	Offscreen   bool // nobody plays, so no settings or autosaves are written
}

// Session is a player's engine, on the files of one mod.
type Session struct {
	*host.Host
	Space     folders.Workspace
	code      gamecode.Code
	profile   *host.Profile // nil if the settings are not to be kept
	network   *host.Network
	otherMods folders.ModOpener // those of servers and demos
	mod       *console.Var
	nextMod   *folders.Layout // set when the user has chosen another
	welcomes  bool            // it is the player's first start
	benchmark *BenchRequest   // set when the user has asked for one
}

// New loads the user's config, and starts what the command line asks for.
func New(with Config) (*Session, error) {
	layout, line, warn := with.Layout, with.CommandLine, with.Warn
	code, err := gamecode.Choose(layout, with.GameCode)
	if err != nil {
		return nil, err
	}
	search, err := layout.Open(folders.OnDisk(with.Target), builtin.FS(), warn)
	if err != nil {
		return nil, err
	}
	c := console.New(with.Output)
	s := &Session{Space: folders.Workspace{Layout: layout, Search: search}, code: code}
	config := host.Config{Console: c, Client: true, Queue: with.Queue, Warn: warn, Mods: layout.Mods, NoAutosave: with.Offscreen}
	s.chooseRules(&config, with.Target)
	s.otherMods = folders.ModOpener{Layout: layout, Fallback: builtin.FS(), Warn: warn}
	config.OpenMod = s.otherMods.Open
	s.network = host.NewNetwork(&config, warn)
	s.Host = line.NewHost(s.Space, config)
	s.mod = c.Var(cvar.Game, "", 0, "The mod whose data is loaded. Changing it ends the game.")
	c.Command("choose_basedir", "FOLDER: Start again with the Quake 2 in a folder, and remember it.", s.chooseBasedir)
	DeclareBenchmark(c, search, func(request BenchRequest) { s.benchmark = &request })
	if err := line.StartJournal(s.Host, layout, code, with.Target); err != nil {
		return nil, errors.Join(err, search.Close())
	}
	s.Handle(event.Event{Kind: event.Seed, Seed: rand.Uint64()})
	_, err = os.Stat(layout.Home.ConfigFile())
	unconfigured := errors.Is(err, fs.ErrNotExist) && !with.Offscreen
	s.welcomes = unconfigured && !s.wasWelcomed()
	// This comes before the configs and the command line, so that they can say otherwise.
	if unconfigured && line.HasDiscreteGPU() {
		_ = s.Call("set", cvar.RLook, renderer.Enhanced.String()) // the client has declared it
	}
	if profile := s.LoadProfile(layout, warn); !with.Offscreen {
		s.profile = profile
		s.AddPeriodicTask(profile.SaveChanges)
	}
	s.mod.Set(layout.Game)
	if err := errors.Join(s.start(line, with.Target), s.followNetwork()); err != nil {
		return nil, errors.Join(err, s.Host.Close(), s.network.Close(), s.otherMods.Close(), search.Close())
	}
	s.AddPeriodicTask(func() {
		if err := s.followNetwork(); err != nil {
			warn(err.Error())
		}
	})
	s.mod.Set(layout.Game) // whatever the start-up commands have said
	return s, nil
}

func (s *Session) start(line CommandLine, argument string) error {
	if err := line.ApplySettings(s.Host); err != nil {
		return err
	}
	if argument != "" {
		target, err := s.Space.Find(argument)
		if err == nil {
			err = s.load(line, target)
		}
		if err != nil {
			return err
		}
	}
	if err := line.RunCommands(s.Host); err != nil {
		return err
	}
	switch {
	case line.OpensMenu() || s.Client.Status().State != client.Idle:
	case s.Space.Install.Dir == "" && s.Space.Game == "":
		return s.startUnasked(line)
	case s.welcomes:
		return s.welcome() // which waits for the first game
	}
	return nil
}

func (s *Session) load(line CommandLine, target folders.Target) error {
	if target.Kind == folders.Demo {
		return s.Call("demomap", target.Path())
	}
	if bots, builtIn := builtInBots[strings.ToLower(target.Name)]; builtIn && line.Setting(cvar.Coop) == "" {
		err := s.Call("set", cvar.Deathmatch, cmp.Or(line.Setting(cvar.Deathmatch), "1"))
		if s.code.Kind == gamecode.Builtin {
			err = errors.Join(err, s.Call("set", cvar.Bots, cmp.Or(line.Setting(cvar.Bots), bots)), s.limitMatch(line, target.Name))
		}
		if err != nil {
			return err
		}
	}
	err := s.Call("map", target.Name)
	if err != nil && isOtherGames(s.Space.Files, target) {
		return s.Call("explore", target.Path())
	}
	return err
}

// isOtherGames reports whether a map is sound but not Quake 2's. It has no rules here,
// but can be flown through.
func isOtherGames(files fs.FS, target folders.Target) bool {
	level, err := world.Load(files, target.Path())
	return err == nil && level.Family != world.Quake2
}

func (s *Session) followNetwork() error {
	address, err := s.network.Follow()
	if address != nil {
		s.Console.Printf("Others can join at %s\n", address)
	}
	return err
}

// Close ends the game and saves the settings.
func (s *Session) Close() error {
	err := errors.Join(s.Host.Close(), s.network.Close(), s.otherMods.Close(), s.Space.Close())
	if s.profile != nil {
		err = errors.Join(err, s.profile.Close())
	}
	return err
}
