package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/bot"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// bots is the players that the game itself controls. They outlast levels.
type bots struct {
	game          *game
	wanted, skill *console.Var
	members       []*botPlayer
	view          *botView // nil until the level has a bot
}

// botPlayer is a bot's seat in the match.
type botPlayer struct {
	id      sim.EntityID
	name    string
	skill   entity.Skill
	ownPick bool // its skill was chosen for it, and does not follow bot_skill

	mind   *bot.Bot
	self   bot.Self
	angles [3]int16 // of its last command
	stay   bot.Stay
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

func (b *bots) register(g *game) {
	c := g.console
	b.game = g
	b.wanted = c.Var("bots", "0", 0, "How many bots a deathmatch has, up to one fewer than maxclients.").Within(0, protocol.MaxPlayers)
	b.skill = c.Var("bot_skill", "1", console.Archive, "How well bots play, from 0 to 3.").Within(0, 3)
	c.Command("addbot", "[NAME] [SKILL]: Add a bot to the deathmatch.", b.invite)
	c.Command("removebot", "[NAME|all]: Remove a bot, by default the newest.", b.dismiss).Completes(b.names)
}

// command serves the spelling that other games use: sv addbot.
func (b *bots) command(args []string) bool {
	if args[0] != "addbot" && args[0] != "removebot" {
		return false
	}
	if err := b.game.console.Call(args...); err != nil {
		b.game.console.Printf("%v\n", err)
	}
	return true
}

func (b *bots) names() (names []string) {
	for _, member := range b.members {
		names = append(names, member.name)
	}
	return names
}

func (b *bots) invite(args []string) error {
	if b.game.w == nil || !b.game.w.Deathmatch() {
		return errors.New("bots play only in a deathmatch: set deathmatch 1 and start a map")
	}
	member := new(botPlayer)
	if last := len(args) - 1; last >= 0 {
		if skill, err := strconv.Atoi(args[last]); err == nil {
			if skill < 0 || skill > int(entity.Nightmare) {
				return fmt.Errorf("a bot's skill is from 0 to 3, not %d", skill)
			}
			member.skill, member.ownPick, args = entity.Skill(skill), true, args[:last]
		}
	}
	member.name = strings.Join(args, " ")
	if err := b.seat(member); err != nil {
		return err
	}
	b.wanted.Set(strconv.Itoa(max(len(b.members), b.wanted.Int())))
	return nil
}

// seat gives a bot a slot, and puts it into the level.
func (b *bots) seat(member *botPlayer) error {
	g := b.game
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
	if member.id, ok = g.engine.AddBot(member.name); !ok {
		return errors.New("there is no free slot for a bot: raise maxclients and start the map again")
	}
	b.members = append(b.members, member)
	const longestName = 15 // in bytes, which may end inside a letter
	g.roster.ConnectBot(member.id, info.With("name", strings.ToValidUTF8(member.name[:min(len(member.name), longestName)], "")))
	b.enter(member)
	return nil
}

func (b *bots) enter(member *botPlayer) {
	g := b.game
	if b.view == nil {
		b.view = newBotView(g.w)
	}
	member.mind = bot.New(member.id, &b.view.Arena, b.skillOf(member), g.w.Random.Uint64())
	member.angles, member.stay, member.stuck = [3]int16{}, bot.Stay{}, 0
	g.roster.Begin(member.id)
}

func (b *bots) skillOf(member *botPlayer) entity.Skill {
	if member.ownPick {
		return member.skill
	}
	return entity.Skill(min(max(b.skill.Int(), 0), int(entity.Nightmare)))
}

func (b *bots) named(name string) *botPlayer {
	for _, member := range b.members {
		if strings.EqualFold(member.name, name) {
			return member
		}
	}
	return nil
}

func (b *bots) dismiss(args []string) error {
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
	b.wanted.Set(strconv.Itoa(len(b.members))) // or another would take its place
	return nil
}

func (b *bots) drop(member *botPlayer) {
	b.game.engine.Drop(member.id, "removed")
	b.disconnect(member.id)
}

func (b *bots) dropAll() {
	for len(b.members) > 0 {
		b.drop(b.members[0])
	}
}

func (b *bots) disconnect(id sim.EntityID) {
	b.members = slices.DeleteFunc(b.members, func(member *botPlayer) bool { return member.id == id })
}

// start brings the bots into a new level.
func (b *bots) start() {
	b.view = nil
	if !b.game.w.Deathmatch() {
		b.dropAll()
		return
	}
	for _, member := range b.members {
		b.enter(member)
	}
	b.makeUpNumbers()
}

func (b *bots) makeUpNumbers() {
	for len(b.members) > max(b.wanted.Int(), 0) {
		b.drop(b.members[len(b.members)-1])
	}
	for len(b.members) < min(b.wanted.Int(), b.game.w.MaxPlayers-1) {
		if b.seat(new(botPlayer)) != nil {
			return // people have the other slots
		}
	}
}

// tick has every bot play for one tick. Its commands are as short at 10 Hz as at 40.
func (b *bots) tick() {
	w := b.game.w
	if !w.Deathmatch() {
		return
	}
	if w.Every(entity.Frame * 5) {
		b.makeUpNumbers()
	}
	if len(b.members) == 0 {
		return
	}
	b.view.refresh(w)
	for _, member := range b.members {
		member.mind.SetSkill(b.skillOf(member))
		for elapsed := time.Duration(0); elapsed < w.Tick; elapsed += nav.Step {
			b.play(member, w.Now+elapsed)
		}
		b.timeStay(member)
	}
}

// play asks a bot for its next move, which goes the way of any player's.
func (b *bots) play(member *botPlayer, now time.Duration) {
	g := b.game
	describeSelf(&member.self, g.w, g.w.At(member.id), member.angles)
	action := member.mind.Think(&member.self, now)
	if action.Use != item.None {
		g.Command(member.id, []string{"use", action.Use.String()})
	}
	if action.GiveUp {
		g.Command(member.id, []string{"kill"})
	}
	member.angles = action.Command.Angles
	g.Think(member.id, action.Command)
}

// timeStay measures how stuck a bot gets, by where its body is and not by what it thinks.
func (b *bots) timeStay(member *botPlayer) {
	w := b.game.w
	if e := w.At(member.id); e.Is(entity.Dead) || w.Exit.Intermission {
		member.stay = bot.Stay{}
	} else {
		member.stuck = max(member.stuck, member.stay.Observe(e.State.Origin, w.Now))
	}
	b.game.Player(member.id).LongestStuck = member.stuck
}
