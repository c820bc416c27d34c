package sandbox

import (
	"maps"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

// harmless lists the player's settings that a server may read.
var harmless = strings.Fields(`name skin gender rate fov hand msg uf allow_download vid_maxfps
	cl_commandrate cl_predict cl_gun cl_run cl_anglespeedkey cl_pitchspeed cl_yawspeed cl_forwardspeed cl_sidespeed cl_upspeed`)

// settingPrefixes tell other engines' variables from commands for the game.
var settingPrefixes = strings.Fields("cl_ con_ gl_ m_ net_ r_ s_ scr_ sw_ vid_")

// A variable is one that the server has set.
type variable struct {
	value    string
	userinfo bool
	// covers is the player's variable of that name, if any. Once the player changes
	// that, the server's value no longer counts.
	covers  *console.Var
	changes uint64
}

func (v variable) inForce() bool { return v.covers == nil || v.covers.Changes() == v.changes }

// SetMod gives the value of $game.
func (s *Sandbox) SetMod(mod string) { s.mod = mod }

// fact answers what a server may ask and not change, so that the answer stays true.
func (s *Sandbox) fact(name string) (value string, ok bool) {
	switch name {
	case cvar.Version:
		return trim("q2vk " + strings.TrimPrefix(cvar.String(s.player, cvar.Version), "q2vk ")), true
	case cvar.Game:
		return s.mod, true
	case "timescale": // the player's is for demos alone
		return "1", true
	}
	return "", false
}

func (s *Sandbox) value(name string) string {
	name = strings.ToLower(name)
	if value, ok := s.fact(name); ok {
		return value
	}
	if v, ok := s.variables[name]; ok && v.inForce() {
		return v.value
	}
	if name == "cl_maxfps" { // elsewhere, this is the rate of commands
		name = cvar.ClCommandRate
	}
	if v := s.player.Lookup(name); v != nil && v.Flags()&console.Secret == 0 && slices.Contains(harmless, name) {
		return v.String()
	}
	return ""
}

// isVariable leaves out the variables that the player has made up, whose names are private too.
func (s *Sandbox) isVariable(name string) bool {
	_, own := s.variables[name]
	_, isFact := s.fact(name)
	declared := s.player.Lookup(name)
	return own || isFact || declared != nil && declared.Help() != "" ||
		slices.ContainsFunc(settingPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// set runs "set NAME VALUE [u|s]".
func (s *Sandbox) set(c Command) {
	if len(c.Args) < 2 {
		return
	}
	value, userinfo := c.Args[1:], c.Name == "setu"
	if len(value) == 2 && (value[1] == "u" || value[1] == "s") {
		value, userinfo = value[:1], value[1] == "u"
	}
	s.assign(strings.ToLower(c.Args[0]), strings.Join(value, " "), userinfo)
}

func (s *Sandbox) assign(name, value string, userinfo bool) {
	old, known := s.variables[name]
	_, isFact := s.fact(name)
	v := variable{value: value, userinfo: userinfo || old.userinfo, covers: s.player.Lookup(name)}
	switch {
	case isFact || name == cvar.Spectator || v.covers != nil && v.covers.Flags()&console.Secret != 0:
		s.refuse("set " + name)
		return
	case !known && len(s.variables) >= MaxVariables:
		s.refuse("too many variables")
		return
	case v.covers != nil:
		v.changes = v.covers.Changes()
		v.userinfo = v.userinfo || v.covers.Flags()&console.Userinfo != 0
	}
	s.variables[name] = v
	if v.userinfo && v != old {
		s.changes++
	}
}

// UserinfoChanges grows whenever [Sandbox.Amend] may give another result.
func (s *Sandbox) UserinfoChanges() uint64 { return s.changes }

// Amend lays the server's keys over the player's userinfo, as far as they fit.
func (s *Sandbox) Amend(info protocol.Userinfo) protocol.Userinfo {
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		v := s.variables[name]
		// A name that the userinfo would have to mend might come out as "password".
		if !v.userinfo || !v.inForce() || protocol.Userinfo("").With(name, "1").Get(name) == "" {
			continue
		}
		if amended := info.With(name, v.value); amended.Validate() == nil {
			info = amended
		}
	}
	return info
}

// Renewed returns the sandbox for the player's return to the same server. It holds only
// the userinfo keys that the server has added, by which a mod knows who dropped out.
func (s *Sandbox) Renewed() *Sandbox {
	next := New(s.player, s.refuse)
	for name, v := range s.variables {
		if v.userinfo && v.covers == nil {
			next.variables[name] = v
		}
	}
	return next
}
