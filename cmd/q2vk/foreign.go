package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// synonyms are other servers' names for variables that q2vk has.
var synonyms = map[string]string{"net_ip": cvar.IP, "net_port": cvar.Port, "sv_max_rate": cvar.MaxRate, "timeout": cvar.Timeout}

// adoptForeignVariables obeys the synonyms that a server's settings use.
func (a *app) adoptForeignVariables(h *host.Host) {
	for _, name := range slices.Sorted(maps.Keys(synonyms)) {
		if v := h.Console.Lookup(name); v != nil {
			if err := h.Call("set", synonyms[name], v.String()); err != nil {
				a.warn(name + " stands for " + err.Error())
			}
		}
	}
}

// warnOfIgnoredVariables names those that are set and do nothing, since one may have
// been meant to keep people out, or to be measured.
func (a *app) warnOfIgnoredVariables(c *console.Console) {
	var ignored []string
	for _, v := range c.Vars() {
		if v.Unused() && synonyms[v.Name()] == "" && !namesFolder(v.Name()) {
			ignored = append(ignored, v.Name())
		}
	}
	if len(ignored) > 0 {
		a.warn("variables that q2vk ignores: " + strings.Join(ignored, ", "))
	}
}
