package client

import (
	"slices"
	"strings"

	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
)

// Most games say a command that they do not know to everyone. These are the ones that
// id's game knows, and then those of its CTF and of the mods that are played most.
var (
	baseCommands = strings.Fields(`help players playerlist putaway invnextw invprevw invnextp invprevp
		steam team ready notready id yes no observer`)
	modCommands = strings.Fields(`unready ghost admin stats warp boot hook unhook grapple hookon hookoff
		vote votemap votekick voteconfig maplist menu commands settings motd join observe spectate chase chasecam autochase
		time timeout timein calltime captain teamname teamskin tskin eskin lockteam unlockteam pickplayer invite accept
		kickplayer talk accuracy oldscore oldstats scores highscores killstats teamstats details login referee
		reload weapon bandage opendoor lens irvision choose radio radioteam radiopartner radiogender radiopower channel
		partner unpartner deny say_partner voice punch sub tkok forgive lock unlock ignore ignorenum ignoreclear
		store recall reset_store replay race`)
)

// commandFilter decides which of the lines that the console does not know go to the server.
type commandFilter struct {
	link    *connection
	replica *replica.Replica
	allowed *console.Var
}

// forward sends on a line, unless it would likely come out as chat.
func (f commandFilter) forward(words []string) bool {
	name, allowed := strings.ToLower(words[0]), strings.Fields(strings.ToLower(f.allowed.String()))
	if slices.Contains(baseCommands, name) {
		return f.link.ForwardOnArrival(words)
	}
	ownRules := hasOwnRules(f.replica)
	if !f.link.onNetwork() && (ownRules || !cvar.Bool(f.link.console, cvar.Listen)) {
		return f.link.Forward(words)
	}
	mod := f.replica.Server().GameDir
	modded := ownRules || mod != "" && !strings.EqualFold(mod, "baseq2")
	if slices.Contains(allowed, name) || slices.Contains(allowed, "*") || modded && slices.Contains(modCommands, strings.TrimLeft(name, "+-")) {
		return f.link.Forward(words)
	}
	f.link.console.Printf("If the server's game has that command, type cmd %s, or add it to %s.\n", console.Join(words[0]), f.allowed.Name())
	return false
}

// hasOwnRules reports whether the game has said that it is q2vk's own, which it does to a
// client that wants the match HUD. The protocol does not tell: q2vk's server runs mods too.
func hasOwnRules(level *replica.Replica) bool {
	_, ok := hudinfo.ParseStatus(level.Config(hudinfo.StatusConfig))
	return ok
}
