package game

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// variables are the operator's settings.
type variables struct {
	skill, cheats, dmflags, fragLimit, timeLimit, mapList *console.Var
	password, spectatorPassword, maxSpectators            *console.Var
	gravity, maxVelocity, airAccelerate                   *console.Var
	floodMessages, floodWindow, floodWait                 *console.Var
	runPitch, runRoll, bobPitch, bobRoll, bobUp           *console.Var
	gametype                                              *console.Var
	teams                                                 teamVariables

	gravityChanges uint64 // when the level's gravity was last set
}

func declare(c *console.Console) variables {
	const shown, latched = console.Serverinfo, console.Latched
	return variables{
		skill:     c.Var("skill", "1", latched, "How hard the campaign is, from 0 to 3.").Within(0, 3),
		cheats:    c.Var("cheats", "0", shown|latched, "Allow cheats with several players."),
		dmflags:   c.Var("dmflags", "16", shown, "The sum of the deathmatch options."),
		fragLimit: c.Var("fraglimit", "0", shown, "The frags that end a deathmatch level; 0 for no limit.").Within(0, math.MaxInt32),
		timeLimit: c.Var("timelimit", "0", shown, "The minutes that a deathmatch level lasts; 0 for no limit.").Within(0, math.MaxInt32),
		mapList:   c.Var("sv_maplist", "", 0, "The maps that a deathmatch goes round, with spaces or commas between."),

		gametype: c.Var(cvar.Gametype, teams.Auto, 0, "The kind of deathmatch from the next level: deathmatch, team, ctf, or auto for ctf on a map with flags."),
		teams:    declareTeams(c),

		password:          c.Var("password", "", console.Secret, "What players must give to join."),
		spectatorPassword: c.Var("spectator_password", "", console.Secret, "What spectators must set spectator to."),
		maxSpectators:     c.Var("maxspectators", "4", shown, "How many may watch a deathmatch.").Within(0, protocol.MaxPlayers),

		gravity:       c.Var("sv_gravity", "800", 0, "Gravity, in levels that do not set their own."),
		maxVelocity:   c.Var("sv_maxvelocity", "2000", 0, "The top speed of thrown things along each axis."),
		airAccelerate: c.Var("sv_airaccelerate", "0", latched, "Let deathmatch players steer in the air."),

		runPitch: c.Var("run_pitch", "0.002", 0, "How far running forward tilts the view.").Within(-1, 1),
		runRoll:  c.Var("run_roll", "0.005", 0, "How far running sideways rolls the view.").Within(-1, 1),
		bobPitch: c.Var("bob_pitch", "0.002", 0, "How far each step tilts the view.").Within(-1, 1),
		bobRoll:  c.Var("bob_roll", "0.002", 0, "How far each step rolls the view.").Within(-1, 1),
		bobUp:    c.Var("bob_up", "0.005", 0, "How far each step raises the view.").Within(-1, 1),

		floodMessages: c.Var("flood_msgs", "4", 0, "How many chat lines are a flood, up to 10; 0 allows any.").Within(0, 10),
		floodWindow:   c.Var("flood_persecond", "4", 0, "The seconds in which flood_msgs are counted."),
		floodWait:     c.Var("flood_waitdelay", "10", 0, "The seconds for which a flooder is muted."),
	}
}

// rules returns the settings that hold for a whole level.
func (v *variables) rules(engine server.Engine, start server.Start) entity.Rules {
	chosen, ok := ruleset.For(start, v.gametype.String())
	if !ok {
		engine.Warn(fmt.Sprintf("sv_gametype is %q, which is not auto, deathmatch, team or ctf, so this is a deathmatch", v.gametype.String()))
	}
	rules := entity.Rules{Ruleset: chosen, Skill: entity.Skill(v.skill.Int())}
	rules.Properties = rules.Ruleset.Properties()
	rules.Cheats = rules.FreeCheats || v.cheats.Bool()
	if rules.AirControl {
		rules.AirAccelerate = v.airAccelerate.Float()
	}
	return rules
}

// announce tells clients the settings that their prediction needs.
func (v *variables) announce(w *entity.World) {
	air := "0"
	if w.AirAccelerate != 0 {
		air = v.airAccelerate.String()
	}
	w.SetConfig(protocol.ConfigAirAccelerate, air)
}

// refresh passes on the settings that may change during play.
func (v *variables) refresh(w *entity.World) {
	const day = 24 * 60 * 60
	w.Options = entity.Options(v.dmflags.Int()) & w.AllowedOptions
	w.FragLimit, w.TimeLimit = v.fragLimit.Int(), v.timeLimit.Float()
	w.TeamRules = v.teams.rules()
	w.MaxVelocity = mgl32.Abs(v.maxVelocity.Float())
	w.Gait = entity.Gait{
		RunPitch: v.runPitch.Float(), RunRoll: v.runRoll.Float(),
		BobPitch: v.bobPitch.Float(), BobRoll: v.bobRoll.Float(), BobUp: v.bobUp.Float(),
	}
	w.Password, w.SpectatorPassword, w.MaxSpectators = v.password.String(), v.spectatorPassword.String(), v.maxSpectators.Int()
	w.FloodMessages = v.floodMessages.Int()
	w.FloodWindow = entity.Duration(mgl32.Clamp(v.floodWindow.Float(), 0, day))
	w.FloodWait = entity.Duration(mgl32.Clamp(v.floodWait.Float(), 0, day))
	if changes := v.gravity.Changes(); changes != v.gravityChanges {
		v.gravityChanges, w.Gravity = changes, v.gravity.Float()
	}
}
