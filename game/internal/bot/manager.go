package bot

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// Manager seats the bots and sends their commands. They outlast levels.
type Manager struct {
	console       *console.Console
	roster        *player.Roster
	wanted, skill *console.Var
	members       []*seat

	engine server.Engine
	w      *entity.World // nil before the first level
	view   *view         // nil until the level has a bot
}

// seat is a bot's place in the match.
type seat struct {
	id      sim.EntityID
	name    string
	skill   entity.Skill
	ownPick bool // its skill was chosen for it, and does not follow bot_skill

	mind   *Bot // nil until it first moves on a level
	seed   uint64
	self   Self
	angles [3]int16 // of its last command
	stay   Stay
	stuck  time.Duration // its longest stay on this level
}

var (
	botNames = [...]string{
		"Anvil", "Brisk", "Cinder", "Dynamo", "Ember", "Flint", "Gasket", "Hex",
		"Ingot", "Jolt", "Kiln", "Lathe", "Mallet", "Nickel", "Ohm", "Piston",
	}
	botSkins = [...]string{
		"male/major", "male/pointman", "male/scout", "male/razor", "male/flak", "male/psycho", "male/cipher", "male/sniper",
	}
)

// NewManager declares the bots' variables and commands on a console.
func NewManager(c *console.Console, roster *player.Roster) *Manager {
	b := &Manager{console: c, roster: roster}
	b.wanted = c.Var("bots", "0", 0, "How many bots a deathmatch has, up to one fewer than maxclients.").Within(0, protocol.MaxPlayers)
	b.skill = c.Var("bot_skill", "1", console.Archive, "How well bots play, from 0 to 3.").Within(0, 3)
	c.Command("addbot", "[NAME] [SKILL]: Add a bot to the deathmatch.", b.invite)
	c.Command("removebot", "[NAME|all]: Remove a bot, by default the newest.", b.dismiss).Completes(b.Names)
	return b
}

// Command serves the spelling that other games use: sv addbot.
func (b *Manager) Command(args []string) bool {
	if args[0] != "addbot" && args[0] != "removebot" {
		return false
	}
	if err := b.console.Call(args...); err != nil {
		b.console.Printf("%v\n", err)
	}
	return true
}

// Names lists the bots, oldest first.
func (b *Manager) Names() (names []string) {
	for _, member := range b.members {
		names = append(names, member.name)
	}
	return names
}

func (b *Manager) invite(args []string) error {
	if b.w == nil || !b.w.AllowsBots {
		return errors.New("bots play only in a deathmatch: set deathmatch 1 and start a map")
	}
	member := new(seat)
	if last := len(args) - 1; last >= 0 {
		if skill, err := strconv.Atoi(args[last]); err == nil {
			if skill < 0 || skill > int(entity.Nightmare) {
				return fmt.Errorf("a bot's skill is from 0 to 3, not %d", skill)
			}
			member.skill, member.ownPick, args = entity.Skill(skill), true, args[:last]
		}
	}
	member.name = strings.Join(args, " ")
	if err := b.admit(member); err != nil {
		return err
	}
	b.wanted.SetInt(max(len(b.members), b.wanted.Int()))
	return nil
}

// admit gives a bot a slot, and puts it into the level.
func (b *Manager) admit(member *seat) error {
	for i := 0; member.name == ""; i++ {
		name := botNames[i%len(botNames)]
		if round := i / len(botNames); round > 0 {
			name += strconv.Itoa(round + 1)
		}
		if b.named(name) == nil {
			member.name = name
		}
	}
	// Hand 2 holds the gun in the middle, so that shots go where the bot looks.
	info := protocol.Userinfo("").With("name", member.name).With("hand", "2").With("skin", botSkins[len(b.members)%len(botSkins)])
	switch {
	case info.Get("name") != member.name:
		return fmt.Errorf("a bot cannot be called %q", member.name)
	case b.named(member.name) != nil:
		return fmt.Errorf("there is a bot called %q already", member.name)
	}
	var ok bool
	member.id, ok = b.engine.AddBot(member.name)
	if !ok {
		return errors.New("there is no free slot for a bot: raise maxclients and start the map again")
	}
	b.members = append(b.members, member)
	const longestName = 15 // in bytes, which may end inside a letter
	b.roster.ConnectBot(member.id, info.With("name", strings.ToValidUTF8(member.name[:min(len(member.name), longestName)], "")))
	b.enter(member)
	return nil
}

// Routes waits for the survey of a level, which begins when it is first needed.
func (b *Manager) Routes(w *entity.World) *nav.Graph { return b.viewOf(w).routes() }

func (b *Manager) viewOf(w *entity.World) *view {
	b.keepViewOf(w)
	if b.view == nil {
		b.view = newView(w)
	}
	return b.view
}

