// Package hudinfo is what the built-in rules tell a client that draws the match HUD. It
// travels in general config strings that are sent to that client alone, so demos keep it
// and other engines ignore it. docs/hud.md describes it as it goes over the wire.
package hudinfo

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// The userinfo keys with which a client asks, by the value 1.
const (
	WantsHUD         = "matchhud"
	WantsFirstPerson = "firstperson"
)

// MaxPlayers is the most slots that have a [Row]. A larger server has no match HUD.
const MaxPlayers = 240

// StatClock holds the seconds to the time limit or, with no limit, -1 less the seconds played.
const StatClock = 31

// The config strings. The first two hold a state, and the others an event each time they arrive.
var (
	StatusConfig  = protocol.GeneralConfig(500)
	ArsenalConfig = protocol.GeneralConfig(501)
	KillConfig    = protocol.GeneralConfig(502)
	BlowsConfig   = protocol.GeneralConfig(503)
)

// RowConfig holds the [Row] of a player, or nothing if its slot is free.
func RowConfig(player sim.EntityID) protocol.ConfigIndex {
	return protocol.GeneralConfig(255 + int(player))
}

// Stage is what a player can do just now.
type Stage uint8

// The stages.
const (
	Alive    Stage = iota
	Dying          // it may not come back yet
	Dead           // fire brings it back
	Watching       // as a spectator
	Ended          // the match is over
	Leaving        // and a key goes on to the next
)

// Page is which layout the server has the player look at.
type Page uint8

// The pages.
const (
	NoPage Page = iota
	Scores
	OtherPage
	TeamPage // the choice of a team
)

// Status is the situation of the player who is told.
type Status struct {
	Match        bool // as opposed to a campaign
	Stage        Stage
	Page         Page
	FragLimit    int
	Killer       sim.EntityID // of a dead player, if it is another
	Following    sim.EntityID
	SameMap      bool // the next match is on this one
	CaptureLimit int
}

// The mark tells the strings from a mod's own.
const statusFormat = "q2vk-hud %t %d %d %d %d %d %t %d"

func (s Status) String() string {
	return fmt.Sprintf(statusFormat, s.Match, s.Stage, s.Page, s.FragLimit, s.Killer, s.Following, s.SameMap, s.CaptureLimit)
}

// ParseStatus reads a [Status].
func ParseStatus(text string) (s Status, ok bool) {
	const needed = 7 // older demos end there
	fields, _ := fmt.Sscanf(text, statusFormat, &s.Match, &s.Stage, &s.Page, &s.FragLimit, &s.Killer, &s.Following, &s.SameMap, &s.CaptureLimit)
	if fields < needed || !isSlot(s.Killer) || !isSlot(s.Following) {
		return Status{}, false
	}
	return s, true
}

func isSlot(id sim.EntityID) bool { return int(id) >= 0 && int(id) <= MaxPlayers }

// Row is a player's line on the scoreboard.
type Row struct {
	Score, Deaths int
	Accuracy      int // percent, or -1 before the first shot
	Ping          int // milliseconds, or -1 for a bot
	Watching      bool
}

func (r Row) String() string { return fmt.Sprint(r.Score, r.Deaths, r.Accuracy, r.Ping, r.Watching) }

// ParseRow reads a [Row].
func ParseRow(text string) (r Row, ok bool) {
	_, err := fmt.Sscan(text, &r.Score, &r.Deaths, &r.Accuracy, &r.Ping, &r.Watching)
	return r, err == nil
}

// Weapon is an index into [Weapons].
type Weapon uint8

// NoWeapon is the means of a death by anything else.
const NoWeapon = Weapon(len(Weapons))

// Weapons has each weapon's name, as the command "use" takes it, and its picture.
var Weapons = [...]struct{ Name, Icon string }{
	{"Blaster", "w_blaster"}, {"Shotgun", "w_shotgun"}, {"Super Shotgun", "w_sshotgun"}, {"Machinegun", "w_machinegun"},
	{"Chaingun", "w_chaingun"}, {"Grenades", "a_grenades"}, {"Grenade Launcher", "w_glauncher"}, {"Rocket Launcher", "w_rlauncher"},
	{"HyperBlaster", "w_hyperblaster"}, {"Railgun", "w_railgun"}, {"BFG10K", "w_bfg"}, {"Grapple", "w_grapple"},
}

// The values of [Arsenal.Shots] that are no count.
const (
	Missing = -1
	Endless = -2
)

// Arsenal is the weapons that a player carries.
type Arsenal struct {
	Held  Weapon
	Shots [len(Weapons)]int // that each has ammunition for
}

func (a Arsenal) String() string {
	return fmt.Sprint(a.Held, " ", strings.Trim(fmt.Sprint(a.Shots), "[]"))
}

// ParseArsenal reads an [Arsenal].
func ParseArsenal(text string) (a Arsenal, ok bool) {
	fields := []any{&a.Held}
	for i := range a.Shots {
		fields = append(fields, &a.Shots[i])
	}
	_, err := fmt.Sscan(text, fields...)
	return a, err == nil && a.Held <= NoWeapon
}

// Kill is a player's death.
type Kill struct {
	Victim, Killer sim.EntityID // the killer is 0 unless it is another player
	Weapon         Weapon
}

func (k Kill) String() string { return fmt.Sprint(k.Victim, k.Killer, k.Weapon) }

// ParseKill reads a [Kill].
func ParseKill(text string) (k Kill, ok bool) {
	_, err := fmt.Sscan(text, &k.Victim, &k.Killer, &k.Weapon)
	return k, err == nil && k.Victim != 0 && isSlot(k.Victim) && isSlot(k.Killer) && k.Weapon <= NoWeapon
}

// Blows is the damage between a player and others in one tick, before armour.
type Blows struct {
	Dealt, Taken int
	Yaw          int // towards the last attacker, in degrees
}

func (b Blows) String() string { return fmt.Sprint(b.Dealt, b.Taken, b.Yaw) }

// ParseBlows reads [Blows].
func ParseBlows(text string) (b Blows, ok bool) {
	_, err := fmt.Sscan(text, &b.Dealt, &b.Taken, &b.Yaw)
	return b, err == nil
}
