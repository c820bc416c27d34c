package player

import (
	"crypto/subtle"
	"errors"
	"iter"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// Roster is the players who are connected. It outlasts levels, and is no part of a save.
type Roster struct {
	w        *entity.World
	seats    [protocol.MaxPlayers + 1]seat
	collider collider
}

// seat is what belongs to a connection rather than to the game.
type seat struct {
	taken  bool
	bot    bool
	team   Team // on the last level
	info   protocol.Userinfo
	tweaks sim.Tweaks
	shared server.Player
	told   report
}

// SetTweaks has a player move as its client predicts.
func (r *Roster) SetTweaks(id sim.EntityID, tweaks sim.Tweaks) { r.seats[id].tweaks = tweaks }

// Shared returns what the server reads of a player.
func (r *Roster) Shared(id sim.EntityID) *server.Player { return &r.seats[id].shared }

// playing yields the players who have a body in the level.
func playing(w *entity.World) iter.Seq2[*entity.Entity, *Player] {
	return func(yield func(*entity.Entity, *Player) bool) {
		for e := range w.Players() {
			if p := Of(e); p != nil && !yield(e, p) {
				return
			}
		}
	}
}

// player returns a player who is in the level, or nils.
func (r *Roster) player(id sim.EntityID) (*entity.Entity, *Player) {
	e := r.w.At(id)
	if p := Of(e); p != nil && p.Stage == Playing {
		return e, p
	}
	return nil, nil
}

// Waiting reports whether players are expected and none has come yet. A campaign's
// level stands still until then.
func (r *Roster) Waiting() (expected bool) {
	for id := 1; id <= r.w.MaxPlayers; id++ {
		if p := Of(r.w.At(sim.EntityID(id))); p != nil {
			if p.Stage == Playing {
				return false
			}
			expected = true
		}
	}
	return expected
}

// Connect admits a player, or says why not.
func (r *Roster) Connect(id sim.EntityID, info protocol.Userinfo) error {
	if err := r.vet(id, info); err != nil {
		return err
	}
	r.seats[id] = seat{taken: true, info: info}
	r.claim(id)
	return nil
}

// ConnectBot admits a player who needs no password and reads no pages.
func (r *Roster) ConnectBot(id sim.EntityID, info protocol.Userinfo) {
	r.seats[id] = seat{taken: true, bot: true, info: info}
	r.claim(id)
}

// vet checks that a player may take the part that its userinfo asks for.
func (r *Roster) vet(id sim.EntityID, info protocol.Userinfo) error {
	w := r.w
	if !w.AllowsSpectators || !wantsToWatch(info) {
		if !opens(info.Get("password"), w.Password) {
			return refusal("This server needs a password, and yours is not it.")
		}
		return nil
	}
	if !opens(info.Get("spectator"), w.SpectatorPassword) {
		return refusal("To watch, set spectator to this server's spectator password.")
	}
	watchers := 0
	for other := 1; other <= w.MaxPlayers; other++ {
		if p := Of(w.At(sim.EntityID(other))); p != nil && other != int(id) && p.Profile.Spectator {
			watchers++
		}
	}
	if watchers >= w.MaxSpectators {
		return refusal("There is no room for another spectator.")
	}
	return nil
}

// refusal is an error whose text is a sentence for a player to read.
func refusal(sentence string) error { return errors.New(sentence) }

func opens(given, password string) bool {
	return password == "" || password == "none" || subtle.ConstantTimeCompare([]byte(given), []byte(password)) == 1
}

// claim gives a seat its entity: one that a save left under the same name, or else in
// the same slot, or else a new one.
func (r *Roster) claim(id sim.EntityID) {
	w, name := r.w, profileOf(r.w, r.seats[id].info).Name
	if p := Of(w.At(id)); p == nil || p.Profile.Name != name {
		for other := sim.EntityID(1); int(other) <= w.MaxPlayers; other++ {
			if q := Of(w.At(other)); q != nil && q.Profile.Name == name && q.Stage != Playing && !r.owns(other) {
				w.SwapPlayers(id, other)
				break
			}
		}
	}
	if Of(w.At(id)) == nil {
		entity.Attach[Player](w, w.CreatePlayer(id)).Loadout = NewLoadout()
	}
	p := Of(w.At(id))
	p.Bot = r.seats[id].bot
	if w.ChosenTeams {
		p.Team = r.seats[id].team
	}
	r.UserinfoChanged(id, r.seats[id].info)
}

// owns reports whether the entity in a slot is that of the player who sits there.
func (r *Roster) owns(id sim.EntityID) bool {
	return r.seats[id].taken && profileOf(r.w, r.seats[id].info).Name == Of(r.w.At(id)).Profile.Name
}

// UserinfoChanged takes in a player's new name, skin and preferences.
func (r *Roster) UserinfoChanged(id sim.EntityID, info protocol.Userinfo) {
	r.seats[id].info = info
	r.seats[id].told.follow(info)
	if p := Of(r.w.At(id)); p != nil {
		p.Profile, p.password = profileOf(r.w, info), info.Get("password")
		p.ShowSkin(r.w, r.w.At(id))
	}
}

// Begin puts a player who has loaded the level into it.
func (r *Roster) Begin(id sim.EntityID) {
	w := r.w
	e := w.At(id)
	p := Of(e)
	if p == nil || p.Stage == Playing {
		return
	}
	r.seats[id].told.forget()
	stage := p.Stage
	p.Stage, p.lastAngles = Playing, [3]int16{}
	if stage == Resuming {
		w.Link(e)
	} else {
		p.Record.Joined, p.Watching = w.Now, p.Profile.Spectator
		RulesetOf(w).Enter(w, e)
		p.spawn(w, e)
	}
	if w.Exit.Intermission {
		p.lookOn(w, e)
	}
	if w.MaxPlayers > 1 {
		w.Flash(e, protocol.FlashLogin, false)
		w.Broadcast(protocol.PrintHigh, p.Profile.Name+" has arrived.\n")
	}
	if stage == Resuming {
		r.sendPage(e, p, server.Reliable)
	}
	r.publish(e, p)
}

// Disconnect takes a player out of the game.
func (r *Roster) Disconnect(id sim.EntityID) {
	r.seats[id] = seat{}
	if r.w == nil {
		return
	}
	w, e := r.w, r.w.At(id)
	p := Of(e)
	if p == nil {
		return
	}
	if p.Stage == Playing && w.MaxPlayers > 1 {
		w.Broadcast(protocol.PrintHigh, p.Profile.Name+" has left.\n")
		w.Flash(e, protocol.FlashLogout, false)
	}
	if p.Stage == Playing {
		RulesetOf(w).Leave(w, e)
	}
	w.Vacate(e)
	w.SetConfig(protocol.PlayerConfig(int(id)-1), "")
}

// Traveller is a player between two levels.
type Traveller struct {
	id     sim.EntityID
	player Player
}

// Depart takes the players out of a level that has ended, with what they carry.
func (r *Roster) Depart() (travellers []Traveller) {
	if r.w == nil {
		return nil
	}
	for id := sim.EntityID(1); int(id) <= r.w.MaxPlayers; id++ {
		e := r.w.At(id)
		p := Of(e)
		if p == nil {
			continue
		}
		r.seats[id].team = p.Team
		if p.Stage != Arriving && e.Health > 0 {
			p.Loadout = Loadout{p.Gear.Bag, min(e.Health, e.MaxHealth), e.MaxHealth, e.Flags & (entity.God | entity.NoTarget)}
		}
		travellers = append(travellers, Traveller{id, Player{Profile: p.Profile, Record: p.Record, Loadout: p.Loadout, Help: p.Help}})
		r.w.Forget(e)
	}
	return travellers
}

// Arrive moves the roster to a level, with any players from the one before. Those who
// come to a new unit leave shared keys behind.
func (r *Roster) Arrive(w *entity.World, travellers []Traveller, newUnit bool) {
	r.w, r.collider.w = w, w
	for _, traveller := range travellers {
		if int(traveller.id) > w.MaxPlayers {
			continue
		}
		p := entity.Attach[Player](w, w.CreatePlayer(traveller.id))
		*p = traveller.player
		if newUnit && w.SharedItems {
			p.Loadout.Bag.CopyKeys(&item.Bag{})
		}
	}
	for id := sim.EntityID(1); int(id) <= w.MaxPlayers; id++ {
		if e := w.At(id); Of(e) != nil && Of(e).Stage == Playing {
			Of(e).Stage = Resuming
			w.Unlink(e)
		}
	}
	for id := sim.EntityID(1); int(id) <= w.MaxPlayers; id++ {
		r.seats[id].shared = (server.Player{Ping: r.seats[id].shared.Ping})
		if r.seats[id].taken {
			r.claim(id)
		} else {
			w.SetConfig(protocol.PlayerConfig(int(id)-1), "")
		}
	}
}

// BeforeTick does what players' commands since the last tick have asked for.
func (r *Roster) BeforeTick() {
	if r.w.Exit.Intermission {
		return
	}
	for e, p := range playing(r.w) {
		if r.w.AllowsSpectators && p.Profile.Spectator != p.Watching {
			r.changeSides(e, p)
		}
		p.act(r.w, e)
	}
}

// AfterTick lets the level act on the players, and works out what each one sees.
func (r *Roster) AfterTick() {
	w := r.w
	for e, p := range playing(w) {
		if !w.Exit.Intermission {
			p.react(w, e)
		}
	}
	for e, p := range playing(w) {
		r.report(e, p)
		r.updatePage(e, p)
	}
	for e, p := range playing(w) {
		p.news = news{}
		p.follow(w, e)
		r.publish(e, p)
	}
}