// keepViewOf drops the view of any other level.
func (b *Manager) keepViewOf(w *entity.World) {
	if b.view != nil && b.view.level != w {
		b.view.survey.Abandon()
		b.view = nil
	}
}

func (b *Manager) enter(member *seat) {
	b.viewOf(b.w)
	member.mind, member.seed = nil, b.w.Random.Uint64()
	member.angles, member.stay, member.stuck = [3]int16{}, Stay{}, 0
	b.roster.Begin(member.id)
}

func (b *Manager) skillOf(member *seat) entity.Skill {
	if member.ownPick {
		return member.skill
	}
	return entity.Skill(min(max(b.skill.Int(), 0), int(entity.Nightmare)))
}

func (b *Manager) named(name string) *seat {
	for _, member := range b.members {
		if strings.EqualFold(member.name, name) {
			return member
		}
	}
	return nil
}

func (b *Manager) dismiss(args []string) error {
	name := strings.Join(args, " ")
	switch member := b.named(name); {
	case len(b.members) == 0:
		return errors.New("there are no bots")
	case member != nil:
		b.drop(member)
	case name == "":
		b.drop(b.members[len(b.members)-1])
	case name == "all":
		b.dropAll()
	default:
		return fmt.Errorf("there is no bot called %q", name)
	}
	b.wanted.SetInt(len(b.members)) // or another would take its place
	return nil
}

func (b *Manager) drop(member *seat) {
	b.engine.Drop(member.id, "removed")
	b.Disconnect(member.id)
}

func (b *Manager) dropAll() {
	for len(b.members) > 0 {
		b.drop(b.members[0])
	}
}

// Disconnect forgets a player, if it is a bot.
func (b *Manager) Disconnect(id sim.EntityID) {
	b.members = slices.DeleteFunc(b.members, func(member *seat) bool { return member.id == id })
}

// Start brings the bots into a new level.
func (b *Manager) Start(engine server.Engine, w *entity.World) {
	b.engine, b.w = engine, w
	b.keepViewOf(w)
	if !b.w.AllowsBots {
		b.dropAll()
		return
	}
	for _, member := range b.members {
		b.enter(member)
	}
	b.makeUpNumbers()
}

func (b *Manager) makeUpNumbers() {
	for len(b.members) > max(b.wanted.Int(), 0) {
		b.drop(b.members[len(b.members)-1])
	}
	for len(b.members) < min(b.wanted.Int(), b.w.MaxPlayers-1) {
		if b.admit(new(seat)) != nil {
			return // people have the other slots
		}
	}
}

// Tick has every bot play for one tick. Its commands are as short at 10 Hz as at 40.
func (b *Manager) Tick() {
	w := b.w
	if !w.AllowsBots {
		return
	}
	if w.Every(entity.Frame * 5) {
		b.makeUpNumbers()
		b.organize()
	}
	if len(b.members) == 0 {
		return
	}
	if w.Now < b.view.wakeAt {
		b.standBy()
		return
	}
	b.view.refresh(w)
	for _, member := range b.members {
		if member.mind == nil {
			member.mind = New(member.id, &b.view.Arena, b.skillOf(member), member.seed)
		}
		member.mind.SetSkill(b.skillOf(member))
		for elapsed := time.Duration(0); elapsed < w.Tick; elapsed += nav.Step {
			b.play(member, w.Now+elapsed)
		}
		b.timeStay(member)
	}
}

// standBy sends empty commands, without which the bots would hang in the air.
func (b *Manager) standBy() {
	for _, member := range b.members {
		b.roster.Think(member.id, sim.Command{Msec: uint8(b.w.Tick.Milliseconds())})
		b.timeStay(member)
	}
}

// play asks a bot for its next move, which goes the way of any player's.
func (b *Manager) play(member *seat, now time.Duration) {
	describeSelf(&member.self, b.w, b.w.At(member.id), member.angles)
	action := member.mind.Think(&member.self, now)
	if action.Use != item.None {
		b.roster.Command(member.id, []string{"use", action.Use.String()})
	}
	if action.Say != "" {
		b.roster.Command(member.id, []string{"say_team", action.Say})
	}
	if action.GiveUp {
		b.roster.Command(member.id, []string{"kill"})
	}
	member.angles = action.Command.Angles
	b.roster.Think(member.id, action.Command)
}

// timeStay measures how stuck a bot gets, by where its body is and not by what it thinks.
func (b *Manager) timeStay(member *seat) {
	w := b.w
	if e := w.At(member.id); e.Is(entity.Dead) || w.Exit.Intermission {
		member.stay = Stay{}
	} else {
		member.stuck = max(member.stuck, member.stay.Observe(e.State.Origin, w.Now))
	}
	b.roster.Shared(member.id).LongestStuck = member.stuck
}
