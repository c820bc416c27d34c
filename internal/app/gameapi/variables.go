package gameapi

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/server"
)

const (
	maxVariables = 4096
	maxValue     = 4096 // bytes
)

// variables are the copies, in a mod's memory, of the console's variables that it has asked
// for. A mod keeps their addresses, and reads them whenever it likes.
type variables struct {
	byName map[string]*copiedVariable
	// pinned are the values that the mod sees in place of the console's, for this game.
	pinned map[string]string
	stale  []*copiedVariable
}

type copiedVariable struct {
	name          string
	address       Address
	text, pending string
	// The engine frees its own record of these, whatever the mod has written over them.
	textAt, pendingAt Address
	latched, stale    bool
}

func newVariables() variables {
	return variables{byName: map[string]*copiedVariable{}}
}

// pinVariables fixes what describes the game and its folders.
func (m *mod[P]) pinVariables() {
	folder := m.config.Folder
	if folder == "baseq2" {
		folder = ""
	}
	m.variables.pinned = map[string]string{
		cvar.MaxClients: strconv.Itoa(m.match.MaxPlayers),
		cvar.Deathmatch: cvar.Digit(m.match.Mode == server.Deathmatch),
		cvar.Coop:       cvar.Digit(m.match.Mode == server.Coop),
		cvar.Basedir:    ".",
		cvar.Game:       folder,
		"gamedir":       folder,
		"fs_gamedir":    "./" + m.config.Folder,
		"dedicated":     cvar.Digit(m.config.Dedicated),
		"sv_features":   strconv.Itoa(int(offeredFeatures)),
		"sv_fps":        strconv.Itoa(int(time.Second / m.match.Tick)),
	}
	m.settings.gameFeatures.Set("0")
}

// visible returns a variable that the mod may read, or nil.
func (m *mod[P]) visible(name string) *console.Var {
	v := m.config.Console.Lookup(name)
	if v != nil && m.config.Program.Sandboxed() && v.Flags()&console.Secret != 0 && !MaySet(v) {
		return nil
	}
	return v
}

// findVariable returns null for a variable that does not exist.
func (m *mod[P]) findVariable(name string) Address {
	name = strings.ToLower(name)
	if _, pinned := m.variables.pinned[name]; !pinned && m.visible(name) == nil {
		return 0
	}
	return m.copyVariable(name).address
}

func (m *mod[P]) declareVariable(name, initial string, flags variableFlags) Address {
	name = strings.ToLower(name)
	if !validName(name) {
		return 0
	}
	copied := m.copyVariable(name)
	if _, pinned := m.variables.pinned[name]; !pinned {
		m.declareOnConsole(name, initial, flags)
	}
	m.refresh(copied, false)
	copied.latched = copied.latched || flags&variableLatched != 0
	at[variable[P]](m.code, copied.address).flags |= flags
	return copied.address
}

func (m *mod[P]) declareOnConsole(name, initial string, flags variableFlags) {
	c := m.config.Console
	earlier := c.Lookup(name)
	if earlier != nil && earlier.Help() != "" && earlier.Help() != modHelp {
		return // the engine's own keep their flags
	}
	value := initial[:min(len(initial), maxValue)]
	if earlier != nil {
		value = earlier.String()
	}
	shared := console.Text
	for flag, as := range map[variableFlags]console.Flags{
		variableArchive: console.Archive, variableServerinfo: console.Serverinfo,
		variableNoSet: console.ReadOnly, variableLatched: console.Latched,
	} {
		if flags&flag != 0 {
			shared |= as
		}
	}
	if m.config.Program.Sandboxed() {
		shared &^= console.Archive // the user's config is outside its folder
	}
	// Declaring a read-only variable drops what the command line has set, which mods expect to keep.
	if v := c.Var(name, initial[:min(len(initial), maxValue)], shared, modHelp); v.String() != value {
		v.Set(value)
	}
}

