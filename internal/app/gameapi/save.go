package gameapi

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

const (
	// saveVersion counts the changes to the meaning of a save's fields.
	saveVersion = 1
	// maxSaveFile limits each file that a mod writes for a save, in bytes.
	maxSaveFile = 64 << 20
)

// savedGame is the state in a save: see docs/saves.md.
type savedGame struct {
	Version    int
	Checksum   uint32 // of the map
	SpawnPoint string
	// Arriving marks a save that was made before play began in the level.
	Arriving  bool
	Variables map[string]string // the latched ones
	Game      []byte            // what WriteGame wrote
	Levels    map[string]savedLevel
}

// savedLevel is what WriteLevel wrote, and the engine's part of the level. Text is kept as
// bytes, since it need not be UTF-8.
type savedLevel struct {
	File                   []byte
	Models, Sounds, Images [][]byte
	Configs                map[protocol.ConfigIndex][]byte
	Portals                map[int]bool
}

func (m *mod[P]) Save() ([]byte, error) {
	if m.err != nil {
		return nil, m.err
	}
	l := m.level
	if player := &m.players[1]; m.match.Mode == server.Single && m.clients[1].begun && player.State.Stats[protocol.StatHealth] <= 0 {
		return nil, errors.New("you are dead")
	}
	saved := savedGame{
		Version: saveVersion, Checksum: l.world.Checksum, SpawnPoint: l.spawnPoint, Arriving: !l.played,
		Variables: map[string]string{}, Levels: maps.Clone(m.visited),
	}
	for name, copied := range m.variables.byName {
		if _, pinned := m.variables.pinned[name]; copied.latched && !pinned {
			saved.Variables[name] = copied.text
		}
	}
	var err error
	if !saved.Arriving {
		m.guard(WriteLevel, func() { saved.Levels[strings.ToLower(l.name)], err = m.saveLevel() })
	}
	if err == nil {
		m.guard(WriteGame, func() { saved.Game, err = m.writeFile(WriteGame, uint64(truth(saved.Arriving))) })
	}
	if err := errors.Join(m.err, err); err != nil {
		return nil, err
	}
	return json.Marshal(saved)
}

func (m *mod[P]) Load(state []byte, start server.Start) (func(server.Engine) error, error) {
	var saved savedGame
	switch err := json.Unmarshal(state, &saved); {
	case saved.Version > saveVersion:
		return nil, fmt.Errorf("it needs a newer q2vk: its state is version %d, and this one reads up to %d", saved.Version, saveVersion)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case len(saved.Game) == 0:
		return nil, errors.New("it is damaged: it holds no game")
	case saved.Checksum != start.Level.Checksum:
		return nil, errors.New("its map has changed since it was saved")
	}
	return func(engine server.Engine) error {
		m.guard(ReadGame, func() {
			m.restoreVariables(saved.Variables)
			m.readFile(ReadGame, saved.Game)
		})
		maps.Copy(m.visited, saved.Levels)
		if saved.Arriving {
			m.enterLevel(engine, start.Level, saved.SpawnPoint, absence)
		} else {
			m.enterLevel(engine, start.Level, saved.SpawnPoint, 0)
		}
		return m.err
	}, nil
}

// restoreVariables sets only what the mod has declared as latched: a save may be a stranger's.
func (m *mod[P]) restoreVariables(values map[string]string) {
	for name, value := range values {
		_, pinned := m.variables.pinned[name]
		if copied, v := m.variables.byName[name], m.visible(name); copied != nil && copied.latched && !pinned && v != nil && MaySet(v) {
			m.setVariable(name, value, true)
		}
	}
}

