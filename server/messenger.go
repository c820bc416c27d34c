package server

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// letter is a message on its way to many clients, encoded once for each version.
type letter struct {
	message       protocol.Message
	classic, wide []byte
}

func (l *letter) write(message protocol.Message) *letter {
	l.message, l.classic, l.wide = message, l.classic[:0], l.wide[:0]
	return l
}

func (l *letter) encoded(version protocol.Version) []byte {
	data := &l.classic
	if version == protocol.Wide {
		data = &l.wide
	}
	if len(*data) == 0 {
		*data = version.Append(*data, l.message)
	}
	return *data
}

// post is the memory that the level's messages reuse.
type post struct {
	letter, placed     letter
	config             protocol.ConfigString
	sound, placedSound protocol.Sound
}

func (l *level) SetConfig(index protocol.ConfigIndex, value string) {
	if index >= protocol.MaxConfigs || l.gamestate.Config(index) == value {
		return
	}
	l.post.config = protocol.ConfigString{Index: index, Value: value}
	l.gamestate.Apply(&l.post.config)
	if !l.started {
		return
	}
	letter := l.post.letter.write(&l.post.config)
	for c := range l.server.connected() {
		if c.state >= loading {
			c.deliver(letter, Reliable, 0)
		}
	}
	l.server.record(letter.message)
}

func (l *level) Send(player sim.EntityID, message protocol.Message, delivery Delivery) {
	s := l.server
	if text, ok := message.(*protocol.Print); ok && player == sim.World {
		s.console.Printf("%s", protocol.PlainText(text.Text))
	}
	if c := s.client(player); c != nil && c.channel != nil {
		c.deliver(l.post.letter.write(message), delivery, 0)
	}
	if s.recording != nil && s.recording.player == player {
		s.record(message)
	}
}

func (l *level) Multicast(origin mgl32.Vec3, reach Reach, message protocol.Message, delivery Delivery) {
	s := l.server
	if text, ok := message.(*protocol.Print); ok && s.localClient() == nil {
		s.log.Info("print", "text", strings.TrimSpace(protocol.PlainText(text.Text)))
	}
	letter, audience := l.post.letter.write(message), audience{level: l, origin: origin, reach: reach}
	for c := range s.connected() {
		if c.state != playing {
			continue
		}
		if distance, ok := audience.includes(c); ok {
			c.deliver(letter, delivery, distance)
		}
	}
	if audience.includesRecording() {
		s.record(message)
	}
}

func (l *level) Play(sound protocol.Sound, delivery Delivery) {
	if sound.Index == 0 {
		return
	}
	l.post.sound, l.post.placedSound = sound, sound
	placed := &l.post.placedSound
	if body := l.body(sound.Entity); body != nil && !sound.Positioned {
		placed.Positioned, placed.Origin = true, body.State.Origin
		if body.Shape == ShapeBrush || body.Brush != 0 { // its origin says nothing of where it is
			placed.Origin = exact.MulAdd(placed.Origin, 0.5, body.Box.Mins.Add(body.Box.Maxs))
			l.post.sound = *placed
		}
	}
	audience := audience{level: l, origin: placed.Origin, reach: ReachHearing}
	if sound.Everywhere || sound.Attenuation == protocol.AttenuationNone || !placed.Positioned {
		audience.reach = ReachAll
	}
	following, standing := l.post.letter.write(&l.post.sound), l.post.placed.write(placed)
	for c := range l.server.connected() {
		if c.state != playing {
			continue
		}
		distance, ok := audience.includes(c)
		switch {
		case !ok:
		case sound.Entity == c.id || c.snapshots.Last().Entity(sound.Entity) != nil:
			c.deliver(following, delivery, distance)
		default: // the client does not know where the entity is
			c.deliver(standing, delivery, distance)
		}
	}
	if audience.includesRecording() {
		if sound.Entity == l.server.recording.player {
			placed = &l.post.sound
		}
		l.server.record(placed)
	}
}

// audience is the players that something at a place reaches.
type audience struct {
	level  *level
	origin mgl32.Vec3
	reach  Reach
	leaf   *world.Leaf // found when the first player asks
}

// includes also returns how far away the player is.
func (a *audience) includes(c *client) (distance float32, ok bool) {
	if a.reach == ReachAll {
		return 0, true
	}
	if a.leaf == nil {
		a.leaf = a.level.leafAt(a.origin)
	}
	if eye := eyeOf(&a.level.server.game.Player(c.id).State); eye != c.eye || c.leaf == nil {
		c.eye, c.leaf = eye, a.level.leafAt(eye)
	}
	if !a.level.reaches(a.reach, a.leaf, c.leaf) {
		return 0, false
	}
	return exact.Distance(c.eye, a.origin), true
}

func (a *audience) includesRecording() bool {
	c := a.level.server.recordedClient()
	if c == nil {
		return false
	}
	_, ok := a.includes(c)
	return ok
}

// broadcast prints a notice on every client.
func (s *Server) broadcast(text string) {
	for c := range s.connected() {
		s.tell(c, &protocol.Print{Level: protocol.PrintHigh, Text: text})
	}
}
