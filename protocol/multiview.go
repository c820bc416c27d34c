package protocol

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// multiViewMark starts a multi-view demo (.mvd2), in which Q2PRO records a whole match:
// every entity, every player's view, and whom each message was for.
const multiViewMark = "MVD2"

// The opcodes of a multi-view demo. Their top bits are part of the message.
const (
	mvdNothing    opcode = 1
	mvdServerData opcode = 4
	mvdConfig     opcode = 5
	mvdFrame      opcode = 6
	mvdUnicast    opcode = 8 // and 9, for a reliable one
	mvdMulticast  opcode = 10
	mvdSound      opcode = 16
	mvdPrint      opcode = 17
)

// multiView decodes a multi-view demo to the messages that one of its players was sent,
// except that snapshots hold every entity, and effects are not limited to those nearby.
type multiView struct {
	coder     coder
	gamestate Gamestate
	messages  messageSet
	opened    bool
	listing   bool // config strings follow, and then a frame

	// enclosed reads a server's ordinary messages, sent to the recipient or to sim.World for all.
	enclosed  coder
	recipient sim.EntityID

	match
	wanted  sim.EntityID
	pending []Message // made up by a change of view, and due before any other
}

func newMultiView() *multiView {
	return &multiView{coder: Classic.coder(nil, true), messages: newMessageSet()}
}

func (v *multiView) Gamestate() *Gamestate { return &v.gamestate }

func (v *multiView) Feed(block []byte) {
	v.coder.data, v.coder.err, v.enclosed = block, nil, coder{}
	v.listing, v.pending = false, nil
}

func (v *multiView) Next() (Message, error) {
	for {
		var message Message
		switch {
		case len(v.pending) > 0:
			message, v.pending = v.pending[0], v.pending[1:]
		case len(v.enclosed.data) > 0:
			message = v.readEnclosed()
		case v.listing:
			message = v.readListed()
		case len(v.coder.data) > 0:
			message = v.read()
		default:
			return nil, io.EOF
		}
		if err := errors.Join(v.coder.err, v.enclosed.err); err != nil {
			return nil, err
		}
		if message != nil {
			v.gamestate.Apply(message)
			return message, nil
		}
	}
}

// read returns nil if there is nothing to tell yet, as do the methods below.
func (v *multiView) read() Message {
	const reaches = 3 // all, hearing and sight; each is there twice, unreliable and reliable
	c := &v.coder
	first := c.u8(0)
	switch op, high := opcode(first&opcodeMask), first>>opcodeBits; {
	case op == mvdNothing:
	case op == mvdServerData:
		return v.readServerData(high)
	case !v.opened:
		c.fail(errors.New("the demo does not start with a level"))
	case op == mvdConfig:
		return v.readConfig(c, sim.World)
	case op == mvdFrame:
		return v.readFrame()
	case op == mvdUnicast || op == mvdUnicast+1:
		size := int(high)<<8 | int(c.u8(0))
		v.recipient = sim.EntityID(c.u8(0)) + 1
		v.enclose(size)
	case op >= mvdMulticast && op < mvdMulticast+2*reaches:
		size := int(high)<<8 | int(c.u8(0))
		c.skip(bitIf((op-mvdMulticast)%reaches != 0, 2)) // the leaf that it came from
		v.recipient = sim.World
		v.enclose(size)
	case op == mvdSound:
		return v.readSound()
	case op == mvdPrint:
		return v.messages.read(c, opPrint)
	default:
		c.fail(fmt.Errorf("message %d: %w", op, errNoSuchMessage))
	}
	return nil
}

func (v *multiView) enclose(size int) {
	v.enclosed = coder{dialect: v.coder.dialect, reading: true, data: v.coder.take(size), statusBar: v.coder.statusBar}
}

