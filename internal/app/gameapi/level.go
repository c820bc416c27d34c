package gameapi

import (
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const (
	// settlingFrames run before anyone sees a level, so that things drop to the floor.
	settlingFrames = 2
	// absence is how much time passes in a level that players come back to.
	absence = 10 * time.Second

	configCount = 2080
	// maxConfig is the room of the longest config string, which is the status bar.
	maxConfig = 1535
	// maxName limits the name of a model, sound or image.
	maxName = 255
)

// level is the engine's side of the level that a mod is running.
type level[P pointer] struct {
	engine     server.Engine
	world      *world.Level
	name       string
	spawnPoint string
	played     bool // a tick has passed since it began

	areas   *world.Areas
	portals map[int]bool // whether each is open
	bodies  []*server.Body
	found   []sim.EntityID // reused by queries
	leaves  []int32
	nearby  nearby

	models, sounds, images fileList
	brushes                map[int32]int32 // the brush models, by model index
	configs                map[protocol.ConfigIndex]string

	noSurface  P          // which the level's surfaces follow, in their order
	allocation [4]Address // its surfaces, name, entities and spawn point, to which the mod may keep pointers
}

// fileList remembers the indices of one kind of file, which a mod asks for again and again.
type fileList struct {
	announce func(name string) int32
	indices  map[string]int32
	names    []string // in the order in which they were announced
}

func newFileList[Index ~uint16](announce func(string) Index) fileList {
	return fileList{indices: map[string]int32{}, announce: func(name string) int32 { return int32(announce(name)) }}
}

func (f *fileList) index(name []byte) int32 {
	if index, known := f.indices[string(name)]; known || len(name) == 0 || len(f.names) >= protocol.MaxFiles {
		return index
	}
	if len(name) > maxName {
		Faultf("named a file with %d characters, where the limit is %d", len(name), maxName)
	}
	text := string(name)
	f.indices[text] = f.announce(text)
	f.names = append(f.names, text)
	return f.indices[text]
}

func (m *mod[P]) Start(engine server.Engine, start server.Start) error {
	if start.NewUnit {
		clear(m.visited)
	} else if m.level != nil && start.Mode != server.Deathmatch {
		m.guard(WriteLevel, m.leaveLevel)
	}
	m.enterLevel(engine, start.Level, start.SpawnPoint, absence)
	return m.err
}

// enterLevel spawns a level. If it has been visited, it is then put back as it was, and some time passes.
func (m *mod[P]) enterLevel(engine server.Engine, loaded *world.Level, spawnPoint string, away time.Duration) {
	name := cvar.String(m.config.Console, cvar.MapName)
	saved, visited := m.visited[strings.ToLower(name)]
	m.guard(SpawnEntities, func() {
		m.beginLevel(engine, loaded, name, spawnPoint)
		m.level.announceFiles(&saved)
		m.spawnEntities()
	})
	for range settlingFrames {
		m.run(RunFrame)
	}
	if visited {
		m.guard(ReadLevel, func() { m.restoreLevel(&saved) })
		for range away / m.match.Tick {
			m.run(RunFrame)
		}
	}
	m.guard(RunFrame, m.mirror)
}

func (m *mod[P]) beginLevel(engine server.Engine, loaded *world.Level, name, spawnPoint string) {
	if m.level != nil {
		for _, address := range m.level.allocation {
			m.heap.free(address)
		}
	}
	l := &level[P]{
		engine: engine, world: loaded, name: name, spawnPoint: spawnPoint, areas: world.NewAreas(loaded),
		portals: map[int]bool{}, configs: map[protocol.ConfigIndex]string{}, brushes: map[int32]int32{},
		models: newFileList(engine.Model), sounds: newFileList(engine.Sound), images: newFileList(engine.Image),
	}
	m.level = l
	for brush := 1; brush < len(loaded.Models); brush++ {
		l.brushes[int32(engine.Model("*"+strconv.Itoa(brush)))] = int32(brush)
	}
	for id := range m.clients {
		m.clients[id].begun = false
	}
	m.mover.rules = sim.Rules{}
	if m.match.Mode == server.Deathmatch {
		m.mover.rules.AirAccelerate = m.settings.airAccelerate.Float()
	}
	engine.SetConfig(protocol.ConfigAirAccelerate, strconv.FormatFloat(float64(m.mover.rules.AirAccelerate), 'g', -1, 32))
	m.shareSurfaces()
}

// shareSurfaces copies the level's surfaces to where traces can point at them, after an empty one.
func (m *mod[P]) shareSurfaces() {
	l, size := m.level, sizeOf[surface]()
	first := m.heap.allocate((len(l.world.Surfaces)+1)*size, engineTag)
	l.allocation[0], l.noSurface = first, P(first)
	for i := range l.world.Surfaces {
		from := &l.world.Surfaces[i]
		to := at[surface](m.code, Address(l.surfaceAddress(from)))
		copy(to.name[:len(to.name)-1], from.Texture)
		to.flags, to.value = from.Flags, from.Value
	}
}

// surfaceAddress returns where the mod's copy of one of the level's surfaces is.
func (l *level[P]) surfaceAddress(s *world.Surface) P {
	index := (uintptr(unsafe.Pointer(s)) - uintptr(unsafe.Pointer(&l.world.Surfaces[0]))) / unsafe.Sizeof(*s)
	return l.noSurface + P((index+1)*unsafe.Sizeof(surface{}))
}

func (m *mod[P]) spawnEntities() {
	l := m.level
	name, entities, spawnPoint := m.heap.text(l.name), m.heap.text(entityText(l.world.Entities)), m.heap.text(l.spawnPoint)
	copy(l.allocation[1:], []Address{name, entities, spawnPoint})
	m.code.Call(SpawnEntities, uint64(name), uint64(entities), uint64(spawnPoint))
}

func entityText(entities []world.Entity) string {
	var text strings.Builder
	for _, entity := range entities {
		text.WriteString("{\n")
		for _, pair := range entity {
			text.WriteString(`"` + pair.Key + `" "` + pair.Value + "\"\n")
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func (l *level[P]) setConfig(index int32, value []byte) {
	if index < 0 || index >= configCount {
		Faultf("named config string %d, where they run from 0 to %d", index, configCount-1)
	}
	value = value[:min(len(value), maxConfig)]
	if old, set := l.configs[protocol.ConfigIndex(index)]; !set || old != string(value) {
		text := string(value)
		l.configs[protocol.ConfigIndex(index)] = text
		l.engine.SetConfig(protocol.ConfigIndex(index), text)
	}
}

func (l *level[P]) setPortal(portal int, open bool) {
	const mostPortals = 1 << 16
	if portal < 0 || portal >= mostPortals {
		Faultf("named area portal %d, which no level has", portal)
	}
	l.portals[portal] = open
	l.areas.SetPortal(portal, open)
	l.engine.SetPortal(portal, open)
}
