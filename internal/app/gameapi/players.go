package gameapi

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"unsafe"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// maxUserinfo is the size of the buffer that a mod expects a player's settings in.
const maxUserinfo = 512

// clientState is what a mod has been told about a player's slot.
type clientState struct {
	connected bool
	begun     bool // the present level
	kicked    bool // by a message, so it is to be dropped after the tick
}

// userinfoSetter is the part of a server that takes a mod's changes to a player's settings.
type userinfoSetter interface {
	SetUserinfo(player sim.EntityID, info protocol.Userinfo)
}

func (m *mod[P]) edictOf(id sim.EntityID) uint64 {
	all := m.edicts()
	all.get(id).state.number = int32(id)
	return uint64(all.address(id))
}

func (m *mod[P]) Connect(id sim.EntityID, info protocol.Userinfo) error {
	var refusal error
	m.players[id] = server.Player{}
	m.guard(ClientConnect, func() {
		m.clients[id] = clientState{connected: true}
		buffer := m.shareUserinfo(info)
		accepted := int32(m.code.Call(ClientConnect, m.edictOf(id), uint64(buffer))) != 0
		info = m.sharedUserinfo()
		if !accepted {
			m.clients[id] = clientState{}
			refusal = errors.New(cmp.Or(protocol.PlainText(info.Get("rejmsg")), "The game has refused you."))
		}
	})
	if refusal == nil {
		m.UserinfoChanged(id, info)
	}
	return cmp.Or(m.err, refusal)
}

func (m *mod[P]) UserinfoChanged(id sim.EntityID, info protocol.Userinfo) {
	m.guard(ClientUserinfoChanged, func() {
		buffer := m.shareUserinfo(info)
		m.code.Call(ClientUserinfoChanged, m.edictOf(id), uint64(buffer))
		if engine, ok := m.engine().(userinfoSetter); ok {
			engine.SetUserinfo(id, m.sharedUserinfo())
		}
	})
}