func (v *multiView) readServerData(flags uint8) Message {
	const generalPrintsOnly = 1
	c, m := &v.coder, v.messages[opServerData].(*ServerData)
	number, version, allFlags := c.u32(0), c.u16(0), uint16(flags)
	if dialect.MultiViewHasFlagsWord(version) {
		allFlags = c.u16(0)
	}
	d, known := dialect.MultiView(version, allFlags)
	if !known || number != dialect.MultiViewNumber {
		c.fail(fmt.Errorf("multi-view protocol %d, version %d, is %w", number, version, ErrUnsupported))
		return nil
	}
	c.dialect, c.statusBar = d, ""
	*m = ServerData{Version: Version(d.ID), Serial: int32(c.u32(0)), Demo: true, Tick: ClassicTick, Player: MaxPlayers}
	c.text(&m.GameDir)
	v.reset()
	if dummy := sim.EntityID(c.u16(0) + 1); dummy <= MaxPlayers {
		v.dummy = dummy
	}
	v.opened, v.listing, v.dummyHearsForAll = true, true, allFlags&generalPrintsOnly != 0
	return m
}

func (v *multiView) readListed() Message {
	if !v.coder.takeMark(uint16(v.coder.dialect.Configs())) {
		return v.readConfig(&v.coder, sim.World)
	}
	v.listing = false
	return v.readFrame()
}

// readConfig keeps what each player was told of the strings that its HUD shows.
func (v *multiView) readConfig(c *coder, recipient sim.EntityID) Message {
	config := v.messages.read(c, opConfigString).(*ConfigString)
	list, place := config.Index.Split()
	switch {
	case list == ListGeneral && recipient == sim.World:
		v.general[place] = config.Value
		for i := range v.players {
			delete(v.players[i].general, place)
		}
	case list == ListGeneral:
		v.player(recipient).setGeneral(place, config.Value)
	case recipient != sim.World:
		return nil
	}
	if recipient != sim.World && recipient != v.snapshot.Viewer {
		return nil
	}
	return config
}

func (v *multiView) readEnclosed() Message {
	c := &v.enclosed
	op := opcode(c.u8(0))
	switch op {
	case opConfigString:
		return v.readConfig(c, v.recipient)
	case opMuzzleFlash, opMonsterFlash, opTempEntity, opSound, opLayout, opInventory, opPrint, opCenterPrint, opStuffText:
	default:
		c.data = nil // a game's own, whose size only it knows
		return nil
	}
	message := v.messages.read(c, op)
	if layout, ok := message.(*Layout); ok {
		v.noteLayout(v.recipient, layout.Text)
		return nil
	}
	general := op == opPrint && v.dummyHearsForAll && v.recipient == v.dummy
	if v.recipient == sim.World || v.recipient == v.snapshot.Viewer || general {
		return message
	}
	return nil
}

func (v *multiView) readSound() Message {
	sound := v.messages[opSound].(*Sound)
	*sound = Sound{Volume: 1, Attenuation: AttenuationNormal}
	sound.codeFields(&v.coder, v.coder.u8(0)&^soundOrigin|soundEntity)
	if sound.Entity != sim.World && v.snapshot.Entity(sound.Entity) == nil {
		return nil
	}
	return sound
}

func (v *multiView) readFrame() Message {
	c := &v.coder
	c.take(int(c.u8(0))) // which area portals are open; all are drawn as open
	slots, _ := strconv.Atoi(v.gamestate.Config(ConfigMaxPlayers))
	v.readPlayers(c, slots)
	v.readEntities(c)

	before := v.snapshot.Viewer
	v.takeSnapshot(v.wanted)
	if before != v.snapshot.Viewer {
		for place := range v.general {
			index, value := GeneralConfig(place), v.generalFor(v.snapshot.Viewer, place)
			if value != v.gamestate.Config(index) {
				v.pending = append(v.pending, &ConfigString{Index: index, Value: value})
			}
		}
	}
	if layout := v.layout(); layout != v.shownLayout {
		v.shownLayout, v.pending = layout, append(v.pending, &Layout{Text: layout})
	}
	return &v.snapshot
}
