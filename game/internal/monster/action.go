package monster

import "github.com/q2vk/q2vk/protocol"

// An action is something that a table has a monster do. Most are plain values, so that
// a species' sounds and moves can be found without running it.
type action interface{ perform(m beast) }

func (m beast) do(a action) {
	if a != nil && !m.gone() {
		a.perform(m)
	}
}

// descend visits an action and those inside it.
func descend(a action, visit func(action)) {
	var parts []action
	switch a := a.(type) {
	case nil:
		return
	case all:
		parts = a
	case oneOf:
		parts = a
	case branch:
		parts = []action{a.yes, a.no}
	}
	visit(a)
	for _, part := range parts {
		descend(part, visit)
	}
}

// deed is an action that takes code.
type deed func(m beast)

func (d deed) perform(m beast) { d(m) }

// all does each of its actions in turn.
type all []action

func (actions all) perform(m beast) {
	for _, a := range actions {
		m.do(a)
	}
}

// oneOf does one of its actions, at random.
type oneOf []action

func (actions oneOf) perform(m beast) { m.do(actions[m.w.Random.Intn(len(actions))]) }

// branch does one of two actions.
type branch struct {
	test    condition
	yes, no action
}

func when(test condition, actions ...action) branch { return branch{test: test, yes: all(actions)} }

func unless(test condition, actions ...action) branch { return branch{test: test, no: all(actions)} }

func (b branch) otherwise(actions ...action) branch {
	b.no = all(actions)
	return b
}

func (b branch) perform(m beast) {
	if b.test(m) {
		m.do(b.yes)
	} else {
		m.do(b.no)
	}
}

// sound plays one of some files.
type sound struct {
	files       []string
	channel     protocol.SoundChannel
	attenuation protocol.Attenuation
}

func voice(files ...string) sound {
	return sound{files, protocol.ChannelVoice, protocol.AttenuationNormal}
}

func weaponSound(files ...string) sound { return voice(files...).on(protocol.ChannelWeapon) }

func bodySound(files ...string) sound { return voice(files...).on(protocol.ChannelBody) }

func (s sound) on(channel protocol.SoundChannel) sound {
	s.channel = channel
	return s
}

func (s sound) softly() sound {
	s.attenuation = protocol.AttenuationIdle
	return s
}

func (s sound) everywhere() sound {
	s.attenuation = protocol.AttenuationNone
	return s
}

func (s sound) perform(m beast) {
	m.w.PlayFading(m.e, s.channel, m.w.Random.Pick(s.files...), s.attenuation)
}
