package main

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/builtin"
	"github.com/q2vk/q2vk/internal/folders"
	"github.com/q2vk/q2vk/internal/host"
	"github.com/q2vk/q2vk/world"
)

// arenaBots is how many bots the built-in match has, unless the user has said.
const arenaBots = "3"

// session is a player's engine, on the files of one mod.
type session struct {
	*host.Host
	space     workspace
	profile   *host.Profile // nil if the settings are not to be kept
	network   *host.Network
	mod       *console.Var
	nextMod   *folders.Layout // set when the user has chosen another
	benchmark *benchRequest   // set when the user has asked for one
}

// newSession loads the user's config, and starts what the command line asks for.
func (a *app) newSession(layout folders.Layout, argument string, queue *event.Queue, flags networkFlags) (*session, error) {
	search, err := layout.Open(folders.OnDisk(argument), builtin.FS(), a.warn)
	if err != nil {
		return nil, err
	}
	c := console.New(echo{a})
	s := &session{space: workspace{layout, search}}
	config := host.Config{Console: c, Game: game.New(c), Client: true, Queue: queue, Warn: a.warn, Mods: layout.Mods, NoAutosave: a.offscreen}
	s.network = host.NewNetwork(&config, a.warn)
	s.Host = a.newHost(s.space, config)
	a.console.Store(c)
	s.mod = c.Var("game", "", 0, "The mod whose data is loaded. Changing it ends the game.")
	declareBenchmark(c, search, func(request benchRequest) { s.benchmark = &request })
	if err := flags.startJournal(a, s.Host, layout, argument); err != nil {
		return nil, errors.Join(err, search.Close())
	}
	s.Handle(event.Event{Kind: event.Seed, Seed: rand.Uint64()})
	if profile := s.LoadProfile(layout, a.warn); !a.offscreen {
		s.profile = profile
		s.AddChore(profile.SaveChanges)
	}
	s.mod.Set(layout.Game)
	if err := errors.Join(flags.askToListen(s.Host), s.start(a, argument), s.followNetwork()); err != nil {
		return nil, errors.Join(err, s.Host.Close(), s.network.Close(), search.Close())
	}
	s.AddChore(func() {
		if err := s.followNetwork(); err != nil {
			a.warn(err.Error())
		}
	})
	s.mod.Set(layout.Game) // whatever the start-up commands have said
	return s, nil
}

func (s *session) start(a *app, argument string) error {
	if err := a.runSettings(s.Host); err != nil {
		return err
	}
	if argument != "" {
		target, err := s.space.Find(argument)
		if err == nil {
			err = s.load(a, target)
		}
		if err != nil {
			return err
		}
	}
	if err := a.runCommands(s.Host); err != nil {
		return err
	}
	inMenu := slices.ContainsFunc(a.commands, func(words []string) bool { return strings.HasPrefix(strings.ToLower(words[0]), "menu_") })
	if !inMenu && s.Client.Status().State == client.Idle && s.space.Install.Dir == "" && s.space.Game == "" {
		return s.load(a, folders.Target{Kind: folders.Map, Name: arena})
	}
	return nil
}

func (s *session) load(a *app, target folders.Target) error {
	if target.Kind == folders.Demo {
		return s.Call("demomap", target.Path())
	}
	if strings.EqualFold(target.Name, arena) && a.commandLineSetting("coop") == "" {
		err := errors.Join(s.Call("set", "deathmatch", cmp.Or(a.commandLineSetting("deathmatch"), "1")),
			s.Call("set", "bots", cmp.Or(a.commandLineSetting("bots"), arenaBots)))
		if err != nil {
			return err
		}
	}
	err := s.Call("map", target.Name)
	if err != nil && isOtherGames(s.space.Files, target) {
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

func (s *session) followNetwork() error {
	address, err := s.network.Follow()
	if address != nil {
		s.Console.Printf("Others can join at %s\n", address)
	}
	return err
}

// followMod reports whether the user has chosen another mod, and one that exists.
func (s *session) followMod() bool {
	if s.mod.String() == s.space.Game {
		return false
	}
	next, err := s.space.WithGame(s.mod.String())
	if err != nil {
		s.Console.Printf("%v\n", err)
	} else if next.Game != s.space.Game {
		s.nextMod = &next
	}
	s.mod.Set(s.space.Game)
	return s.nextMod != nil
}

// Close ends the game and saves the settings.
func (s *session) Close() error {
	err := errors.Join(s.Host.Close(), s.network.Close(), s.space.Close())
	if s.profile != nil {
		err = errors.Join(err, s.profile.Close())
	}
	return err
}
