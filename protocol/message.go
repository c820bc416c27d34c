package protocol

import (
	"time"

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
	case *TickRate:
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

	// These are in protocols 35 and 36.
	opDeflated // see package zpacket
	opDeflatedDownload
	opGamestate
	opSetting
	opConfigList
	opBaselineList
)

// In some dialects an opcode's top bits are part of its message.
const (
	opcodeBits = 5
	opcodeMask = 1<<opcodeBits - 1
)

// ConfigString sets one of the strings that server and clients share.
type ConfigString struct {
	Index ConfigIndex
	Value string
}

// configSlot is the bytes that other engines keep for each config string.
const configSlot = 64

func (m *ConfigString) code(c *coder) {
	number, ok := c.dialect.WireConfig(int(m.Index))
	code16(c, &number)
	inStatusBar := number >= int(ConfigStatusBar) && number < c.dialect.StatusBarEnd()
	if c.reading && inStatusBar && c.dialect.ExtendedLimits {
		m.readStatusBar(c, number-int(ConfigStatusBar))
		return
	}
	if c.reading {
		var own int
		own, ok = c.dialect.OwnConfig(number)
		m.Index = ConfigIndex(own)
	}
	// Only the status bar may run on into the slots after its own.
	switch {
	case !ok:
		c.fail(errUnencodable)
	case c.dialect.LongConfigs:
		c.text(&m.Value)
	case inStatusBar:
		const otherMessages = 90
		c.textUpTo(&m.Value, min(c.dialect.Framing.Server.Reliable-otherMessages, (c.dialect.StatusBarEnd()-number)*configSlot-1))
	default:
		c.textUpTo(&m.Value, configSlot-1)
	}
}

// readStatusBar reads a piece as the whole status bar so far.
func (m *ConfigString) readStatusBar(c *coder, piece int) {
	c.text(&m.Value)
	if start := piece * configSlot; piece == 0 || start == len(c.statusBar) {
		c.statusBar = c.statusBar[:start] + m.Value
	}
	m.Index, m.Value = ConfigStatusBar, c.statusBar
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

// TickRate changes the time between snapshots, and so what their frames count. Only
// protocol 36 has it.
type TickRate struct{ Tick time.Duration }

// code reads any other setting as a TickRate of zero, which a decoder leaves out.
func (m *TickRate) code(c *coder) {
	const rateSetting, mostTicks = 1, 6
	if !c.dialect.Settings {
		c.fail(errNoSuchMessage)
	}
	setting, rate := c.u32(rateSetting), c.u32(10*uint32(ClassicTick/max(m.Tick, time.Millisecond)))
	set(c, &m.Tick, 0)
	if setting == rateSetting && c.dialect.AgreedTick {
		set(c, &m.Tick, (ClassicTick / time.Duration(min(max(rate/10, 1), mostTicks))).Truncate(time.Millisecond))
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
func (*TickRate) opcode() opcode     { return opSetting }
func (*Snapshot) opcode() opcode     { return opSnapshot }
