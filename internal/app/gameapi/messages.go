package gameapi

import (
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// maxMessage limits what a mod may write before it sends it, in bytes.
const maxMessage = 32 << 10

// outgoing is the message that a mod is writing, in protocol 34. It is decoded when it is
// sent, since each client is told in its own dialect.
type outgoing struct {
	data    []byte
	decoder *protocol.Decoder
	warned  bool

	print  protocol.Print
	center protocol.CenterPrint
	spark  protocol.TempEntity // through which directions are encoded
	packed []byte
}

func (m *mod[P]) serveWrite(function Import, args Arguments) {
	data, order := m.outgoing.data, binary.LittleEndian
	switch function {
	case importMulticast:
		m.multicast(m.vectorAt(args, 0), args.integer(1))
		data = data[:0]
	case importUnicast:
		m.unicast(m.address(args, 0), args.integer(1) != 0)
		data = data[:0]
	case importWriteChar, importWriteByte:
		data = append(data, byte(args[0]))
	case importWriteShort:
		data = order.AppendUint16(data, uint16(args[0]))
	case importWriteLong, importWriteFloat:
		data = order.AppendUint32(data, uint32(args[0]))
	case importWriteString:
		data = append(append(data, m.textAt(args, 0)...), 0)
	case importWritePosition:
		for _, coordinate := range m.vectorAt(args, 0) {
			data = order.AppendUint16(data, uint16(int32(coordinate*8)))
		}
	case importWriteDir:
		data = append(data, m.outgoing.direction(m.vectorAt(args, 0)))
	case importWriteAngle:
		data = append(data, byte(int32(args.float(0)*256/360)))
	}
	if len(data) > maxMessage {
		Faultf("wrote a message of more than %d bytes", maxMessage)
	}
	m.outgoing.data = data
}

// direction returns a direction's byte, which is the last of a message of sparks.
func (o *outgoing) direction(v mgl32.Vec3) byte {
	o.spark = protocol.TempEntity{Kind: protocol.TempSparks, Direction: v}
	o.packed = protocol.Classic.Append(o.packed[:0], &o.spark)
	return o.packed[len(o.packed)-1]
}

// written yields the messages that the mod has written and may send.
func (m *mod[P]) written(yield func(protocol.Message) bool) {
	o := &m.outgoing
	if m.level == nil {
		return
	}
	if o.decoder == nil {
		o.decoder = protocol.NewDecoder(protocol.Classic)
	}
	o.decoder.Feed(o.data)
	for {
		message, err := o.decoder.Next()
		switch message.(type) {
		case *protocol.ServerData, *protocol.Baseline, *protocol.Snapshot, *protocol.Download:
			err = errors.New("only a server may send its kind")
		}
		if err != nil {
			m.skipMessage(err)
			return
		}
		if !yield(message) {
			return
		}
	}
}

// skipMessage drops what would make another engine's clients disconnect, and says so once.
func (m *mod[P]) skipMessage(err error) {
	o := &m.outgoing
	if errors.Is(err, io.EOF) {
		return
	}
	o.decoder = nil // the message may have changed its dialect
	if !o.warned {
		o.warned = true
		m.level.engine.Warn(m.config.Name + " wrote a message that is not sent: " + err.Error())
	}
}

func (m *mod[P]) multicast(origin mgl32.Vec3, to int32) {
	reaches := [...]server.Reach{server.ReachAll, server.ReachHearing, server.ReachSight}
	if to < 0 || int(to) >= 2*len(reaches) {
		Faultf("sent a message to %d, where multicasts run from 0 to %d", to, 2*len(reaches)-1)
	}
	reach, delivery := reaches[int(to)%len(reaches)], deliveryOf(int(to) >= len(reaches))
	for message := range m.written {
		m.level.engine.Multicast(origin, reach, message, delivery)
	}
}

func (m *mod[P]) unicast(address Address, reliable bool) {
	player, ok := m.connectedAt(address)
	if !ok {
		return
	}
	for message := range m.written {
		if _, kicked := message.(*protocol.Disconnect); kicked {
			m.clients[player].kicked = true
		} else {
			m.level.engine.Send(player, message, deliveryOf(reliable))
		}
	}
}

func deliveryOf(reliable bool) server.Delivery {
	if reliable {
		return server.Reliable
	}
	return server.Unreliable
}

// connectedAt returns the player whose entity is at an address. A mod's own bots have no connection.
func (m *mod[P]) connectedAt(address Address) (player sim.EntityID, ok bool) {
	if address == 0 {
		return sim.NoEntity, false
	}
	all := m.edicts()
	player = all.id(address)
	return player, int(player) < len(m.clients) && m.clients[player].connected
}

func (m *mod[P]) printToConsole(text string) { m.config.Console.Printf("%s", protocol.PlainText(text)) }

func (o *outgoing) printOf(level int32, text string) *protocol.Print {
	o.print = protocol.Print{Level: protocol.PrintLevel(min(max(level, 0), int32(protocol.PrintChat))), Text: text}
	return &o.print
}

func (m *mod[P]) printToAll(level int32, text string) {
	m.level.engine.Multicast(mgl32.Vec3{}, server.ReachAll, m.outgoing.printOf(level, text), server.Reliable)
}

func (m *mod[P]) printTo(address Address, level int32, text string) {
	if player, ok := m.connectedAt(address); ok {
		m.level.engine.Send(player, m.outgoing.printOf(level, text), server.Reliable)
	} else if address == 0 {
		m.printToConsole(text)
	}
}

func (m *mod[P]) centerPrint(address Address, text string) {
	if player, ok := m.connectedAt(address); ok {
		m.outgoing.center.Text = text
		m.level.engine.Send(player, &m.outgoing.center, server.Reliable)
	}
}

// playSound takes the arguments of sound: entity, channel, index, volume, attenuation and delay.
func (m *mod[P]) playSound(origin *mgl32.Vec3, args Arguments) {
	const channelMask, everywhere, reliable = 7, 8, 16
	address, channel := m.address(args, 0), args.integer(1)
	if address == 0 && origin == nil {
		return
	}
	sound := protocol.Sound{
		Index: sim.SoundIndex(fileIndex(args.integer(2))), Channel: protocol.SoundChannel(channel & channelMask),
		Volume: within(args.float(3), 1), Attenuation: protocol.Attenuation(within(args.float(4), 4)),
		Delay: time.Duration(within(args.float(5), 0.255) * float32(time.Second)), Everywhere: channel&everywhere != 0,
	}
	all := m.edicts()
	if address != 0 {
		sound.Entity = all.id(address)
	}
	e, body := all.get(sound.Entity), m.level.body(sound.Entity)
	switch {
	case origin != nil:
		sound.Positioned, sound.Origin = true, *origin
	case e.solid == solidBrush:
		sound.Positioned, sound.Origin = true, finite(e.state.origin.Add(e.box.Center()))
	case body == nil || e.flags&flagNoClient != 0:
		sound.Positioned, sound.Origin = true, finite(e.state.origin)
	default:
		body.State.Origin = finite(e.state.origin)
	}
	m.level.engine.Play(sound, deliveryOf(channel&reliable != 0))
}

// within limits a number to the range from 0 to most.
func within(value, most float32) float32 {
	if !(value > 0) {
		return 0
	}
	return min(value, most)
}