// setVariable obeys a variable's flags, unless it is forced or the game has yet to begin.
func (m *mod[P]) setVariable(name, value string, force bool) Address {
	name, value = strings.ToLower(name), value[:min(len(value), maxValue)]
	address := m.declareVariable(name, value, 0)
	v := m.visible(name)
	if address == 0 || v == nil || m.config.Program.Sandboxed() && !MaySet(v) {
		return address
	}
	now := force || m.level == nil && v.Flags()&console.ReadOnly == 0
	if now {
		v.Set(value)
	} else if err := m.config.Console.Set(name, value); err != nil {
		m.config.Console.Printf("%v\n", err)
	}
	// The server follows these, if it is told before the first level.
	if now && (name == cvar.Deathmatch || name == cvar.Coop || name == cvar.MaxClients) {
		m.variables.pinned[name] = value
	}
	m.refresh(m.variables.byName[name], now)
	return address
}

// copyVariable returns the mod's copy of a variable, which it makes if need be.
func (m *mod[P]) copyVariable(name string) *copiedVariable {
	if copied := m.variables.byName[name]; copied != nil {
		return copied
	}
	if len(m.variables.byName) >= maxVariables {
		Faultf("has more than the limit of %d variables", maxVariables)
	}
	copied := &copiedVariable{name: name, address: m.heap.allocate(sizeOf[variable[P]](), engineTag)}
	m.variables.byName[name] = copied
	nameAt := m.heap.text(name)
	at[variable[P]](m.code, copied.address).name = P(nameAt)
	m.refresh(copied, true)
	if v := m.visible(name); v != nil {
		copied.latched = v.Flags()&console.Latched != 0
	}
	return copied
}

// noteChange hears of every change on the console.
func (m *mod[P]) noteChange(v *console.Var) {
	if m.game == nil {
		return
	}
	if err := m.settings.refuseBots(m.config.Name); v == m.settings.bots && err != nil {
		m.config.Console.Printf("%v\n", err)
	}
	if copied := m.variables.byName[v.Name()]; copied != nil && !copied.stale {
		copied.stale = true
		m.variables.stale = append(m.variables.stale, copied)
	}
}

func (m *mod[P]) refreshVariables() {
	for _, copied := range m.variables.stale {
		copied.stale = false
		m.refresh(copied, false)
	}
	m.variables.stale = slices.Delete(m.variables.stale, 0, len(m.variables.stale))
}

// refresh brings a copy up to date. The console lets latched values in at every level, but a
// mod has sized its arrays by them, so for the mod they stay pending until the next game.
func (m *mod[P]) refresh(copied *copiedVariable, unlatch bool) {
	var text, pending string
	if v := m.visible(copied.name); v != nil {
		text, pending = v.String(), v.Pending()
	}
	if pinned, ok := m.variables.pinned[copied.name]; ok {
		text, pending = pinned, pinned
	} else if copied.latched && !unlatch {
		text = copied.text
	}
	if pending == text {
		pending = ""
	}
	if pending != copied.pending {
		m.heap.free(copied.pendingAt)
		copied.pending, copied.pendingAt = pending, 0
		if pending != "" {
			copied.pendingAt = m.heap.text(pending)
		}
		at[variable[P]](m.code, copied.address).pending = P(copied.pendingAt)
	}
	if text != copied.text || copied.textAt == 0 {
		m.heap.free(copied.textAt)
		copied.text, copied.textAt = text, m.heap.text(text)
		shared, number := at[variable[P]](m.code, copied.address), leadingNumber(text)
		shared.text, shared.initial = P(copied.textAt), P(copied.textAt)
		shared.value, shared.integer, shared.modified = float32(number), int32(number), 1
	}
}

var numberPrefix = regexp.MustCompile(`^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// leadingNumber reads a variable's text as C's atof does.
func leadingNumber(text string) float64 {
	number, _ := strconv.ParseFloat(cmp.Or(strings.TrimSpace(numberPrefix.FindString(text)), "0"), 64)
	return number
}
