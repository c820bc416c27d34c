package server

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// roster is the players' slots.
type roster struct {
	clients []client // by player number; nil when the server is idle
	game    Game
	log     *slog.Logger
}

// client returns a player's slot, or nil if it is vacant.
func (r *roster) client(id sim.EntityID) *client {
	if id == sim.World || int(id) > len(r.clients) || r.clients[id-1].state == vacant {
		return nil
	}
	return &r.clients[id-1]
}

func (r *roster) slotsFrom(least clientState) iter.Seq[*client] {
	return func(yield func(*client) bool) {
		for i := 0; i < len(r.clients); i++ { //nolint:intrange // the server may stop meanwhile
			if c := &r.clients[i]; c.state >= least && !yield(c) {
				return
			}
		}
	}
}

// occupied yields the slots of humans and bots, and connected those of humans.
func (r *roster) occupied() iter.Seq[*client]  { return r.slotsFrom(bot) }
func (r *roster) connected() iter.Seq[*client] { return r.slotsFrom(waiting) }

func (r *roster) clientAt(address netip.AddrPort) *client {
	for c := range r.connected() {
		if c.channel.Address == address {
			return c
		}
	}
	return nil
}

func (r *roster) localClient() *client { return r.clientAt(netip.AddrPort{}) }

func (r *roster) freeSlot() *client {
	for i := range r.clients {
		if c := &r.clients[i]; c.state == vacant {
			*c = client{id: sim.EntityID(i + 1)}
			return c
		}
	}
	return nil
}

// dismiss takes a client out of the game, and leaves it connected.
func (r *roster) dismiss(c *client) {
	if c.admitted {
		c.admitted = false
		r.game.Disconnect(c.id)
	}
}

// drop frees a slot, and shows its client the reason.
func (r *roster) drop(c *client, reason string) {
	if c.channel != nil {
		notice := c.version.Append(nil, &protocol.Print{Level: protocol.PrintHigh, Text: reason + "\n"})
		notice = c.version.Append(notice, &protocol.Disconnect{})
		for range 3 { // it will not be sent again if lost
			c.channel.Transmit(notice)
		}
	}
	r.dropQuietly(c, reason)
}

func (r *roster) dropQuietly(c *client, reason string) {
	if c.channel != nil {
		r.log.Info("client left", "name", protocol.PlainText(c.name), "address", c.address(), "reason", reason)
		c.endDownload()
		c.state, c.connection = bot, connection{} // so that the game's last messages are not sent to it
	}
	r.dismiss(c)
	*c = client{}
}

func (r *roster) dropFailed(now, timeout time.Duration) {
	// A client that has never spoken gives up its slot sooner.
	const firstPacketTimeout = 10 * time.Second
	for c := range r.connected() {
		silence := now - c.heardAt
		switch {
		case c.fault != nil:
			r.drop(c, "Overflow: "+c.fault.Error()+".")
		case !c.local() && (silence > timeout || silence > firstPacketTimeout && c.channel.Received() == 0):
			r.drop(c, "Timed out.")
		}
	}
}

// findPlayer takes a number as status shows it, or a name.
func (r *roster) findPlayer(who string) (*client, error) {
	if number, err := strconv.ParseUint(who, 10, 8); err == nil && r.client(sim.EntityID(number+1)) != nil {
		return r.client(sim.EntityID(number + 1)), nil
	}
	for c := range r.occupied() {
		if name := protocol.PlainText(c.name); strings.EqualFold(name, who) || strings.EqualFold(name, shortName(who)) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("no player has the number or name %q", who)
}

func (r *roster) kick(args arguments) error {
	if len(args) == 0 {
		return errors.New("usage: kick PLAYER [REASON]")
	}
	c, err := r.findPlayer(args[0])
	if err != nil {
		return err
	}
	name := c.name
	r.drop(c, "You were kicked: "+cmp.Or(strings.Join(args[1:], " "), "no reason was given")+".")
	r.broadcast(name + " was kicked.\n")
	return nil
}

func (r *roster) standings() (standings []Standing) {
	for c := range r.occupied() {
		standings = append(standings, r.standing(c))
	}
	return standings
}

func (r *roster) standing(c *client) Standing {
	standing := Standing{Name: c.name, Bot: c.state == bot}
	if c.inLevel() {
		standing.Player = *r.game.Player(c.id)
	}
	return standing
}

// broadcast prints a notice on every client.
func (r *roster) broadcast(text string) {
	for c := range r.connected() {
		c.print(text)
	}
}

// resize takes everyone out of the game, and fits the slots to a new match.
func (r *roster) resize(size int) {
	for c := range r.occupied() {
		if c.state == bot || int(c.id) > size {
			r.drop(c, "The server has started a game with fewer slots.")
		} else {
			r.dismiss(c)
		}
	}
	slots := make([]client, size)
	copy(slots, r.clients)
	r.clients = slots
}

func (r *roster) hasHumans() bool {
	for range r.connected() {
		return true
	}
	return false
}
