package protocol

import (
	"errors"
	"fmt"
	"time"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// Message is something that a server tells a client: a pointer to one of this
// package's message types.
type Message interface {
	opcode() opcode
}

// Append adds a message's encoding to data. A message that the version cannot
// express, such as a sound from entity 5,000 in protocol 34, adds nothing.
// Snapshots are written by a [SnapshotEncoder] instead.
func (v Version) Append(data []byte, message Message) []byte {
	c := v.coder(data, false)
	c.u8(uint8(message.opcode()))
	c.message(message)
	if c.err != nil {
		return data
	}
	return c.data
}

// message calls code by concrete type: through an interface, the coder would
// escape to the heap on every call.
func (c *coder) message(message Message) {
	switch m := message.(type) {
	case *MuzzleFlash:
		m.code(c)
	case *MonsterFlash:
		m.code(c)
	case *TempEntity:
		m.code(c)
	case *Layout:
		c.text(&m.Text)
	case *Inventory:
		m.code(c)
	case *Sound:
		m.code(c)
	case *Print:
		code8(c, &m.Level)
		c.text(&m.Text)
	case *StuffText:
		c.text(&m.Text)
	case *ServerData:
		m.code(c)
	case *ConfigString:
		m.code(c)
	case *Baseline:
		m.code(c)
	case *CenterPrint:
		c.text(&m.Text)
	case *Download:
		m.code(c)
	case *Snapshot:
		c.fail(errUnencodable)
	}
}

type opcode uint8

const (
	opMuzzleFlash opcode = iota + 1
	opMonsterFlash
	opTempEntity
	opLayout
	opInventory
	opNothing
	opDisconnect
	opReconnect
	opSound
	opPrint
	opStuffText
	opServerData
	opConfigString
	opBaseline
	opCenterPrint
	opDownload
	opPlayerState
	opEntities
	_
	opSnapshot
)

// ServerData opens a level. All that a client knew of the one before is void.
type ServerData struct {
	Version Version
	Serial  int32  // tells this level from earlier ones
	Demo    bool   // the stream is a recording
	GameDir string // the mod, or "" for baseq2
	// Player is the client's own entity, or sim.World during a cinematic or picture.
	Player sim.EntityID
	// Title is the level's name, or the file of the cinematic or picture.
	Title string
	Tick  time.Duration // between snapshots
}

// ErrUnsupported marks a stream that may be sound, but is of a kind that is not read.
var ErrUnsupported = errors.New("not supported")

func (m *ServerData) code(c *coder) {
	code32(c, &c.version)
	set(c, &m.Version, c.version)
	set(c, &m.Tick, ClassicTick)
	var spoken bool
	c.dialect, spoken = dialect.Of(c.version)
	if !spoken && (c.version < dialect.OldestDemo || c.version > Classic) {
		c.fail(fmt.Errorf("protocol %d is %w: only %d to %d are", c.version, ErrUnsupported, dialect.OldestDemo, Classic))
	}
	code32(c, &m.Serial)
	const multiView = 2 // from here up, the kinds of recording that have no player
	kind := c.u8(bitIf[uint8](m.Demo, 1))
	if kind >= multiView {
		c.fail(fmt.Errorf("a recording with no player's view is %w", ErrUnsupported))
	}
	set(c, &m.Demo, kind != 0)
	c.text(&m.GameDir)
	set(c, &m.Player, sim.EntityID(c.u16(uint16(m.Player)-1)+1))
	if m.Player >= classicEntities { // players come first in every dialect, and demos are in protocol 34
		c.fail(fmt.Errorf("player %d is out of range", m.Player))
	}
	c.text(&m.Title)
	if c.dialect.EveryTick {
		set(c, &m.Tick, time.Duration(c.u8(uint8(m.Tick.Milliseconds())))*time.Millisecond)
		if m.Tick <= 0 {
			c.fail(errors.New("the tick is zero"))
		}
	}
}

// ConfigString sets one of the strings that server and clients share.
type ConfigString struct {
	Index ConfigIndex
	Value string
}

func (m *ConfigString) code(c *coder) {
	code16(c, &m.Index)
	if int(m.Index) >= classicConfigs+3*(c.dialect.Files-classicFiles) {
		c.fail(errUnencodable)
	}
	// Protocol 34 peers keep 64 bytes for each string, and only the status bar may
	// run on into the strings after it.
	switch {
	case c.dialect.LongConfigs:
		c.text(&m.Value)
	case m.Index >= ConfigStatusBar && m.Index < ConfigAirAccelerate:
		c.textUpTo(&m.Value, min(1300, int(ConfigAirAccelerate-m.Index)*64-1))
	default:
		c.textUpTo(&m.Value, 63)
	}
}

// Baseline is the state that an entity's first delta starts from.
type Baseline struct{ State sim.EntityState }

func (m *Baseline) code(c *coder) {
	if c.reading {
		m.State = sim.EntityState{}
	}
	changes := c.entityChanges(&sim.EntityState{}, &m.State) | entityOldOrigin
	changes, number := c.entityHeader(changes, m.State.Number)
	set(c, &m.State.Number, number)
	c.entityFields(changes, &m.State)
}

// PrintLevel says how much a [Print] matters. A client's "msg" setting hides the
// levels below it.
type PrintLevel uint8

// The levels.
const (
	PrintLow    PrintLevel = iota // pickups
	PrintMedium                   // obituaries
	PrintHigh                     // notices
	PrintChat
)

// Print is text for the console. It brings its own newline.
type Print struct {
	Level PrintLevel
	Text  string
}

// CenterPrint is text for the middle of the screen.
type CenterPrint struct{ Text string }

// Layout is a program in the HUD's layout language, such as a scoreboard.
type Layout struct{ Text string }

// StuffText is console commands that the server asks the client to run.
type StuffText struct{ Text string }

// Inventory is how many of each item the player has.
type Inventory struct{ Counts [MaxItems]int16 }

func (m *Inventory) code(c *coder) {
	for i := range m.Counts {
		code16(c, &m.Counts[i])
	}
}

// Download is the next piece of the file that the client asked for.
type Download struct {
	Refused bool
	Percent uint8 // 100 in the last piece only
	Data    []byte
}

func (m *Download) code(c *coder) {
	size := int16(len(m.Data))
	if m.Refused {
		size = -1
	}
	code16(c, &size)
	code8(c, &m.Percent)
	if c.reading {
		m.Refused, m.Data = size < 0, c.take(max(int(size), 0))
	} else if !m.Refused {
		c.data = append(c.data, m.Data...)
	}
}

// Disconnect ends the connection. A [Print] before it gives the reason.
type Disconnect struct{}

// Reconnect says that the server restarts, and that the client should connect anew.
type Reconnect struct{}

func (*MuzzleFlash) opcode() opcode  { return opMuzzleFlash }
func (*MonsterFlash) opcode() opcode { return opMonsterFlash }
func (*TempEntity) opcode() opcode   { return opTempEntity }
func (*Layout) opcode() opcode       { return opLayout }
func (*Inventory) opcode() opcode    { return opInventory }
func (*Disconnect) opcode() opcode   { return opDisconnect }
func (*Reconnect) opcode() opcode    { return opReconnect }
func (*Sound) opcode() opcode        { return opSound }
func (*Print) opcode() opcode        { return opPrint }
func (*StuffText) opcode() opcode    { return opStuffText }
func (*ServerData) opcode() opcode   { return opServerData }
func (*ConfigString) opcode() opcode { return opConfigString }
func (*Baseline) opcode() opcode     { return opBaseline }
func (*CenterPrint) opcode() opcode  { return opCenterPrint }
func (*Download) opcode() opcode     { return opDownload }
func (*Snapshot) opcode() opcode     { return opSnapshot }
