package protocol

import (
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// match is the state of a multi-view demo's level. Each frame changes it in place, and a
// player or entity that has gone keeps its fields, for its next delta to start from.
type match struct {
	players  []recordedPlayer // by entity
	entities []recordedEntity

	// dummy is the spectator that the recorder puts in the game to hear chat and see the
	// scoreboard, or sim.World.
	dummy            sim.EntityID
	dummyHearsForAll bool // the players' own prints are left out
	general          [classicConfigs - firstGeneral]string
	scoreboard       string
	shownLayout      string

	playing  []sim.EntityID
	snapshot Snapshot
}

type recordedPlayer struct {
	sim.PlayerState
	present bool
	layout  string
	general map[int]string // where they differ from everyone's
}

type recordedEntity struct {
	sim.EntityState
	present bool
}

func (m *match) reset() {
	*m = match{players: m.players[:0], entities: m.entities[:0], snapshot: Snapshot{Entities: m.snapshot.Entities[:0]}}
}

func (m *match) player(id sim.EntityID) *recordedPlayer {
	m.players = extend(m.players, int(id)+1)
	return &m.players[id]
}

func (p *recordedPlayer) setGeneral(place int, value string) {
	if p.general == nil {
		p.general = map[int]string{}
	}
	p.general[place] = value
}

func (m *match) generalFor(id sim.EntityID, place int) string {
	if value, own := m.player(id).general[place]; own {
		return value
	}
	return m.general[place]
}

func (m *match) noteLayout(recipient sim.EntityID, text string) {
	m.player(recipient).layout = text
	if recipient == m.dummy || m.dummy == sim.World {
		m.scoreboard = text
	}
}

// layout is the one that the viewer has open, or else the scoreboard.
func (m *match) layout() string {
	if p := m.player(m.snapshot.Viewer); p.Stats[StatLayouts]&ShowLayout != 0 && p.layout != "" {
		return p.layout
	}
	return m.scoreboard
}

// recordedFields has what each of the flags of a player's delta stands for.
var recordedFields = [...]playerBits{
	playerMoveType, playerOriginXY, playerOriginZ, playerViewOffset, playerPitchYaw, playerRoll, playerKickAngles, playerTint,
	playerFOV, playerGunModel, playerGunFrame, playerGunOffset, playerGunAngles, playerViewFlags, playerStats, 17: playerFog,
}

func (m *match) readPlayers(c *coder, slots int) {
	const end, lastFlag, removed = 255, 1 << 15, 1 << 16
	for number := c.u8(0); number != end && c.err == nil; number = c.u8(0) {
		if int(number) >= slots {
			c.fail(fmt.Errorf("player %d is over the limit of %d", number, slots-1))
			return
		}
		flags := uint32(c.u16(0))
		if flags&lastFlag != 0 && c.dialect.Fog {
			flags |= uint32(c.u8(0)) << 16
		} else if flags&lastFlag != 0 {
			flags |= removed
		}
		var changes playerBits
		for i, bit := range recordedFields {
			changes |= bitIf(flags&(1<<i) != 0, bit)
		}
		p := m.player(sim.EntityID(number) + 1)
		c.playerFields(changes, &p.PlayerState, &p.PlayerState)
		p.present = flags&removed == 0
	}
}

func (m *match) readEntities(c *coder) {
	for i := range m.entities {
		if e := &m.entities[i]; e.present {
			c.age(&e.EntityState)
		}
	}
	for changes, number := c.entityHeader(0, 0); number != sim.World; changes, number = c.entityHeader(0, 0) {
		m.entities = extend(m.entities, int(number)+1)
		e := &m.entities[number]
		c.entityFields(changes, &e.EntityState)
		e.Number, e.present = number, changes&entityRemoved == 0
		if !e.present {
			c.age(&e.EntityState)
		}
	}
	// The recorder leaves out what follows from a player's state.
	for id := range min(len(m.players), len(m.entities)) {
		if p, e := &m.players[id], &m.entities[id]; p.present && e.present && p.Motion.Type == sim.MoveNormal && sim.EntityID(id) != m.dummy {
			e.Origin = p.Motion.Position()
			e.Angles = [3]float32{exact.WrapAngle(p.ViewAngles[0]) / 3, p.ViewAngles[1]}
		}
	}
}

// takeSnapshot sees through the wanted player's eyes or, while that one is away, another's.
func (m *match) takeSnapshot(wanted sim.EntityID) {
	m.playing = m.playing[:0]
	for id := range m.players {
		if m.players[id].present && sim.EntityID(id) != m.dummy {
			m.playing = append(m.playing, sim.EntityID(id))
		}
	}
	s := &m.snapshot
	switch {
	case slices.Contains(m.playing, wanted):
		s.Viewer = wanted
	case slices.Contains(m.playing, s.Viewer):
	case len(m.playing) > 0:
		s.Viewer = m.playing[0]
	default:
		s.Viewer = m.dummy
	}
	s.Frame++
	s.PlayerState, s.Entities = m.player(s.Viewer).PlayerState, s.Entities[:0]
	for i := range m.entities {
		if m.entities[i].present {
			s.Entities = append(s.Entities, m.entities[i].EntityState)
		}
	}
}