// shareUserinfo writes a player's settings where the mod can change them. Some mods expect the
// address to come last, so room is kept for it.
func (m *mod[P]) shareUserinfo(info protocol.Userinfo) Address {
	address := m.shownAddress(info.Get("ip"))
	last := protocol.Userinfo("").With("ip", address)
	var fitted protocol.Userinfo
	for key, value := range info.All() {
		pair := protocol.Userinfo(`\` + key + `\` + value)
		if key != "ip" && key != "mvdspec" && len(fitted)+len(pair)+len(last) < maxUserinfo {
			fitted += pair
		}
	}
	fitted += last
	if m.features&featureExtraUserinfo != 0 {
		fitted += "\x00" + protocol.Userinfo(`\major\34\minor\0\netchan\0\packetlen\1390\zlib\0`).With("ip", address)
	}
	shared := at[scratch[P]](m.code, m.scratch)
	clear(shared.userinfo[:])
	copy(shared.userinfo[:], fitted)
	return m.scratch + Address(unsafe.Offsetof(shared.userinfo))
}

func (m *mod[P]) sharedUserinfo() protocol.Userinfo {
	info, _, _ := bytes.Cut(at[scratch[P]](m.code, m.scratch).userinfo[:], []byte{0})
	return protocol.Userinfo(info)
}

// shownAddress gives a mod that knows only IPv4 a stand-in for an IPv6 address, from the
// range that is kept for documentation.
func (m *mod[P]) shownAddress(text string) string {
	address, err := netip.ParseAddrPort(text)
	if err != nil || address.Addr().Is4() || m.features&featureIPv6 != 0 {
		return text
	}
	var folded byte
	for _, part := range address.Addr().AsSlice()[:6] {
		folded ^= part
	}
	return fmt.Sprintf("198.51.100.%d:%d", folded, address.Port())
}

func (m *mod[P]) Begin(id sim.EntityID) {
	m.guard(ClientBegin, func() {
		m.clients[id].begun = true
		m.code.Call(ClientBegin, m.edictOf(id))
		m.mirrorPlayer(id)
	})
}

func (m *mod[P]) Disconnect(id sim.EntityID) {
	m.guard(ClientDisconnect, func() {
		if m.clients[id].begun || m.features&featureAllDisconnects != 0 {
			m.code.Call(ClientDisconnect, m.edictOf(id))
		}
		m.clients[id] = clientState{}
	})
}

// SetTweaks has the moves that a player's commands cause follow its client's prediction.
func (m *mod[P]) SetTweaks(id sim.EntityID, tweaks sim.Tweaks) { m.mover.tweaks[id] = tweaks }

func (m *mod[P]) Think(id sim.EntityID, command sim.Command) {
	m.mover.rules.Tweaks = m.mover.tweaks[id]
	defer func() { m.mover.rules.Tweaks = 0 }() // a mod's own bots move in its ticks
	m.guard(ClientThink, func() {
		shared := at[scratch[P]](m.code, m.scratch)
		shared.command = userCommandOf(command)
		m.callArgs = [2]uint64{m.edictOf(id), uint64(m.scratch) + uint64(unsafe.Offsetof(shared.command))}
		m.code.Call(ClientThink, m.callArgs[:]...)
	})
}

func (m *mod[P]) Command(id sim.EntityID, words []string) {
	if id == sim.World {
		m.guard(ServerCommand, func() { m.withArguments(append([]string{"sv"}, words...), ServerCommand) })
	} else {
		m.guard(ClientCommand, func() { m.withArguments(words, ClientCommand, m.edictOf(id)) })
	}
}

// withArguments calls an export during which argc, argv and args describe a command.
func (m *mod[P]) withArguments(words []string, function Export, args ...uint64) {
	for _, word := range words {
		m.arguments = append(m.arguments, m.heap.text(word))
	}
	m.arguments = append(m.arguments, m.heap.text(strings.Join(words[1:], " ")))
	m.code.Call(function, args...)
	for _, address := range m.arguments {
		m.heap.free(address)
	}
	m.arguments = m.arguments[:0]
}

// argument returns one of the first count arguments, or an empty string.
func (m *mod[P]) argument(index, count int) Address {
	if index >= 0 && index < count {
		return m.arguments[index]
	}
	shared := at[scratch[P]](m.code, m.scratch)
	clear(shared.empty[:])
	return m.scratch + Address(unsafe.Offsetof(shared.empty))
}

// client returns the shared part of a connected player's gclient_t, or nil.
func (m *mod[P]) client(id sim.EntityID) *gameClient {
	if !m.clients[id].connected {
		return nil
	}
	all := m.edicts()
	if address := Address(all.get(id).client); address != 0 {
		return at[gameClient](m.code, address)
	}
	return nil
}

func (m *mod[P]) sharePings() {
	for id := 1; id <= m.match.MaxPlayers; id++ {
		if c := m.client(sim.EntityID(id)); c != nil {
			c.ping = int32(m.players[id].Ping.Milliseconds())
		}
	}
}

func (m *mod[P]) mirrorPlayer(id sim.EntityID) {
	c, player := m.client(id), &m.players[id]
	if c == nil {
		return
	}
	player.State = sim.PlayerState{
		Motion: c.move.motion(), ViewAngles: finite(c.viewAngles), ViewOffset: finite(c.viewOffset), KickAngles: finite(c.kickAngles),
		GunAngles: finite(c.gunAngles), GunOffset: finite(c.gunOffset), GunModel: sim.ModelIndex(fileIndex(c.gunModel)),
		GunFrame: uint16(c.gunFrame), Tint: c.tint, FOV: c.fov, ViewFlags: sim.ViewFlags(c.viewFlags), Stats: c.stats,
	}
	player.Frags, player.Eyes = int(c.stats[protocol.StatFrags]), sim.World
	if m.features&featureClientNumber != 0 && c.eyes >= 0 && int(c.eyes) < m.match.MaxPlayers && c.eyes+1 != int32(id) {
		player.Eyes = sim.EntityID(c.eyes + 1)
	}
}

func (m *mod[P]) dropKicked() {
	for id := 1; m.game != nil && m.err == nil && id <= m.match.MaxPlayers; id++ {
		if m.clients[id].kicked {
			m.level.engine.Drop(sim.EntityID(id), "The game has disconnected you.")
		}
	}
}
