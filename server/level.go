package server

import (
	"fmt"
	"strconv"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// level is one visit to a map. It is the [Engine] that the game sees.
type level struct {
	space
	server    *Server
	name      string
	ticks     int64
	started   bool // the game has spawned its entities
	gamestate protocol.Gamestate
	views     views
	scratch   scratch

	models fileList[sim.ModelIndex]
	sounds fileList[sim.SoundIndex]
	images fileList[sim.ImageIndex]
}

func (s *Server) startLevel(to destination, loaded *world.Level) error {
	l := &level{
		space: newSpace(loaded), server: s, name: to.name,
		models: fileList[sim.ModelIndex]{config: protocol.ModelConfig, reserved: sim.PlayerModel},
		sounds: fileList[sim.SoundIndex]{config: protocol.SoundConfig},
		images: fileList[sim.ImageIndex]{config: protocol.ImageConfig},
	}
	s.level, s.saves.needsThumbnail, s.saves.seen = l, nil, 0
	for c := range s.roster.occupied() {
		c.leaf = nil
	}
	s.vars.mapName.Set(to.name)
	for _, warning := range loaded.Warnings {
		l.Warn(warning)
	}
	l.SetConfig(protocol.ConfigLevelName, to.name)
	l.SetConfig(protocol.ConfigMaxPlayers, strconv.Itoa(s.match.maxPlayers))
	l.SetConfig(protocol.ConfigMapChecksum, strconv.Itoa(int(int32(loaded.Checksum))))
	l.Model(mapFile(to.name))
	for i := 1; i < len(loaded.Models); i++ {
		l.Model("*" + strconv.Itoa(i))
	}

	if err := s.startGame(l, to); err != nil {
		return err
	}
	l.started = true
	l.takeBaselines()
	s.console.AllowCheats(s.match.mode == Single || cvar.Bool(s.console, cvar.Cheats))
	for c := range s.roster.connected() {
		if err := s.admit(c); err != nil {
			s.roster.drop(c, err.Error())
		}
	}
	s.log.Info("level started", "map", to.name, "tick_hz", int(time.Second/s.match.tick), "slots", s.match.maxPlayers)
	return nil
}

// admit asks the game to take a client, as soon as there is a level.
func (s *Server) admit(c *client) error {
	if c.admitted || s.level == nil {
		return nil
	}
	err := s.game.Connect(c.id, c.userinfo)
	c.admitted = err == nil
	return err
}

func (s *Server) startGame(l *level, to destination) error {
	if to.resume != nil {
		return to.resume(l)
	}
	return s.game.Start(l, Start{
		Level: l.world, SpawnPoint: to.spawnPoint, NewUnit: to.newUnit, NewGame: to.newGame,
		Mode: s.match.mode, Tick: s.match.tick, MaxPlayers: s.match.maxPlayers,
		Seed: s.seed.derive(fmt.Appendf(nil, "level %d", s.progress.serial)),
	})
}

func (l *level) takeBaselines() {
	for _, n := range l.events {
		if n.shown() {
			baseline := protocol.Baseline{State: n.body.State}
			baseline.State.Event = sim.EventNone
			l.gamestate.Apply(&baseline)
		}
	}
}

func (l *level) ticksPerClassicFrame() int64 {
	return int64(protocol.ClassicTick / l.server.match.tick)
}

// frame is the number of the present snapshot, in ticks or in tenths of a second.
func (l *level) frame(everyTick bool) int32 {
	if everyTick {
		return int32(l.ticks)
	}
	return int32(l.ticks / l.ticksPerClassicFrame())
}

func (l *level) Console() *console.Console { return l.server.console }

func (l *level) Warn(message string) { l.server.log.Warn(message, "map", l.name) }

func (l *level) ChangeLevel(target string) { l.server.progress.pending = target }

func (l *level) AddBot(name string) (sim.EntityID, bool) {
	c := l.server.roster.freeSlot()
	if c == nil {
		return sim.NoEntity, false
	}
	c.state, c.name, c.admitted = bot, name, true
	return c.id, true
}

func (l *level) Drop(player sim.EntityID, reason string) {
	if c := l.server.roster.client(player); c != nil {
		l.server.roster.drop(c, reason)
	}
}

// fileList numbers the files of one kind in the order of their first mention.
type fileList[Index ~uint16] struct {
	config   func(Index) protocol.ConfigIndex
	reserved Index
	last     Index
	indices  map[string]Index
}

func (f *fileList[Index]) index(l *level, name string) Index {
	index, known := f.indices[name]
	if known || name == "" {
		return index
	}
	if f.indices == nil {
		f.indices = map[string]Index{}
	}
	if f.last+1 < protocol.MaxFiles {
		f.last++
		if f.last == f.reserved {
			f.last++
		}
		index = f.last
		l.SetConfig(f.config(index), name)
	} else {
		l.Warn(fmt.Sprintf("%s is left out: the limit is %d files of a kind", name, protocol.MaxFiles-1))
	}
	f.indices[name] = index
	return index
}

func (l *level) Model(name string) sim.ModelIndex { return l.models.index(l, name) }
func (l *level) Sound(name string) sim.SoundIndex { return l.sounds.index(l, name) }
func (l *level) Image(name string) sim.ImageIndex { return l.images.index(l, name) }
