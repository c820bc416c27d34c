package gameapi

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// TimeoutVariable limits how long one call into a mod may take.
const TimeoutVariable = "sv_mod_timeout"

// modHelp describes every variable that a mod has declared, and tells those from the engine's.
const modHelp = "A variable of the mod."

// settings are the variables that the engine has for the sake of mods.
type settings struct {
	timeout, frameRate, gameFeatures, airAccelerate, bots *console.Var
}

// Declare declares the variables that mods take for granted, and those that say how they are run.
func Declare(c *console.Console) { declareSettings(c) }

func declareSettings(c *console.Console) *settings {
	const shown, latched = console.Serverinfo, console.Latched
	c.Var(cvar.Skill, "1", latched, "How hard the campaign is, from 0 to 3.")
	c.Var(cvar.Cheats, "0", shown|latched, "Allow cheats with several players.")
	c.Var(cvar.DMFlags, "16", shown, "The sum of the deathmatch options.")
	c.Var(cvar.FragLimit, "0", shown, "The frags that end a deathmatch level; 0 for no limit.")
	c.Var(cvar.TimeLimit, "0", shown, "The minutes that a deathmatch level lasts; 0 for no limit.")
	c.Var(cvar.Password, "", console.Secret, "What players must give to join.")
	c.Var("spectator_password", "", console.Secret, "What spectators must set spectator to.")
	return &settings{
		timeout:       c.Var(TimeoutVariable, "10", 0, "Seconds after which a mod that does not return has hung; 0 waits for ever.").Within(0, math.MaxInt16),
		frameRate:     c.Var("sv_fps", "0", latched, "Ticks a second for a mod that allows more than 10; 0 leaves it to sv_tick."),
		gameFeatures:  c.Var("g_features", "0", console.ReadOnly, "The Q2PRO features that the mod uses."),
		airAccelerate: c.Var("sv_airaccelerate", "0", latched, "Let deathmatch players steer in the air."),
		bots:          c.Var(cvar.Bots, "0", 0, "Must be 0: q2vk's bots play only by its built-in rules."),
	}
}

func (s *settings) refuseBots(mod string) error {
	if s.bots.Int() > 0 {
		return fmt.Errorf("q2vk's bots play only by its built-in rules, not with %s: set bots to 0, or use the mod's own", mod)
	}
	return nil
}

// offeredTick is the tick for a mod that can vary it: the fastest within sv_fps, if that is set.
func (s *settings) offeredTick(wanted time.Duration) time.Duration {
	switch rate := s.frameRate.Int(); {
	case rate <= 0:
		return wanted
	case rate >= 40:
		return protocol.ClassicTick / 4
	case rate >= 20:
		return protocol.ClassicTick / 2
	}
	return protocol.ClassicTick
}

// ruleVariables are the engine's variables that describe a match, which any mod may read and set.
var ruleVariables = []string{
	cvar.Skill, cvar.Cheats, cvar.DMFlags, cvar.FragLimit, cvar.TimeLimit, cvar.Password, "spectator_password",
	cvar.Deathmatch, cvar.Coop, cvar.MaxClients, cvar.Hostname, "sv_fps", "g_features", "sv_airaccelerate",
}

// MaySet reports whether a variable is a mod's business: one of the rules, or none of the engine's.
func MaySet(v *console.Var) bool {
	return v.Help() == "" || v.Help() == modHelp || slices.Contains(ruleVariables, v.Name())
}

// validName reports whether a name is safe in a config file. The set command reads NAME=VALUE as two words.
func validName(name string) bool {
	const longest = 64
	return name != "" && len(name) <= longest && console.Join(name) == name && !strings.ContainsAny(name, `\/=`)
}
