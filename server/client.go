package server

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/internal/engine/zpacket"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server/internal/throttle"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

type clientState uint8

const (
	vacant clientState = iota
	bot
	waiting // to ask for the level
	loading // the level
	playing
)

// client is one player's slot.
type client struct {
	id       sim.EntityID
	state    clientState
	name     string
	admitted bool // the game knows of it

	eye  mgl32.Vec3
	leaf *world.Leaf // that holds eye

	connection
}

// connection is the part of a slot that a bot does without.
type connection struct {
	channel    *netchan.Channel
	version    protocol.Version
	dialect    *dialect.Dialect // of that version
	qport      uint16
	challenged time.Duration // when it got the challenge that it connected with
	heardAt    time.Duration
	sentAt     time.Duration
	fault      error // why it is to be dropped after the tick

	userinfo   protocol.Userinfo
	printLevel protocol.PrintLevel
	commands   throttle.Bucket
	download   *upload

	stale   bool // it is loading a level that has ended, and has not been told
	staleAt time.Duration

	settings  settings
	everyTick bool // it gets a snapshot at each, not 10 a second
	tweaks    sim.Tweaks
	packer    *zpacket.Packer // shared by all

	snapshots *protocol.SnapshotEncoder
	encoded   []byte // reused by tell
	outbox    outbox
	bandwidth bandwidth
	moves     moves
	ping      pingMeter
}

func (c *client) local() bool { return c.channel != nil && !c.channel.Address.IsValid() }

// mayHaveMovedTo reports whether a router may have given the client another port. None does
// while the old one is in use.
func (c *client) mayHaveMovedTo(address netip.AddrPort, now time.Duration) bool {
	return c.channel.Address.Addr() == address.Addr() && c.channel.HasQport() && now-c.heardAt >= time.Second
}

func (c *client) inLevel() bool { return c.state == playing || c.state == bot }

func (c *client) address() string {
	switch {
	case c.state == bot:
		return "bot"
	case c.local():
		return "loopback"
	}
	return c.channel.Address.String()
}

// shortName cuts a name to the bytes that Quake 2 allows, between two letters.
func shortName(name string) string {
	const longestName = 15
	name = strings.TrimSpace(name)
	end := min(len(name), longestName)
	for end < len(name) && !utf8.RuneStart(name[end]) && utf8.ValidString(name) {
		end--
	}
	return strings.TrimSpace(name[:end])
}

// setUserinfo takes a list that has been validated.
func (c *client) setUserinfo(info protocol.Userinfo) {
	c.name = cmp.Or(shortName(info.Get("name")), "unnamed")
	c.userinfo = info.With("name", c.name).With("ip", c.address())
	level, _ := strconv.Atoi(info.Get("msg"))
	c.printLevel = protocol.PrintLevel(min(max(level, 0), int(protocol.PrintChat)))
	rate, _, _ := strings.Cut(info.Get("rate"), ".")
	c.bandwidth.wanted, _ = strconv.Atoi(rate)
}
