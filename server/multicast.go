package server

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// encodedMessage is a message for many clients, encoded once in each dialect.
type encodedMessage struct {
	message   protocol.Message
	encodings []encoding // one for each version that a client has had
}

type encoding struct {
	version protocol.Version
	data    []byte
}

func (e *encodedMessage) set(message protocol.Message) *encodedMessage {
	e.message = message
	for i := range e.encodings {
		e.encodings[i].data = e.encodings[i].data[:0]
	}
	return e
}

func (e *encodedMessage) bytesFor(c *client) []byte {
	i := slices.IndexFunc(e.encodings, func(known encoding) bool { return known.version == c.version })
	if i < 0 {
		i, e.encodings = len(e.encodings), append(e.encodings, encoding{version: c.version})
	}
	data := &e.encodings[i].data
	if len(*data) == 0 {
		*data = c.version.Append(*data, e.message)
	}
	return *data
}

// scratch is the memory that the level's messages reuse.
type scratch struct {
	message, placed    encodedMessage
	config             protocol.ConfigString
	sound, placedSound protocol.Sound
}

func (l *level) SetConfig(index protocol.ConfigIndex, value string) {
	if index >= protocol.MaxConfigs || l.gamestate.Config(index) == value {
		return
	}
	l.scratch.config = protocol.ConfigString{Index: index, Value: value}
	l.gamestate.Apply(&l.scratch.config)
	if !l.started {
		return
	}
	encoded := l.scratch.message.set(&l.scratch.config)
	for c := range l.server.roster.slotsFrom(loading) {
		c.deliver(encoded, Reliable, 0)
	}
	l.server.recorder.write(encoded.message)
}

func (l *level) Send(player sim.EntityID, message protocol.Message, delivery Delivery) {
	s := l.server
	if text, ok := message.(*protocol.Print); ok && player == sim.World {
		s.console.Printf("%s", protocol.PlainText(text.Text))
	}
	if c := s.roster.client(player); c != nil && c.channel != nil {
		c.deliver(l.scratch.message.set(message), delivery, 0)
	}
	if s.recorder.player == player {
		s.recorder.write(message)
	}
}

func (l *level) Multicast(origin mgl32.Vec3, reach Reach, message protocol.Message, delivery Delivery) {
	s := l.server
	if text, ok := message.(*protocol.Print); ok && s.roster.localClient() == nil {
		s.log.Info("print", "text", strings.TrimSpace(protocol.PlainText(text.Text)))
	}
	encoded, recipients := l.scratch.message.set(message), recipients{level: l, origin: origin, reach: reach}
	for c := range s.roster.slotsFrom(playing) {
		if distance, ok := recipients.include(c); ok {
			c.deliver(encoded, delivery, distance)
		}
	}
	if _, ok := recipients.include(s.recorder.client()); ok {
		s.recorder.write(message)
	}
}

func (l *level) Play(sound protocol.Sound, delivery Delivery) {
	if sound.Index == 0 {
		return
	}
	l.scratch.sound, l.scratch.placedSound = sound, sound
	placed := &l.scratch.placedSound
	if body := l.body(sound.Entity); body != nil && !sound.Positioned {
		placed.Positioned, placed.Origin = true, body.State.Origin
		if body.Shape == ShapeBrush || body.Brush != 0 { // its origin says nothing of where it is
			placed.Origin = exact.MulAdd(placed.Origin, 0.5, body.Box.Mins.Add(body.Box.Maxs))
			l.scratch.sound = *placed
		}
	}
	recipients := recipients{level: l, origin: placed.Origin, reach: ReachHearing}
	if sound.Everywhere || sound.Attenuation == protocol.AttenuationNone || !placed.Positioned {
		recipients.reach = ReachAll
	}
	attached, positioned := l.scratch.message.set(&l.scratch.sound), l.scratch.placed.set(placed)
	for c := range l.server.roster.slotsFrom(playing) {
		distance, ok := recipients.include(c)
		switch {
		case !ok:
		case sound.Entity == c.id || c.snapshots.Last().Entity(sound.Entity) != nil:
			c.deliver(attached, delivery, distance)
		default: // the client does not know where the entity is
			c.deliver(positioned, delivery, distance)
		}
	}
	if _, ok := recipients.include(l.server.recorder.client()); ok {
		if sound.Entity == l.server.recorder.player {
			placed = &l.scratch.sound
		}
		l.server.recorder.write(placed)
	}
}

// recipients are the players that something at a place reaches.
type recipients struct {
	level  *level
	origin mgl32.Vec3
	reach  Reach
	leaf   *world.Leaf // found when the first player asks
}

// include also returns how far away the player is. c may be nil.
func (r *recipients) include(c *client) (distance float32, ok bool) {
	if c == nil || r.reach == ReachAll {
		return 0, c != nil
	}
	if r.leaf == nil {
		r.leaf = r.level.leafAt(r.origin)
	}
	if eye := eyeOf(&r.level.server.game.Player(c.id).State); eye != c.eye || c.leaf == nil {
		c.eye, c.leaf = eye, r.level.leafAt(eye)
	}
	if !r.level.reaches(r.reach, r.leaf, c.leaf) {
		return 0, false
	}
	return exact.Distance(c.eye, r.origin), true
}