// leaveLevel keeps the level for a later visit. It is saved without its players, who will
// arrive at a spawn point.
func (m *mod[P]) leaveLevel() {
	inUse, all := make([]boolean, m.match.MaxPlayers), m.edicts()
	for i := range inUse {
		e := all.get(sim.EntityID(i + 1))
		inUse[i], e.inUse = e.inUse, 0
	}
	saved, err := m.saveLevel()
	all = m.edicts()
	for i := range inUse {
		all.get(sim.EntityID(i + 1)).inUse = inUse[i]
	}
	name := strings.ToLower(m.level.name)
	if err == nil {
		m.visited[name] = saved
		return
	}
	delete(m.visited, name)
	if !errors.Is(err, errCannotSave) {
		m.level.engine.Warn("the level will have started afresh when it is next visited: " + err.Error())
	}
}

func (m *mod[P]) saveLevel() (savedLevel, error) {
	l := m.level
	file, err := m.writeFile(WriteLevel)
	saved := savedLevel{
		File: file, Models: l.models.saved(), Sounds: l.sounds.saved(), Images: l.images.saved(),
		Configs: map[protocol.ConfigIndex][]byte{}, Portals: maps.Clone(l.portals),
	}
	for index, value := range l.configs {
		saved.Configs[index] = []byte(value)
	}
	return saved, err
}

func (f *fileList) saved() (names [][]byte) {
	for _, name := range f.names {
		names = append(names, []byte(name))
	}
	return names
}

// announceFiles gives a saved level's files the indices that they had, before the mod asks for any.
func (l *level[P]) announceFiles(saved *savedLevel) {
	for list, names := range map[*fileList][][]byte{&l.models: saved.Models, &l.sounds: saved.Sounds, &l.images: saved.Images} {
		for _, name := range names {
			list.index(name)
		}
	}
}

func (m *mod[P]) restoreLevel(saved *savedLevel) {
	l := m.level
	for id := range l.bodies {
		l.removeBody(sim.EntityID(id))
	}
	for _, index := range slices.Sorted(maps.Keys(saved.Configs)) {
		l.setConfig(int32(index), saved.Configs[index])
	}
	for portal := range l.portals {
		l.setPortal(portal, false)
	}
	for portal, open := range saved.Portals {
		l.setPortal(portal, open)
	}
	m.readFile(ReadLevel, saved.File)
}

var errCannotSave = errors.New("this mod has no saved games")

// withTemporary names a file in the mod's working directory, which is gone afterwards.
func (m *mod[P]) withTemporary(use func(name string) error) error {
	files, folder := m.config.Program.Files(), ".save-"+rand.Text()
	if err := files.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	defer func() { _ = files.RemoveAll(folder) }() // a save is not lost because its scratch file stays
	return use(path.Join(folder, "state"))
}

// callWithName calls an export whose first argument is a file's name.
func (m *mod[P]) callWithName(function Export, name string, more ...uint64) {
	address := m.heap.text(name)
	m.code.Call(function, append([]uint64{uint64(address)}, more...)...)
	m.heap.free(address)
}

// writeFile returns the file that WriteGame or WriteLevel writes.
func (m *mod[P]) writeFile(function Export, more ...uint64) (content []byte, err error) {
	err = m.withTemporary(func(name string) error {
		m.callWithName(function, name, more...)
		file, err := m.config.Program.Files().FS().Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			return errCannotSave
		} else if err != nil {
			return err
		}
		content, err = io.ReadAll(io.LimitReader(file, maxSaveFile+1))
		return errors.Join(err, file.Close())
	})
	if len(content) > maxSaveFile {
		return nil, fmt.Errorf("the mod's save is over the limit of %d MiB", maxSaveFile>>20)
	}
	return content, err
}

// readFile has ReadGame or ReadLevel read a file.
func (m *mod[P]) readFile(function Export, content []byte) {
	err := m.withTemporary(func(name string) error {
		if err := m.config.Program.Files().WriteFile(name, content, 0o666); err != nil {
			return err
		}
		m.callWithName(function, name)
		return nil
	})
	if err != nil {
		Faultf("cannot be given its saved game: %v", err)
	}
}
